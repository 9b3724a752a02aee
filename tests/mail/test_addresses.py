"""A password that breaks EMAIL_URL, DATABASE_URL or REDIS_URL is named as the cause, and never shown."""

import subprocess
import sys
import traceback
from pathlib import Path
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured

from asalto import environment
from tests.commands.shell import ROOT, Shell

URLS = {
    "EMAIL_URL": "smtp+tls://me%40example.org:{}@127.0.0.1:587",
    "DATABASE_URL": "postgresql://me:{}@127.0.0.1:5432/asalto",
    "REDIS_URL": "redis://:{}@127.0.0.1:6379/0",
}
READERS = {
    "EMAIL_URL": lambda: environment.mail_server()["EMAIL_HOST_PASSWORD"],
    "DATABASE_URL": lambda: environment.database(Path())["PASSWORD"],
    "REDIS_URL": lambda: environment.redis_url(),
}
PASSWORDS = ["opal/jade", "opal?jade", "opal?x=jade", "8642/jade", "/jade", "opal@onyx/jade"]
BROKEN = [
    *((name, password) for name in URLS for password in PASSWORDS),
    *((name, password) for name in ("EMAIL_URL", "REDIS_URL") for password in ("opal#jade", "8642#jade", "[opal]")),
    ("REDIS_URL", "opal;jade"),
]


@pytest.mark.parametrize(("name", "password"), BROKEN)
def test_an_unescaped_password(monkeypatch, name, password):
    monkeypatch.setenv(name, URLS[name].format(password))
    with pytest.raises(ImproperlyConfigured, match=f"{name} cannot be read: .*password.*%2F") as raised:
        READERS[name]()
    printed = "".join(traceback.format_exception(raised.value))
    assert [part for part in ("opal", "jade", "onyx", "8642") if part in printed] == []


@pytest.mark.parametrize("name", ["EMAIL_URL", "DATABASE_URL"])
def test_the_advice_works(monkeypatch, name):
    password = "a/b#c?d@e;f[g]h%i"
    monkeypatch.setenv(name, URLS[name].format(quote(password, safe="")))
    assert READERS[name]() == password


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("postgresql://me:opal#jade@127.0.0.1/asalto", "127.0.0.1"),
        ("postgresql://me:opal@jade@127.0.0.1/asalto", "127.0.0.1"),
        ("postgresql://127.0.0.1/asalto?user=me@example.org", "127.0.0.1"),
        ("postgresql://me:opal@//run/postgresql/asalto", "/run/postgresql"),
    ],
)
def test_an_odd_database_address_that_can_be_read_is_taken(monkeypatch, url, host):
    monkeypatch.setenv("DATABASE_URL", url)
    assert environment.database(Path())["HOST"] == host


@pytest.mark.parametrize(
    ("name", "program"),
    [("EMAIL_URL", ["manage.py", "sweep"]), ("REDIS_URL", ["-m", "celery", "-A", "asalto", "report"])],
)
def test_a_command_prints_only_the_message(tmp_path, name, program):
    env = Shell(tmp_path).env | {name: URLS[name].format("opal/jade")}
    done = subprocess.run([sys.executable, *program], env=env, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.startswith(f"{name} cannot be read")) == (1, True), done.stderr
    assert "opal" not in done.stdout + done.stderr
