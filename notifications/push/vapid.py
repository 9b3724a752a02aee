"""The key by which push services know this site (RFC 8292)."""

import time
from email.utils import parseaddr

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from notifications.models import PushKey

_VALID_SECONDS = 12 * 3600


def ensure() -> None:
    _key()


def public_key() -> str:
    """The key as a browser takes it to subscribe."""
    return urlsafe_base64_encode(_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def headers_for(host: str) -> dict[str, str]:
    is_public = settings.SITE_URL.startswith("https:")
    contact = settings.SITE_URL if is_public else f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    key = _key()
    # The library's own check of the contact refuses an address with a port.
    key.conf = {"no-strict": True}
    return dict(key.sign({"aud": f"https://{host}", "sub": contact, "exp": int(time.time()) + _VALID_SECONDS}))


def _key() -> Vapid:
    stored, _is_new = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})
    return Vapid.from_pem(stored.pem.encode())


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
