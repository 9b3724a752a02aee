"""A real mail server on loopback, which refuses, hangs or hangs up at whichever stage it is told to."""

import asyncio
import ipaddress
import logging
import select
import smtplib
import ssl
import threading
from datetime import UTC, datetime

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from asalto.sweep import sweep
from tests.servers import MailServer, running, wait_for

HANG, HANG_UP = "hang", "hang up"
USER, PASSWORD = "postman", "s3cret-stamp"


class _Session(SMTP):
    """One connection. Each stage first asks the server whether to misbehave."""

    async def _misbehaves(self, stage, to=None):
        server = self.event_handler
        reply = server.reply_at(stage, to)
        if reply == HANG:
            server.is_hanging.set()
            while server.reply_at(stage, to) == HANG:
                await asyncio.sleep(0.02)
            return False
        if reply == HANG_UP:
            self.transport.close()
        elif reply:
            await super().push(reply)
        return bool(reply)

    async def push(self, status):
        is_greeting = isinstance(status, str) and status.startswith(f"220 {self.hostname}")
        if not (is_greeting and await self._misbehaves("greeting")):
            await super().push(status)

    async def smtp_EHLO(self, hostname):
        if not await self._misbehaves("EHLO"):
            await super().smtp_EHLO(hostname)

    async def smtp_HELO(self, hostname):
        if not await self._misbehaves("EHLO"):
            await super().smtp_HELO(hostname)

    async def smtp_STARTTLS(self, arg):
        if not await self._misbehaves("STARTTLS"):
            await super().smtp_STARTTLS(arg)

    async def smtp_AUTH(self, arg):
        if not await self._misbehaves("AUTH"):
            await super().smtp_AUTH(arg)

    async def smtp_MAIL(self, arg):
        self.mails = getattr(self, "mails", 0) + 1
        if self.mails > self.event_handler.mails_a_connection:
            await self.push("421 4.7.0 Too many messages in one session")
        elif not await self._misbehaves("MAIL"):
            await super().smtp_MAIL(arg)

    async def smtp_RCPT(self, arg):
        if not await self._misbehaves("RCPT", arg.partition("<")[2].partition(">")[0]):
            await super().smtp_RCPT(arg)


class _Controller(Controller):
    def factory(self):
        self.handler.connections += 1
        return _Session(self.handler, **self.SMTP_kwargs)


class FaultyServer(MailServer):
    """`options` are aiosmtpd's. It offers AUTH only after STARTTLS, as real servers do."""

    def __init__(self, **options):
        super().__init__()
        self.options, self.faults, self.sizes = options, {}, []
        self.connections, self.mails_a_connection = 0, float("inf")
        self.is_hanging = threading.Event()

    def start(self):
        options = {"server_hostname": "mail.test", "authenticator": _check_login} | self.options
        self.controller = _Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30, **options)
        self.controller.start()
        self.connections = 0  # The controller has made one, to see that it is up.

    def stop(self):
        self.mend()
        super().stop()

    def refuse(self, stage, reply, to=None):
        """Gives a reply, `HANG` or `HANG_UP` at a stage: for all mail, or at RCPT and DATA for one address."""
        self.faults[stage, to] = reply

    def mend(self):
        self.faults = {}

    def reply_at(self, stage, to=None):
        return self.faults.get((stage, to)) or self.faults.get((stage, None))

    def wait_for_mail(self, address):
        return wait_for(lambda: self.to(address), seconds=30)[-1]

    async def handle_DATA(self, server, session, envelope):
        to = envelope.rcpt_tos[0]
        if self.reply_at("DATA", to) in (HANG, HANG_UP):
            await server._misbehaves("DATA", to)
            return "451 4.3.0 Interrupted"
        if reply := self.reply_at("DATA", to):
            return reply
        self.sizes.append(len(envelope.content))
        return await super().handle_DATA(server, session, envelope)


def _check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (USER.encode(), PASSWORD.encode()), handled=False)


def certify(path):
    """Writes a self-signed certificate for 127.0.0.1, with its key, and gives a server's TLS context for it."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "mail.test")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2120, 1, 1, tzinfo=UTC))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context


def time_out_at_once(server, monkeypatch):
    """Spares a test the wait for a hang. A short timeout would not do: a busy machine could pass it at any stage."""
    getreply = smtplib.SMTP.getreply

    def impatiently(client):
        while not select.select([client.sock], [], [], 0.01)[0]:
            if server.is_hanging.is_set():
                server.is_hanging.clear()
                assert client.sock.gettimeout(), "It would wait for ever."
                client.sock.settimeout(0.01)
                break
        return getreply(client)

    monkeypatch.setattr(smtplib.SMTP, "getreply", impatiently)


def send_through(server, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.SENDS_MAIL = "127.0.0.1", server.port, True
    # aiosmtpd logs a client that gives up as an error of its own.
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)


@pytest.fixture
def smtp(site, settings):
    """The server, with the site's mail going to it."""
    with running(FaultyServer()) as server:
        send_through(server, settings)
        yield server
        server.mend()
        # It waits for account mail on its way, whose thread would otherwise write to the next test's database.
        sweep()
