"""Settings as operators write them, and their way into the containers."""

import re

import pytest
import yaml
from django.core.exceptions import ImproperlyConfigured

from asalto import environment
from tests.commands.shell import ROOT

SECRETS = {
    "DATABASE_URL": ("postgresql://me:s%2Fecret@db/name", lambda: environment.database(ROOT)["PASSWORD"]),
    "EMAIL_URL": ("smtp://me:s%2Fecret@mail", lambda: environment.mail_server()["EMAIL_HOST_PASSWORD"]),
    "ASALTO_INBOX_URL": ("imaps://me:s%2Fecret@mail", lambda: environment.inbox()["password"]),
    "ASALTO_STORAGE_URL": ("s3://me:s%2Fecret@s3/bucket", lambda: environment.storage()["OPTIONS"]["secret_key"]),
    "ASALTO_SECRET_KEY": ("s/ecret" + 50 * "x", lambda: environment.mounted_secret_key().strip("x")),
    "REDIS_URL": ("redis://s/ecret", lambda: environment.redis_url().removeprefix("redis://")),
}


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("https://Mesa.Españarol.es/", "https://mesa.xn--espaarol-g3a.es"),
        ("https://mesa.espan\u0303arol.es:8443", "https://mesa.xn--espaarol-g3a.es:8443"),
        ("HTTPS://Rol.Example.org:443", "https://rol.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("http://my_server:8000", "http://my_server:8000"),
    ],
)
def test_the_address_is_spelt_as_a_browser_sends_it(monkeypatch, written, sent):
    monkeypatch.setenv("ASALTO_URL", written)
    assert environment.site_url().geturl() == sent


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("ASALTO_URL", "https://ñ..es", environment.site_url),
        ("ASALTO_URL", "https://rol.example.org:eighty", environment.site_url),
        ("ASALTO_URL", "https://[::1", environment.site_url),
        ("ASALTO_TICK", "0", lambda: environment.seconds("ASALTO_TICK", 5)),
        ("ASALTO_TICK", "5s", lambda: environment.seconds("ASALTO_TICK", 5)),
        ("ASALTO_WORKERS", "-1", lambda: environment.whole_number("ASALTO_WORKERS", 0)),
        ("ASALTO_SIGNUP", "invite", lambda: environment.one_of("ASALTO_SIGNUP", "open", "invited")),
        ("ASALTO_SECRET_KEY", "short", environment.mounted_secret_key),
        ("ASALTO_STORAGE_URL", "s3://host/bucket", environment.storage),
        ("ASALTO_STORAGE_URL", "s3://key:hun/ter2@host/bucket", environment.storage),
        ("EMAIL_URL_FILE", "/no/such/file", environment.mail_server),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name}") as refusal:
        read()
    assert "ter2" not in str(refusal.value)


def test_replies_may_come_to_a_domain_with_an_enye(monkeypatch):
    monkeypatch.setenv("ASALTO_REPLY_ADDRESS", "mesa@españarol.es")
    assert environment.reply_address() == "mesa@xn--espaarol-g3a.es"


@pytest.mark.parametrize("name", SECRETS)
def test_a_secret_comes_from_a_file_as_an_editor_saves_it(monkeypatch, tmp_path, name):
    value, read = SECRETS[name]
    (tmp_path / "secret").write_bytes(f"\ufeff{value}\r\n".encode())
    monkeypatch.setenv("ASALTO_REPLY_ADDRESS", "mesa@example.org")
    monkeypatch.setenv(f"{name}_FILE", str(tmp_path / "secret"))
    assert read() == "s/ecret"


def test_every_setting_is_documented_and_reaches_every_service():
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("asalto/**/*.py"))
    read = set(re.findall(r'"(ASALTO_[A-Z_]+|[A-Z]+_URL)"', code))
    manual = (ROOT / "docs/hosting.md").read_text("utf-8") + (ROOT / "docs/limits.md").read_text("utf-8")
    documented = set(re.findall(r"`(ASALTO_[A-Z_]*[A-Z]|[A-Z]+_URL|HTTPS_PROXY|REQUESTS_CA_BUNDLE)`", manual))
    assert {"ASALTO_TICK", "REDIS_URL"} <= read <= documented
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text("utf-8"))["services"]
    for name in ("web", "worker", "beat"):
        assert (documented | {f"{secret}_FILE" for secret in SECRETS}) - set(services[name]["environment"]) == set()
