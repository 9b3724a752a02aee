"""The processes of a site under load. They inherit the benchmark's temporary data."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from benchmarks.isolation import ROOT, Failed
from benchmarks.serving import peak_kilobytes
from tests.servers import free_port, listens, postgres_programs

_OUTAGE = re.compile(
    "server closed the connection|connection failed|the connection is (closed|lost)|terminating connection"
)


def is_from_an_outage(error: str) -> bool:
    """Whether an error says that PostgreSQL went away, and not, for one, that it found a deadlock."""
    return bool(_OUTAGE.search(error))


def require_servers() -> None:
    if not (postgres_programs() and shutil.which("redis-server")):
        raise SystemExit("PostgreSQL or Redis is missing. On Debian or Ubuntu: apt install postgresql redis-server")


def within(seconds: float, condition: Callable[[], object]) -> bool:
    limit = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > limit:
            return False
        time.sleep(0.25)
    return True


class Site:
    """A site's processes. Each is called `web`, `beat`, or anything else for a worker."""

    def __init__(self, **env: str) -> None:
        self.port: int = free_port()
        self.kills = Counter[str]()
        self.web_rss_mb = 0.0
        self._env = os.environ | {"ASALTO_URL": f"http://127.0.0.1:{self.port}"} | env
        self._folder: Path = settings.DATA_DIR / f"processes-{self.port}"
        self._folder.mkdir()
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        # Ended any other way than by an exception, this process would leave its servers running.
        signal.signal(signal.SIGTERM, signal.default_int_handler)

    def start(self, *names: str) -> None:
        celery = ["-m", "celery", "-A", "asalto"]
        commands = {"web": ["manage.py", "serve", "--port", str(self.port)], "beat": [*celery, "beat"]}
        for name in names:
            command = [sys.executable, *commands.get(name, [*celery, "worker", "--concurrency", "1"])]
            env = self._env | {"ASALTO_HEARTBEAT": str(self._folder / name)}
            with (self._folder / f"{name}.log").open("ab") as log:
                self._processes[name] = subprocess.Popen(
                    command, cwd=ROOT, env=env, stdout=log, stderr=log, process_group=0
                )

    def wait_for_web(self) -> None:
        self._wait("web", lambda: listens(self.port))

    def wait_for_a_task(self, worker: str) -> None:
        self._wait(worker, (self._folder / worker).exists)

    def _wait(self, name: str, is_up: Callable[[], bool]) -> None:
        if not within(90, is_up):
            raise Failed(f"{name} did not come up:\n{(self._folder / f'{name}.log').read_text('utf-8')}")

    def kill_and_restart(self, name: str) -> None:
        if name in self.dead():
            raise Failed(f"Stopped without being killed: {name}")
        self.kill(name)
        self.start(name)
        if name == "web":
            self.wait_for_web()
        self.kills[name] += 1

    def kill_and_restart_database(self, server: Any) -> None:
        server.kill()
        server.start()
        self.kills["database"] += 1

    def kill(self, name: str) -> None:
        process = self._processes.pop(name)
        if name == "web" and process.poll() is None:
            self.web_rss_mb = max(self.web_rss_mb, peak_kilobytes(process.pid) / 1024)
        # The whole group, since Gunicorn's workers would outlive it for a moment.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def dead(self) -> list[str]:
        return [name for name, process in self._processes.items() if process.poll() is not None]

    def close(self) -> None:
        for name in list(self._processes):
            self.kill(name)

    def logged_errors(self) -> int:
        """How many errors the processes logged, other than those that a killed database explains.

        A write's second half and the sweep fail without any 5xx. Shown, since the logs are thrown away.
        """
        errors = [error for error in self._errors() if not self._is_explained(error)]
        for error in errors[:3]:
            print(error)
        return len(errors)

    def outage_errors(self) -> int:
        return sum(map(self._is_explained, self._errors()))

    def _is_explained(self, error: str) -> bool:
        return self.kills["database"] > 0 and is_from_an_outage(error)

    def _errors(self) -> list[str]:
        logs = "".join(path.read_text("utf-8") for path in self._folder.glob("*.log"))
        return re.findall(r"^[\d\-:, ]+ (?:ERROR|CRITICAL) .*(?:\n(?!\d{4}-).*)*", logs, re.MULTILINE)
