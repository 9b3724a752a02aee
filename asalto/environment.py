"""Reading the few settings that come from the environment."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
IN_CLONE = (PACKAGE.parent / "manage.py").exists() and not (PACKAGE / "templates").exists()
FILES = PACKAGE.parent if IN_CLONE else PACKAGE
"""The folder that holds `templates`, `static` and `locale`."""

LOOPBACK = ("localhost", "127.0.0.1", "::1")
PUSH_AND_DISCORD_HOSTS = (
    "fcm.googleapis.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
    "discord.com",
)
_USUAL_PORTS = {"http": 80, "https": 443}
_SHORTEST_SECRET_KEY = 50
_OPTIONS = re.compile(r"(/[^@?#]*)\?\w+=[^#]*$")


def _secret(name: str) -> str:
    """A setting that may hold a password, and so may also come from the file that `NAME_FILE` names."""
    if not (file := os.environ.get(f"{name}_FILE")):
        return os.environ.get(name, "").strip()
    try:
        text = Path(file).read_text("utf-8-sig").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{name}_FILE names {file}, which cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{name}_FILE names {file}, which is not UTF-8 text.") from None
    if not text:
        raise ImproperlyConfigured(f"{name}_FILE names {file}, which is empty.")
    return text


def data_folder() -> Path:
    if chosen := os.environ.get("ASALTO_DATA"):
        return Path(chosen).expanduser().resolve()
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return FILES / "data" if IN_CLONE else shared / "asalto"


def one_of(name: str, default: str, *others: str) -> str:
    chosen = os.environ.get(name, "").strip().lower() or default
    if chosen not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join((default, *others))}, not {chosen!r}.")
    return chosen


def whole_number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise ImproperlyConfigured(f"{name} must be a whole number, such as {default}, not {text!r}.")
    return int(text)


def seconds(name: str, default: float) -> float:
    text = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch(r"[0-9]{0,6}\.?[0-9]+", text) or not float(text):
        raise ImproperlyConfigured(f"{name} must be a number of seconds, such as {default}, not {text!r}.")
    return float(text)


def site_url() -> SplitResult | None:
    """The public address, spelt as browsers send it in `Host` and `Origin`."""
    if not (text := os.environ.get("ASALTO_URL", "").strip().rstrip("/")):
        return None
    refusal = ImproperlyConfigured(f"ASALTO_URL must look like https://rol.example.org, not {text!r}.")
    try:
        url = urlsplit(text)
        host, port = _in_ascii(url.hostname or ""), url.port
    except ValueError:
        raise refusal from None
    if url.scheme not in _USUAL_PORTS or not host or url.path or url.query or url.fragment:
        raise refusal
    host = f"[{host}]" if ":" in host else host
    return url._replace(netloc=host if port in (None, _USUAL_PORTS[url.scheme]) else f"{host}:{port}")


def _in_ascii(host: str) -> str:
    """Turns `ñu.es` into `xn--u-qga.es`. Raises ValueError for a name that no domain can have."""
    return host if host.isascii() else idna.encode(host, uts46=True).decode()


def last_address(data: Path) -> str:
    """Where the site was last served, for links in mail that `sweep` sends."""
    path = data / "address"
    return path.read_text("utf-8") if path.exists() else "http://127.0.0.1:8000"


def database(data: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(data / "asalto.sqlite3")}
    if url := _secret("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite://.")
        if url.startswith("postgres"):
            # django-environ reads a # in this one password as it is meant.
            _refuse_cut_password("DATABASE_URL", url.replace("#", "%23"))
        with _without_quoting("DATABASE_URL"):
            config = environ.Env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        # Without these, concurrent writers are refused instead of queued.
        config["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30}
    elif not config.get("DISABLE_SERVER_SIDE_CURSORS"):
        # For `web.compiled`. That setting means a pooler, whose connections may not keep what is prepared.
        config["OPTIONS"] = {"prepare_threshold": 2, **config.get("OPTIONS", {})}
    return config | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def mail_server() -> dict[str, Any]:
    if not (url := _secret("EMAIL_URL")):
        return {}
    if not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured("EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://.")
    _refuse_cut_password("EMAIL_URL", url)
    with _without_quoting("EMAIL_URL"):
        config: dict[str, Any] = environ.Env.email_url_config(url)
    if not config["EMAIL_HOST"]:
        raise ImproperlyConfigured("EMAIL_URL names no host. It must look like smtp+tls://user:password@host:587.")
    return config


def reply_address() -> str:
    address = os.environ.get("ASALTO_REPLY_ADDRESS", "").strip()
    name, at, host = address.rpartition("@")
    with suppress(ValueError):
        address = name + at + _in_ascii(host)
    # What stands before the @ may be 64 characters long, and a token takes 25 of them.
    if address and not re.fullmatch(r"[\w.-]{1,39}@[\w.-]+", address, re.ASCII):
        raise ImproperlyConfigured(
            f"ASALTO_REPLY_ADDRESS must look like name@host, with no + and a name of up to 39 letters, not {address!r}."
        )
    return address


def inbox() -> dict[str, Any]:
    if not (text := _secret("ASALTO_INBOX_URL")):
        return {}
    if not reply_address():
        raise ImproperlyConfigured("ASALTO_INBOX_URL needs ASALTO_REPLY_ADDRESS, the address of that mailbox.")
    _refuse_cut_password("ASALTO_INBOX_URL", text)
    with _without_quoting("ASALTO_INBOX_URL"):
        url = urlsplit(text)
        port = url.port or 993
    if not (url.scheme == "imaps" and url.hostname and url.username and url.password):
        raise ImproperlyConfigured("ASALTO_INBOX_URL must look like imaps://user:password@host:993/INBOX.")
    login = {"user": unquote(url.username), "password": unquote(url.password)}
    return login | {"host": url.hostname, "port": port, "folder": unquote(url.path.strip("/")) or "INBOX"}


def outbound_hosts() -> list[str]:
    hosts = os.environ.get("ASALTO_OUTBOUND_HOSTS", "").lower().replace(",", " ").split()
    for host in hosts:
        if not re.fullmatch(r"(\*\.)?[a-z0-9.-]+(:\d+)?", host):
            raise ImproperlyConfigured(
                f"ASALTO_OUTBOUND_HOSTS lists hosts such as discord.com or *.push.apple.com, not {host!r}."
            )
    return hosts or list(PUSH_AND_DISCORD_HOSTS)


def redis_url() -> str:
    url = _secret("REDIS_URL")
    # Celery takes several addresses, with a ; between them.
    addresses = url.split(";") if url else []
    for address in addresses:
        _refuse_cut_password("REDIS_URL", address)
        with _without_quoting("REDIS_URL"):
            urlsplit(address).port  # noqa: B018
    return ";".join(map(_checking_certificates, addresses))


def _checking_certificates(address: str) -> str:
    """Left to itself, Celery accepts any certificate from a `rediss://` server."""
    url = urlsplit(address)
    if url.scheme != "rediss":
        return address
    options = dict(parse_qsl(url.query))
    if options.setdefault("ssl_cert_reqs", "required").lower().endswith("required"):
        options.setdefault("ssl_check_hostname", "true")
    return url._replace(query=urlencode(options)).geturl()


def storage() -> dict[str, Any]:
    """Where uploads are kept, as an entry of Django's `STORAGES`."""
    name = "ASALTO_STORAGE_URL"
    if not (text := _secret(name)):
        return {"BACKEND": "web.storage.DataFolderStorage"}
    _refuse_cut_password(name, text)
    with _without_quoting(name):
        url = urlsplit(text)
        url.port  # noqa: B018
    bucket, _, folder = url.path.strip("/").partition("/")
    scheme = {"s3": "https", "s3+http": "http"}.get(url.scheme)
    if not (scheme and url.username and url.password and url.hostname and bucket):
        raise ImproperlyConfigured(f"{name} must look like s3://key:secret@host/bucket?region=name.")
    if not find_spec("storages"):
        raise ImproperlyConfigured(f"{name} needs more packages. Run: pip install -c constraints.txt '.[s3]'")
    options = {
        "endpoint_url": f"{scheme}://{url.netloc.rpartition('@')[2]}",
        "access_key": unquote(url.username),
        "secret_key": unquote(url.password),
        "bucket_name": bucket,
        "location": unquote(folder),
        "region_name": dict(parse_qsl(url.query)).get("region", "us-east-1"),
    }
    return {"BACKEND": "web.bucket.BucketStorage", "OPTIONS": options}


