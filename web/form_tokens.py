"""Telling a form that is sent again from a new one."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django.utils.datastructures import MultiValueDict

# These differ between a form's first sending and its repeat.
_INCIDENTAL = ("csrfmiddlewaretoken", "seal", "nonce", "more_mixes")


def typed_in(data: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """All that a repeat has in common with the first sending, the form's own token included."""
    items = data.lists() if isinstance(data, MultiValueDict) else data.items()
    return sorted(item for item in items if item[0] not in _INCIDENTAL)


def chosen_files(files: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The digest of each file that came with a form, by its box."""
    digests = []
    by_box = files.lists() if isinstance(files, MultiValueDict) else ((name, [file]) for name, file in files.items())
    for name, file in ((name, file) for name, chosen in sorted(by_box) for file in chosen):
        digest = hashlib.sha256()
        for chunk in file.chunks():
            digest.update(chunk)
        file.seek(0)
        digests.append((name, digest.hexdigest()))
    return digests


def token_of(data: Mapping[str, Any], files: Mapping[str, Any] | None = None) -> str:
    """The name of one sending of a form. Empty if the form carries no token.

    It covers what was typed: another text sent with an old token, as after the Back button, must not be lost.
    """
    return json.dumps(typed_in(data) + chosen_files(files or {}), default=str) if "token" in data else ""
