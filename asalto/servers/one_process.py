"""Waitress, the default server. It runs on every system, and slow phones take none of its threads."""

import socket
from contextlib import closing
from copy import copy
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import FixedStreamReceiver
from waitress.server import create_server

from asalto import bodies
from asalto.servers import capacity
from asalto.servers.body_buffer import BodyBuffer


class _Request(HTTPRequestParser):
    """Waitress stores a whole body before the site sees the request. This one leaves out a body that is too large."""

    headers: dict[str, str]
    path: str
    _is_refused = False

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.chunked:
            # It states no size, and no browser sends a form so.
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = bodies.SMALL
        elif self.content_length > bodies.SMALL:
            with closing(connection):
                cookies = parse_cookie(self.headers.get("COOKIE", ""))
                self._is_refused = bodies.is_too_large(self.content_length, self.path, cookies)
        if self._is_refused:
            # The site still sees the stated size, and answers with its own page.
            self.body_rcv = None
            self.content_length = 0
            self.expect_continue = False
            self.headers["CONNECTION"] = "close"
        elif isinstance(self.body_rcv, FixedStreamReceiver):
            self.body_rcv.buf = BodyBuffer(self.adj.inbuf_overflow, self.headers)

    def received(self, data: bytes) -> int:
        taken = super().received(data)
        # What follows the headers is the refused body, and must not be read as another request.
        return len(data) if self._is_refused else taken


class _Channel(HTTPChannel):
    parser_class = _Request


def run(application: Any, listeners: list[socket.socket]) -> None:
    """Serves until it is interrupted."""
    dispatchers: dict[int, Any] = {}
    server: Any = create_server(
        application,
        map=dispatchers,
        sockets=listeners,
        ident="",
        threads=capacity.THREADS,
        connection_limit=capacity.make_room(),
        # `select` cannot watch a socket whose number is over 1,023.
        asyncore_use_poll=True,
        # Waitress speaks plain HTTP, so an https address means that a proxy is in front. The settings read its headers.
        clear_untrusted_proxy_headers=not settings.SITE_URL.startswith("https:"),
    )
    for listener in listeners:
        dispatchers[listener.fileno()].channel_class = _Channel
    with closing(server):
        server.run()
