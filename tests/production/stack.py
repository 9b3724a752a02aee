"""The services of docker-compose.yml as plain processes, and people who use them over HTTP."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

import psycopg
import yaml

from tests.commands.shell import ROOT, Shell
from tests.servers import free_port, wait_for
from tests.visitor import Page

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class Stack:
    """Only addresses and folders differ from the file, and beat ticks faster."""

    def __init__(self, folder, **env):
        self.folder, self.port, self.processes = folder, free_port(), {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.cwd = folder / "cwd"
        self.cwd.mkdir()
        paths = {"PATH": Path(sys.executable).parent, "PYTHONPATH": ROOT}
        env |= {name: os.pathsep.join(filter(None, [str(first), os.getenv(name)])) for name, first in paths.items()}
        self.shell = Shell(folder / "data", **{"ASALTO_URL": self.url, "ASALTO_TICK": "0.5"} | env)

    def _local(self, command, port=None):
        return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port or self.port)) for word in command]

    def _env(self, name):
        # PGAPPNAME tells the processes apart in pg_stat_activity.
        return self.shell.env | {"PGAPPNAME": name, "ASALTO_HEARTBEAT": str(self.folder / f"{name}.heartbeat")}

    def start(self, service, name=None, port=None, **env):
        name, command = name or service, self._local(SERVICES[service]["command"], port)
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self._env(name) | env, cwd=self.cwd, stdout=log, stderr=log, start_new_session=True
            )

    def kill(self, *names):
        for process in [self.processes.pop(name) for name in names]:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def close(self):
        self.kill(*self.processes)

    def is_healthy(self, name):
        assert self.processes[name].poll() is None, self.log(name)
        kind, *words = SERVICES[name]["healthcheck"]["test"]
        command = ["sh", "-c", words[0].replace("$$", "$")] if kind == "CMD-SHELL" else self._local(words)
        return subprocess.run(command, env=self._env(name), capture_output=True).returncode == 0

    def exited(self):
        """The processes that ended by themselves, each with its last words."""
        return {name: self.log(name)[-3000:] for name, process in self.processes.items() if process.poll() is not None}

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def health(self):
        try:
            response = urlopen(f"{self.url}/health/", timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def connect(self):
        return psycopg.connect(self.shell.env["DATABASE_URL"])

    def sql(self, query, *values):
        with self.connect() as database:
            cursor = database.execute(query, values)
            return [row[0] for row in cursor] if cursor.description else None

    def blocked(self):
        """The processes that are waiting for a row."""
        return set(self.sql("SELECT application_name FROM pg_stat_activity WHERE wait_event_type = 'Lock'"))

    def seed(self, count):
        env = self.shell.env | {"DJANGO_SETTINGS_MODULE": "asalto.settings"}
        printed = subprocess.check_output([sys.executable, "-m", "tests.production.seed", str(count)], env=env)
        return [Fight(self, **fight) for fight in json.loads(printed)]


class Player:
    def __init__(self, site, path, email, session):
        self.site, self.path, self.email = site, path, email
        self.cookies = {"sessionid": session, "csrftoken": "x" * 32}

    def send(self, path, data=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        body = urlencode(data, doseq=True).encode() if data else None
        try:
            response = urlopen(Request(self.site + path, body, {"Cookie": cookies}), timeout=90)
        except HTTPError as error:
            response = error
        with response:
            html, where = response.read(), SimpleNamespace(get_full_path=lambda: urlsplit(response.url).path)
        return Page(self, SimpleNamespace(status_code=response.status, wsgi_request=where, getvalue=lambda: html))

    def plan_form(self, body):
        return self.send(self.path).form(
            "Post", {"text": body, "action": "plan", "plan-do1": "wait", "plan-do2": "wait"}
        )

    def plan(self, body):
        page = self.send(*self.plan_form(body))
        assert (page.status, body in page.text("article")) == (200, True), page.text()


class Fight:
    def __init__(self, stack, pk, campaign, path, players):
        self.stack, self.pk, self.campaign = stack, pk, campaign
        self.ana, self.bea = (Player(stack.url, path, **player) for player in players)

    def rounds_with(self, kind):
        query = "SELECT round FROM combat_logentry WHERE fight_id = %s AND event->>'kind' = %s ORDER BY number"
        return self.stack.sql(query, self.pk, kind)

    def resolved(self):
        return self.rounds_with("round_ended")

    def near_deadline(self):
        self.stack.sql(
            "UPDATE combat_openquestion SET opened_at = now() - interval '23 hours', mail_at = now(),"
            " deadline = now() + interval '1 hour' WHERE fight_id = %s",
            self.pk,
        )

    def pass_deadline(self):
        self.stack.sql(
            "WITH passed AS (UPDATE combat_openquestion SET deadline = now() WHERE fight_id = %s)"
            " UPDATE combat_fight SET due_at = now(), round_deadline = now() WHERE id = %s",
            self.pk,
            self.pk,
        )

    @contextmanager
    def held(self):
        """Takes the campaign's lock, so that whoever comes to write stops in mid-task."""
        with self.stack.connect() as database:
            database.execute("SELECT FROM campaigns_campaign WHERE id = %s FOR NO KEY UPDATE", [self.campaign])
            yield

    def is_told_of_round_two(self):
        """Its mail comes last, so everything before it has happened."""
        return len(self.stack.smtp.to(self.bea.email, "Your turn")) >= 2

    def wait_for_round_two(self):
        wait_for(self.is_told_of_round_two)
