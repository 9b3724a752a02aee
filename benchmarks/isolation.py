"""Runs each part of a benchmark in its own process, on data that is thrown away."""

import json
import logging
import os
import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection

from benchmarks import BENCHMARKS, IN_TURN, Figures

ROOT = Path(__file__).resolve().parent.parent
REAL_SITE = ("ASALTO_", "DATABASE_URL", "EMAIL_URL", "REDIS_URL")
"""How the names of a site's settings begin."""
_CHILD = "import sys; from benchmarks.isolation import measure; measure(sys.argv[1], sys.argv[2] == 'True')"


class Failed(Exception):
    pass


def is_of_a_real_site(variable: str) -> bool:
    return variable.startswith(REAL_SITE) and not variable.startswith("ASALTO_TEST_")


def run(name: str, quick: bool) -> Figures:
    with ThreadPoolExecutor(1 if name in IN_TURN else None) as pool:
        parts = pool.map(lambda part: run_part(part, quick), BENCHMARKS[name])
        return {key: value for figures in parts for key, value in figures.items()}


def run_part(part: str, quick: bool, **servers: str) -> Figures:
    with TemporaryDirectory(prefix="asalto-benchmark-") as data:
        env = {name: value for name, value in os.environ.items() if not is_of_a_real_site(name)}
        env |= {"ASALTO_DATA": data, "DJANGO_SETTINGS_MODULE": "asalto.settings"} | servers
        command = [sys.executable, "-c", _CHILD, part, str(quick)]
        done = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE)
    if done.returncode:
        raise Failed(f"{part} failed, for the reason above.")
    figures: Figures = json.loads(done.stdout)
    return figures


class _StopOnError(logging.Handler):
    """A log handler that ends the benchmark.

    A write's second half logs its errors instead of raising them, which would spoil a figure unseen.
    """

    def emit(self, record: logging.LogRecord) -> None:
        sys.exit(1)


def measure(part: str, quick: bool) -> None:
    """Runs one part, in the child process, and prints its figures."""
    with redirect_stdout(sys.stderr):
        django.setup()
        logging.getLogger().addHandler(_StopOnError(logging.ERROR))
        figures = pkgutil.resolve_name(part)(quick)
    print(json.dumps(figures))


def make_site() -> None:
    """Makes a database for a part that needs one. Nothing in it has to survive a crash."""
    from dice import keys  # Models cannot be imported before Django is set up.

    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous = OFF")
        cursor.execute("PRAGMA journal_mode = MEMORY")
    call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)
    keys.ensure()
