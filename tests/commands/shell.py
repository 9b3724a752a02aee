"""The commands as an operator runs them: in their own process, on their own data."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
ROLLING = ("demo", "import_campaign", "restore", "shell", "sweep")


class Shell:
    def __init__(self, data, **env):
        self.data = data
        self._started = count()
        inherited = {k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")}
        self.env = inherited | {"ASALTO_DATA": str(data)} | env

    def command(self, *arguments):
        """Commands that roll dice get a seed of their own, or two would draw the same ids."""
        program = [str(ROOT / "manage.py")]
        if arguments[0] in ROLLING:
            seed = f"{self.data.parent.name}/{self.data.name} {next(self._started)}"
            program = [str(ROOT / "tests/commands/seeded_manage.py"), seed]
        return [sys.executable, *program, *map(str, arguments)]

    def run(self, *arguments, status=0, **env):
        done = subprocess.run(self.command(*arguments), env=self.env | env, capture_output=True, text=True, timeout=600)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stdout + done.stderr
        return done.stdout if status == 0 else done.stderr

    @contextmanager
    def serving(self, *arguments):
        """Gives what the server printed on starting, and checks that Ctrl-C stops it cleanly."""
        command = self.command(*arguments)
        with subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as server:
            try:
                printed = ""
                while "Ctrl-C" not in printed:
                    line = server.stdout.readline()
                    assert line, printed
                    printed += line
                yield printed
            finally:
                server.send_signal(signal.SIGINT)
                rest = server.communicate(timeout=30)[0]
        assert (server.returncode, "Traceback" in rest) == (0, False), rest
