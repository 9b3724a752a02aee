"""Databases, web servers and a stopwatch, for benchmarks that compare two things."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from copy import copy
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from django.db import connection, connections
from django.db.utils import ConnectionHandler
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.isolation import ROOT
from tests.servers import free_port, listens, wait_for

WARM_UP = 5
_CSRF = "a" * 32


def connect(config: dict[str, Any]) -> Any:
    """Makes this the database of the whole process."""
    # A connection left open would keep its database from being copied.
    connection.close()
    connections["default"] = ConnectionHandler({"default": dict(config)})["default"]
    return connections["default"]


def execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)


def peak_kilobytes(pid: int) -> int:
    """The most memory that a process has held, as Linux counts it. It is 0 for one that has just ended."""
    peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text("utf-8"))
    return int(peak[1]) if peak else 0


def interleave(
    first: Callable[[], object], second: Callable[[], object], times: int, before_each: Callable[[], None] | None = None
) -> tuple[float, float]:
    """The median milliseconds of each. They take turns, so that a busy machine slows both alike."""
    taken: tuple[list[float], list[float]] = [], []
    for _ in range(WARM_UP + times):
        if before_each:
            before_each()
        for act, record in zip((first, second), taken, strict=True):
            start = time.perf_counter()
            act()
            record.append(1000 * (time.perf_counter() - start))
    return median(taken[0][WARM_UP:]), median(taken[1][WARM_UP:])


class Browser:
    """A logged-in member on one kept-alive connection."""

    server_pid = 0

    def __init__(self, port: int, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={_CSRF}", "Accept-Language": "en"}

    def signed_in_as(self, session: str) -> "Browser":
        """Another member, on the same connection."""
        other = copy(self)
        other.headers = self.headers | {"Cookie": f"sessionid={session}; csrftoken={_CSRF}"}
        return other

    def get(self, path: str, encoding: str = "identity") -> bytes:
        self.connection.request("GET", path, headers=self.headers | {"Accept-Encoding": encoding})
        return self._answer(path, 200)[1]

    def post(self, path: str, form: Mapping[str, str]) -> str:
        """Sends a form, and gives where it leads."""
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        self.connection.request("POST", path, urlencode({"csrfmiddlewaretoken": _CSRF, **form}).encode(), headers)
        return self._answer(path, 302)[0]

    def upload(self, path: str, form: Mapping[str, Any]) -> None:
        """Sends a form with files, on a connection of its own, so that several can be sent at once."""
        body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": _CSRF, **form})
        other = copy(self)
        other.connection = HTTPConnection(self.connection.host, self.connection.port, timeout=120)
        with closing(other):
            other.connection.request("POST", path, body, self.headers | {"Content-Type": MULTIPART_CONTENT})
            other._answer(path, 200)

    def _answer(self, path: str, status: int) -> tuple[str, bytes]:
        response = self.connection.getresponse()
        body = response.read()
        if response.status != status:
            raise RuntimeError(f"{path} answered {response.status}, not {status}.")
        return response.getheader("Location", ""), body

    def close(self) -> None:
        self.connection.close()


@contextmanager
def served(python: Path | str, env: Mapping[str, str], session: str, threads: int = 1) -> Iterator[Browser]:
    """Waitress, serving the Django site that `env` names."""
    port = free_port()
    options = [f"--listen=127.0.0.1:{port}", f"--threads={threads}", "--call", "django.core.wsgi:get_wsgi_application"]
    with subprocess.Popen([python, "-m", "waitress", *options], cwd=ROOT, env={**os.environ, **env}) as server:

        def is_up() -> bool:
            if server.poll() is not None:
                raise RuntimeError("The web server stopped, for the reason above.")
            return bool(listens(port))

        try:
            wait_for(is_up)
            with closing(Browser(port, session)) as browser:
                browser.server_pid = server.pid
                yield browser
        finally:
            server.kill()
