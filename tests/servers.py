"""Throwaway servers on loopback. `python -m tests.servers COMMAND...` runs the tests' command on PostgreSQL."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

import psycopg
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


def postgres_url(port):
    return f"postgresql://asalto@127.0.0.1:{port}/postgres"


class PostgresServer:
    """Keeps its data from one start to the next. Unless it is `durable`, it never waits for the disk."""

    def __init__(self, folder, durable, port):
        self.folder, self.durable, self.port = folder, durable, port
        self.url = postgres_url(port)
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        options = ["-A", "trust", "-U", "asalto", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        assert self._launch("initdb", *options).wait() == 0

    def _launch(self, program, *arguments):
        command = [postgres_programs() / program, "-D", f"{self.folder}/data", *arguments]
        with Path(self.folder, "log").open("ab") as log:
            return subprocess.Popen(command, user=self.user, cwd=self.folder, stdout=log, stderr=log)

    def start(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder, "-c", f"fsync={self.durable}"]
        self.process = self._launch("postgres", *options)

        def answers():
            # After a kill it refuses to start until the old server's processes have all gone.
            if self.process.poll() is not None:
                self.process = self._launch("postgres", *options)
            with suppress(psycopg.OperationalError), psycopg.connect(self.url):
                return True
            return False

        wait_for(answers)

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def kill(self):
        """SIGKILL for the server and for each process that it started. Linux only."""
        pid = self.process.pid
        os.kill(pid, signal.SIGSTOP)
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text("utf-8").split():
            os.kill(int(child), signal.SIGKILL)
        self.process.kill()
        self.process.wait()


@contextmanager
def postgres_server(durable=False, port=None):
    with (
        tempfile.TemporaryDirectory(prefix="asalto-postgres-") as folder,
        running(PostgresServer(folder, durable, port or free_port())) as server,
    ):
        yield server


@contextmanager
def postgres():
    with postgres_server() as server:
        yield server.url


class BucketServer:
    """MinIO, with one empty bucket."""

    USER, PASSWORD = "asalto", "a/secret#key"

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        (folder / "uploads").mkdir(parents=True)
        self.url = f"s3+http://{self.USER}:{quote(self.PASSWORD, safe='')}@127.0.0.1:{self.port}/uploads/site"

    def start(self):
        env = {"MINIO_ROOT_USER": self.USER, "MINIO_ROOT_PASSWORD": self.PASSWORD, "HOME": str(self.folder.parent)}
        env |= {"MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "PATH": os.environ["PATH"]}
        command = ["minio", "server", "--quiet", "--address", f"127.0.0.1:{self.port}", self.folder]
        self.process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL)
        wait_for(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with suppress(OSError), urlopen(f"http://127.0.0.1:{self.port}/minio/health/cluster", timeout=10):
            return True
        return False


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
