"""The site's Ed25519 keys: one 0600 file each, apart from the database. Old ones are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from dice.files import replacing
from dice.models import Ledger

_instead: ContextVar[Path | None] = ContextVar("keys", default=None)


class MissingKey(ImproperlyConfigured):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The dice key {path} is missing or damaged. Restore it from a backup: it is never replaced.")


def folder() -> Path:
    return _instead.get() or mounted() or Path(settings.DATA_DIR) / "keys"


def mounted() -> Path | None:
    """The folder that the operator gives to every machine, if any. A key made on one would be missing on the rest."""
    return getattr(settings, "MOUNTED_KEYS", None)


@contextmanager
def kept_in(other: Path) -> Iterator[None]:
    """Has this thread use another folder of keys."""
    earlier = _instead.set(other)
    try:
        yield
    finally:
        _instead.reset(earlier)


def ensure() -> None:
    """Makes the first key of a new site, and checks that no key in use has gone."""
    if not (mounted() or (folder() / "current").exists() or Ledger.objects.exists()):
        generate()
    for public in (*Ledger.objects.values_list("key", flat=True).distinct(), current()):
        private(public)


def generate() -> str:
    """A new key, which new ledgers will use."""
    key = Ed25519PrivateKey.generate()
    public = key.public_key().public_bytes_raw().hex()
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _write(folder() / f"{public}.key", key.private_bytes_raw().hex())
    _write(folder() / "current", public)
    return public


def current() -> str:
    path = folder() / "current"
    try:
        return path.read_text("utf-8").strip()
    except OSError:
        raise MissingKey(path) from None


def private(public: str) -> Ed25519PrivateKey:
    path = folder() / f"{public}.key"
    try:
        key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(path.read_text("utf-8")))
    except (OSError, ValueError):
        raise MissingKey(path) from None
    if key.public_key().public_bytes_raw().hex() != public:
        raise MissingKey(path)
    return key


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(f"{text}\n".encode())