def mounted_keys() -> Path | None:
    """The folder of dice keys that the operator provides, which the site only reads."""
    chosen = os.environ.get("ASALTO_KEYS")
    return Path(chosen).expanduser().resolve() if chosen else None


def mounted_secret_key() -> str:
    key = _secret("ASALTO_SECRET_KEY")
    if key and len(key) < _SHORTEST_SECRET_KEY:
        raise ImproperlyConfigured(
            f"ASALTO_SECRET_KEY must have at least {_SHORTEST_SECRET_KEY} characters. `write_secrets` makes one."
        )
    return key


def _refuse_cut_password(name: str, url: str) -> None:
    """Refuses an address whose host ends before its last @, since a part of the password would be taken for it."""
    after_host = re.sub(r"^[^:]*://[^/?#]*", "", url)
    # An option may hold one, as in /name?user=me@example.org.
    if "@" in _OPTIONS.sub(r"\1", after_host):
        raise _unreadable(name, "its user or password has a character that must be escaped")


@contextmanager
def _without_quoting(name: str) -> Iterator[None]:
    """Replaces a parser's errors, which quote what they could not read."""
    try:
        yield
    except ValueError:
        raise _unreadable(name, "its port is not a number, or its password has a character to escape") from None


def _unreadable(name: str, cause: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} cannot be read: {cause}. In a user or password, percent-encode "
        "/ as %2F, # as %23, ? as %3F, @ as %40, ; as %3B, [ as %5B, ] as %5D and % as %25."
    )


@cache
def secret_key(data: Path) -> str:
    if mounted := mounted_secret_key():
        return mounted
    path = data / "secret_key"
    if not path.exists():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = data / f"secret_key.{secrets.token_hex(4)}"
        draft.touch(mode=0o600)
        try:
            draft.write_text(secrets.token_urlsafe(50), "utf-8")
            # A link never overwrites, so processes that start together agree on one key.
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text("utf-8").strip()
