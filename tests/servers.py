"""Throwaway servers on loopback. `python -m tests.servers COMMAND...` runs the tests' command on PostgreSQL."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from email import message_from_bytes, policy
from pathlib import Path

from aiosmtpd.controller import Controller
from redis import Redis, RedisError


def wait_for(condition, seconds=90):
    """Gives the first true result. The limit only keeps a failure from hanging."""
    limit = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > limit:
            raise TimeoutError(f"Still false: {condition}")
        time.sleep(0.1)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_programs():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[-1]).parent if found else None


@contextmanager
def postgres():
    programs, port = postgres_programs(), free_port()
    with tempfile.TemporaryDirectory(prefix="asalto-postgres-") as folder:
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-A", "trust", "-U", "asalto", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        run("pg_ctl", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start")
        try:
            yield f"postgresql://asalto@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


class RedisServer:
    """Comes back on the same port, and empty."""

    def __init__(self, command=("redis-server", "--save", "")):
        self.command, self.port = command, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = Redis.from_url(self.url)

    def start(self):
        command = [*self.command, "--bind", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except RedisError:
            return False


class MailServer:
    """Keeps what it is sent. While `stalls` is set it takes a mail, but does not say so."""

    def __init__(self):
        self.port, self.received, self.stalls = free_port(), [], threading.Event()
        self.url = f"smtp://127.0.0.1:{self.port}"

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self.controller.start()

    def stop(self):
        self.controller.stop()

    def to(self, address, subject=""):
        return [mail for mail in self.received if mail["To"] == address and subject in mail["Subject"]]

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        while self.stalls.is_set():
            await asyncio.sleep(0.05)
        return "250 OK"


@contextmanager
def running(server):
    server.start()
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


if __name__ == "__main__":
    with postgres() as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"ASALTO_TEST_DATABASE_URL": url}))
