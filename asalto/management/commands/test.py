import os
import subprocess
import sys
from importlib.util import find_spec

from django.core.management import BaseCommand

from asalto import environment


class Command(BaseCommand):
    help = "Runs the whole test suite. --cov reports coverage, and any other arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        if not environment.IN_CLONE:
            sys.exit("The tests are not part of an installed Asalto. Run them in a clone.")
        if not find_spec("pytest_django"):
            sys.exit("The test tools are missing. Run: pip install -c constraints.txt -e '.[test]'")
        env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        # SlipCover, because on Python 3.11 coverage.py makes the suite over a third slower.
        coverage = ["-m", "slipcover"] if "--cov" in argv else []
        arguments = [argument for argument in argv[2:] if argument != "--cov"]
        command = [sys.executable, *coverage, "-m", "pytest", *arguments]
        sys.exit(subprocess.call(command, cwd=environment.FILES, env=env))
