"""Stand-ins on loopback for a browser's push service and for Discord, over real TLS."""

import json
import os
import ssl
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

AUTHORITY = trustme.CA()


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes


class Service(ThreadingHTTPServer):
    """Keeps what it is sent. It gives each of `answers` once, as a status and headers, and then accepts."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.requests, self.answers, self.connections = [], [], 0
        self.is_awake = threading.Event()
        self.is_awake.set()
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        AUTHORITY.issue_cert("127.0.0.1").configure_cert(self._tls)

    def get_request(self):
        connection, address = super().get_request()
        self.connections += 1
        return self._tls.wrap_socket(connection, server_side=True), address


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        self.server.is_awake.wait(60)
        status, headers = self.server.answers.pop(0) if self.server.answers else (201, {})
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.is_awake.set()
            service.shutdown()


class Phone:
    """A subscription, with the keys that only its browser has."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{os.urandom(8).hex()}"
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    @property
    def subscription(self):
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self._secret)}
        return {"endpoint": f"https://{self.service.host}{self.path}", **keys}

    @property
    def requests(self):
        return [request for request in self.service.requests if request.path == self.path]

    def alerts(self):
        """Those that have come since the last look, decrypted."""
        new = self.requests
        self.service.requests[:] = [request for request in self.service.requests if request not in new]
        return [json.loads(http_ece.decrypt(r.body, private_key=self._key, auth_secret=self._secret)) for r in new]

    def titles(self):
        return [alert["title"] for alert in self.alerts()]
