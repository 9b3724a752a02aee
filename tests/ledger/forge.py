"""Ledgers made from docs/dice.md alone, with none of the site's code, honest or not."""

import hashlib
import hmac
import json

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def text(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def message(tag, value):
    return f"asalto-dice/1/{tag}\n{text(value)}".encode()


def sha(tag, value):
    return hashlib.sha256(message(tag, value)).hexdigest()


def face(seed, place, sides):
    for attempt in range(100):
        x = int(hmac.new(bytes.fromhex(seed), message("die", [*place, attempt]), "sha256").hexdigest()[:8], 16)
        if x < 2**32 - 2**32 % sides:
            return x % sides + 1
    raise AssertionError


def key(number):
    return Ed25519PrivateKey.from_private_bytes(bytes([number]) * 32)


def public(private):
    return private.public_key().public_bytes_raw().hex()


class Forge:
    def __init__(self, log="11" * 32):
        self.key, self.log, self.prev = key(1), log, None
        self.records, self.openings, self.seeds, self.nonces = [], [], {}, {}
        self.add("start", key=public(self.key))

    def add(self, kind, terms=None, **fields):
        seq = len(self.records)
        salt = sha("salt", seq)
        body = {"log": self.log, "seq": seq, "prev": self.prev, "time": 1_800_000_000 + seq, "type": kind} | fields
        body |= {"terms_hash": sha("terms", [salt, terms])} if terms else {}
        self.records.append({"body": text(body), "sig": self.key.sign(message("record", body)).hex()})
        self.prev = sha("record", body)
        self.openings += [{"record": self.prev, "salt": salt, "terms": terms}] if terms else []
        return self.prev

    def seal(self):
        seed = sha("test seed", len(self.records))
        seal = self.add("seal", seed_hash=sha("seed", seed))
        self.seeds[seal] = seed
        return seal

    def declared(self, nonce="22" * 32):
        seal = self.seal()
        self.nonces[seal] = nonce
        self.add("declare", {"do": "attack"}, seal=seal, nonce=nonce)
        return seal

    def roll(self, seal, n=0, count=6, sides=4, **changes):
        faces = [[] for _ in range(count)]
        for die, fallen in enumerate(faces):
            while not fallen or fallen[-1] == sides:
                fallen.append(face(self.seeds[seal], [seal, self.nonces.get(seal), n, die, len(fallen)], sides))
        terms = {"purpose": "attack", "count": count, "sides": sides, "explode": sides, "faces": faces}
        return self.add("roll", terms | changes, seal=seal, n=n)

    def close(self, seal, public=True):
        self.add("close", seal=seal, public=public)
        self.openings.append({"record": seal, "seed": self.seeds[seal]})

    def action(self, nonce="22" * 32, **changes):
        seal = self.declared(nonce)
        self.roll(seal, **changes)
        self.close(seal)
        return seal

    def export(self):
        return json.loads(text({"format": "asalto-dice/1", "records": self.records, "openings": self.openings}))
