"""`--reload`, on a copy of the source that the test can change."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPException
from urllib.request import ProxyHandler, build_opener

from tests.commands.shell import ROOT
from tests.servers import free_port, listens, wait_for


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_code_templates_and_styles_are_picked_up_and_a_mistake_is_waited_out(shell, tmp_path):
    clone, port, log = tmp_path / "clone", free_port(), tmp_path / "log"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__", "data", "docs", "tests"))

    def shows(path, text):
        with suppress(OSError, HTTPException):
            return text in build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}{path}").read().decode()

    command = [sys.executable, clone / "manage.py", "serve", "--reload", "--port", str(port)]
    env = shell.env | {"PYTHONUNBUFFERED": "1"}
    with log.open("w") as output:
        server = subprocess.Popen(
            command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    try:
        wait_for(lambda: shows("/", "<main") and shows("/health/", '"ok"'))
        (clone / "static/css/new.css").write_text("/* new style */")
        assert shows("/static/css/new.css", "new style")
        replace_in(clone / "templates/base.html", "</main>", "new template</main>")
        wait_for(lambda: shows("/", "new template"))
        replace_in(clone / "asalto/health.py", '"ok"', '"new code')
        wait_for(lambda: "Waiting for a file to change" in log.read_text())
        replace_in(clone / "asalto/health.py", '"new code', '"new code"')
        wait_for(lambda: shows("/health/", "new code"))
        # As Ctrl-C does, to both processes.
        os.killpg(server.pid, signal.SIGINT)
        server.wait(timeout=30)
        assert not listens(port)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
