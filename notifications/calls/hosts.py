"""The one way that the server calls out. Users choose these addresses, so only the operator's hosts are reached."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase

import requests
from django.conf import settings

MAX_URL_LENGTH = 2000
TIMEOUT_SECONDS = 10
# Stricter than any parser, so that none can find another host in it: no user, no backslash, nothing but ASCII.
_URL = re.compile(r"https://(?P<host>[a-zA-Z0-9.-]+(?::[0-9]{1,5})?)/[!-\[\]-~]*")


class NotAllowed(Exception):
    """An address that was not called."""


@dataclass(frozen=True)
class Call:
    body: bytes
    headers: Mapping[str, str]


def host_of(url: str) -> str:
    """The host of an https address, with any unusual port. Empty for anything else."""
    found = _URL.fullmatch(url) if len(url) <= MAX_URL_LENGTH else None
    return found["host"].lower().removesuffix(":443") if found else ""


def is_allowed(url: str) -> bool:
    host = host_of(url)
    return bool(host) and any(fnmatchcase(host, listed.removesuffix(":443")) for listed in settings.OUTBOUND_HOSTS)


def post(session: requests.Session, url: str, call: Call) -> requests.Response:
    """Makes a call, and gives its status and headers. Raises `NotAllowed`, or `OSError` if nothing answers."""
    if not is_allowed(url):
        raise NotAllowed
    # Streamed and closed, so that the answer's body is never read.
    with session.post(
        url, call.body, headers=call.headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
    ) as response:
        return response
