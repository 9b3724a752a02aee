"""The bytes of `asalto-dice/1`. Frozen: a change here breaks every ledger ever exported."""

import hashlib
import hmac
from itertools import count
from typing import Any

import rfc8785

from rules_core.dice import Faces, Throw

FORMAT = "asalto-dice/1"


def canonical(value: Any) -> str:
    return rfc8785.dumps(value).decode()


def tagged(tag: str, value: Any) -> bytes:
    return f"{FORMAT}/{tag}\n".encode() + rfc8785.dumps(value)


def digest(tag: str, value: Any) -> str:
    return hashlib.sha256(tagged(tag, value)).hexdigest()


def derive(seed: str, seal: str, nonce: str | None, n: int, throw: Throw) -> Faces:
    """The faces of roll `n` under a seal."""
    key = bytes.fromhex(seed)
    # Draws above this would favour the low faces.
    fair = 2**32 - 2**32 % throw.sides

    def draw(die: int, explosion: int) -> int:
        messages = (tagged("die", [seal, nonce, n, die, explosion, attempt]) for attempt in count())
        draws = (int.from_bytes(hmac.digest(key, message, "sha256")[:4], "big") for message in messages)
        return next(x for x in draws if x < fair) % throw.sides + 1

    return throw.faces(draw)
