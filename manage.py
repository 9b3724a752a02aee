#!/usr/bin/env python3
"""Runs Asalto from a clone. With no virtual environment active, it makes `.venv` and uses that."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "asalto-installed"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def make_venv() -> None:
    say(f"Making a virtual environment in {VENV}")
    # Debian ships Python without ensurepip, so pip is looked for separately.
    flags = [] if find_spec("ensurepip") else ["--without-pip"]
    if subprocess.call([sys.executable, "-m", "venv", "--clear", *flags, str(VENV)], stdout=sys.stderr):
        sys.exit("Could not make it. On Debian or Ubuntu: apt install python3-venv")


def find_pip() -> list[str]:
    if subprocess.run([str(PYTHON), "-m", "pip", "--version"], capture_output=True).returncode == 0:
        return [str(PYTHON), "-m", "pip"]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    PYTHON.unlink()  # so that the next run makes the environment again, this time with pip
    sys.exit("This Python has no pip. On Debian or Ubuntu: apt install python3-venv")


def install(with_tests: bool) -> None:
    """Installs once, and again whenever the requirements change."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = [hashlib.sha256(pins).hexdigest(), *(["test"] if with_tests else [])]
    if not PYTHON.exists():
        make_venv()
    if STAMP.exists() and set(wanted) <= set(STAMP.read_text("utf-8").split()):
        return
    say("Installing Asalto and what it needs into .venv. This takes a minute, once.")
    command = ["install", "--quiet", "-c", "constraints.txt", "-e", ".[test]" if with_tests else "."]
    if subprocess.call([*find_pip(), *command], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Run the same command to try again.")
    STAMP.write_text(" ".join(wanted), "utf-8")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Asalto needs Python 3.11 or later.")
    if sys.prefix == sys.base_prefix:
        install(with_tests=sys.argv[1:2] in (["test"], ["benchmark"]))
        command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
        if os.name == "nt":
            sys.exit(subprocess.call(command))
        os.execv(command[0], command)
    if not find_spec("allauth"):
        sys.exit(
            "Asalto is not installed in the active virtual environment. Deactivate it, or run:\n"
            "  pip install -c constraints.txt -e '.[test]'"
        )
    from asalto.cli import main as run

    run()


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
