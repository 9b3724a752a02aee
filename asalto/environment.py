"""Reading the few settings that come from the environment."""

import os
import secrets
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
IN_CLONE = (PACKAGE.parent / "manage.py").exists() and not (PACKAGE / "templates").exists()
FILES = PACKAGE.parent if IN_CLONE else PACKAGE
"""The folder that holds `templates`, `static` and `locale`."""

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def data_folder() -> Path:
    if chosen := os.environ.get("ASALTO_DATA"):
        return Path(chosen).expanduser().resolve()
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return FILES / "data" if IN_CLONE else shared / "asalto"


def site_url() -> SplitResult | None:
    if not (text := os.environ.get("ASALTO_URL", "").strip().rstrip("/")):
        return None
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.path:
        raise ImproperlyConfigured(f"ASALTO_URL must look like https://rol.example.org, not {text!r}.")
    return url


def last_address(data: Path) -> str:
    """Where the site was last served, for links in mail that `sweep` sends."""
    path = data / "address"
    return path.read_text() if path.exists() else "http://127.0.0.1:8000"


def database(data: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(data / "asalto.sqlite3")}
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite://.")
        config = environ.Env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        # Without these, concurrent writers are refused instead of queued.
        config["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30}
    return config | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def mail_server() -> dict[str, Any]:
    if not (url := os.environ.get("EMAIL_URL")):
        return {}
    if not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured("EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://.")
    config: dict[str, Any] = environ.Env.email_url_config(url)
    return config


@cache
def secret_key(data: Path) -> str:
    path = data / "secret_key"
    if not path.exists():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = data / f"secret_key.{secrets.token_hex(4)}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        try:
            # A link never overwrites, so processes that start together agree on one key.
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()
