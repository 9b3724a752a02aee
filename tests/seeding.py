"""Real dice that fall the same on every run, so that no test passes by luck.

A die depends on its seal's record, and so on the site's key, on every id and seed before it, and on the ledger's clock.
`ASALTO_TEST_SEED=anything` gives every test other dice.
"""

import os
import random
from datetime import UTC, datetime
from types import SimpleNamespace

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

LEDGER_TIME = datetime(2027, 3, 1, 12, tzinfo=UTC)


def seed_for(name):
    return f"{os.environ.get('ASALTO_TEST_SEED', '')} {name}"


def seed_dice(monkeypatch, name):
    rng = random.Random(seed_for(name))
    monkeypatch.setattr("secrets.token_hex", lambda size=32: rng.randbytes(size).hex())
    monkeypatch.setattr(Ed25519PrivateKey, "generate", lambda: Ed25519PrivateKey.from_private_bytes(rng.randbytes(32)))
    monkeypatch.setattr("dice.chain.timezone", SimpleNamespace(now=lambda: LEDGER_TIME))


def browser_script(name):
    """A script that seeds the nonces which a page draws. Each seal gets its own, as it would in a real browser."""
    start = random.Random(seed_for(name)).randrange(1, 2**31 - 1)
    return f"""
        crypto.getRandomValues = (bytes) => {{
            let state = Number(sessionStorage.testSeed ?? {start});
            for (let at = 0; at < bytes.length; at++) bytes[at] = state = (state * 48271) % 2147483647;
            sessionStorage.testSeed = state;
            return bytes;
        }};
    """
