"""The verifier of an export, on its own: no database, no private key, no trust in the site."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from dice.format import FORMAT, canonical, derive, digest, tagged
from rules_core.dice import Throw

Json = dict[str, Any]
MAX_NESTING = 32


class Unsound(Exception):
    """An export that proves nothing. The message names the first bad record."""


@dataclass
class Findings:
    key: str = ""
    records: int = 0
    checked: int = 0
    waiting: int = 0
    secret: int = 0
    server_only: int = 0
    void: int = 0
    moves: list[int] = field(default_factory=list)
    """The records of restores under a key that the one before does not vouch for."""
    restores: list[int] = field(default_factory=list)
    """The records of restores under the same key."""
    log: str = field(default="", compare=False)
    keys: set[str] = field(default_factory=set, compare=False)
    bodies: set[str] = field(default_factory=set, compare=False, repr=False)


@dataclass
class _Seal:
    ref: str
    seed: str | None
    declared: bool = False
    nonce: str | None = None
    rolls: int = 0
    closed: bool = False
    public: bool = False
    void_from: int | None = None
    withheld: bool = False


def _is_hex(value: object, size: int = 32) -> bool:
    return isinstance(value, str) and re.fullmatch(f"[0-9a-f]{{{size * 2}}}", value) is not None


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _is_hex_or_null(value: object) -> bool:
    return value is None or _is_hex(value)


_Shape = dict[str, Callable[[object], bool]]
_COMMON: _Shape = {"log": _is_hex, "seq": _is_count, "prev": _is_hex_or_null, "time": _is_count, "type": bool}
_SHAPES: dict[str, _Shape] = {
    "start": {"key": _is_hex},
    "seal": {"seed_hash": _is_hex},
    "declare": {"seal": _is_hex, "nonce": _is_hex_or_null, "terms_hash": _is_hex},
    "roll": {"seal": _is_hex, "n": _is_count, "terms_hash": _is_hex},
    "close": {"seal": _is_hex, "public": lambda value: isinstance(value, bool)},
    "reveal": {"seal": _is_hex},
    "void": {"seal": _is_hex, "n": _is_count},
    "rotate": {"key": _is_hex},
    "restore": {"key": _is_hex},
}


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise Unsound(fault)


def is_signed(key: str, sig: str, body: Json) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(sig), tagged("record", body))
    except (InvalidSignature, ValueError):
        return False
    return True


def verify(raw: bytes) -> Findings:
    export = _parse(raw)
    _require(isinstance(export, dict) and export.get("format") == FORMAT, f"This is not an {FORMAT} export.")
    records, openings = export.get("records"), export.get("openings")
    _require(isinstance(records, list) and records, "It has no records.")
    _require(isinstance(openings, list), "It has no list of openings.")
    walk = _Walk(openings)
    for seq, record in enumerate(records):
        try:
            walk.take(seq, record)
        except Unsound as fault:
            raise Unsound(f"Record {seq}: {fault}") from None
    return walk.finish()


def _parse(text: bytes | str) -> Any:
    def whole(number: str) -> None:
        raise ValueError(f"{number} is not a whole number")

    try:
        value = json.loads(text, parse_float=whole, parse_constant=whole)
        _limit_depth(value, MAX_NESTING)
        canonical(value)
    except (ValueError, RecursionError) as error:
        raise Unsound(f"It is not readable JSON: {error}.") from None
    return value


def _limit_depth(value: object, left: int) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise ValueError("it is nested too deeply")
        for item in value.values() if isinstance(value, dict) else value:
            _limit_depth(item, left - 1)


class _Walk:
    def __init__(self, openings: list[Any]) -> None:
        self.found = Findings()
        self.log = ""
        self.prev: str | None = None
        self.seals: dict[str, _Seal] = {}
        self.open: set[str] = set()
        self.to_retire: set[str] = set()
        self.openings: dict[str, Json] = {}
        for opening in openings:
            _require(isinstance(opening, dict) and _is_hex(opening.get("record")), "An opening names no record.")
            _require(opening["record"] not in self.openings, f"Record {opening['record']} is opened twice.")
            self.openings[opening["record"]] = opening

    def take(self, seq: int, record: object) -> None:
        body = self._signed_body(seq, record)
        ref = self.prev = digest("record", body)
        kind = body["type"]
        retiring = kind == "close" and body["seal"] in self.to_retire
        _require(retiring or not self.to_retire, "a seal from before the restore is still open.")
        if kind == "seal":
            self._take_seal(ref, body)
        elif "seal" in body:
            _require(body["seal"] in self.seals, "it names a seal that is not in the chain.")
            self._take_under(self.seals[body["seal"]], ref, body)
        elif kind == "restore":
            self.to_retire = set(self.open)
        self.found.key = body.get("key", self.found.key)
        self.found.keys.add(self.found.key)
        self.found.records += 1

    def finish(self) -> Findings:
        for ref in self.openings:
            raise Unsound(f"There is an opening for {ref}, which is no seal, declaration or roll of this chain.")
        self.found.void = sum(s.rolls - s.void_from for s in self.seals.values() if s.void_from is not None)
        return self.found

    def _signed_body(self, seq: int, record: Any) -> Json:
        _require(isinstance(record, dict) and isinstance(record.get("body"), str), "it has no body.")
        _require(_is_hex(record.get("sig"), 64), "it has no signature.")
        body: Json = _parse(record["body"])
        _require(isinstance(body, dict) and canonical(body) == record["body"], "its text is not canonical.")
        kind = body.get("type")
        _require(isinstance(kind, str) and kind in _SHAPES, "its type is unknown.")
        shape = _COMMON | _SHAPES[body["type"]]
        _require(body.keys() == shape.keys(), f"it does not have the fields of a {kind}.")
        for name, is_valid in shape.items():
            _require(is_valid(body[name]), f"its {name} is malformed.")
        _require((kind == "start") == (seq == 0), "a chain has one start, at its beginning.")
        self.log = self.log or body["log"]
        _require(body["log"] == self.log, "it belongs to another ledger.")
        _require(
            body["seq"] == seq,
            f"it says that it is record {body['seq']}: one was dropped, moved or repeated.",
        )
        _require(body["prev"] == self.prev, "it does not follow from the record before.")
        key = body["key"] if kind in ("start", "restore") else self.found.key
        if kind == "restore":
            (self.found.restores if key == self.found.key else self.found.moves).append(seq)
        _require(is_signed(key, record["sig"], body), "its signature is wrong.")
        self.found.log = self.log
        self.found.bodies.add(record["body"])
        return body

    def _take_seal(self, ref: str, body: Json) -> None:
        opening = self.openings.pop(ref, None)
        seed = opening.get("seed") if opening else None
        if opening:
            _require(_is_hex(seed) and digest("seed", seed) == body["seed_hash"], "the seed is not the one sealed.")
        self.seals[ref] = _Seal(ref, seed, withheld=seed is None)
        self.open.add(ref)

    def _take_under(self, seal: _Seal, ref: str, body: Json) -> None:
        kind = body["type"]
        if kind in ("reveal", "void"):
            _require(seal.closed, f"a {kind} comes only after its seal is closed.")
        else:
            _require(not seal.closed, "its seal was already closed.")
        if kind == "declare":
            _require(not seal.declared, "its seal was already declared.")
            seal.declared, seal.nonce = True, body["nonce"]
            self._terms(seal, ref, body)
        elif kind == "roll":
            _require(seal.declared, "nothing was declared before this roll.")
            _require(body["n"] == seal.rolls, "the rolls under its seal are not numbered in order.")
            self._check_roll(seal, self._terms(seal, ref, body))
            seal.rolls += 1
        elif kind == "void":
            _require(body["n"] < seal.rolls, "it sets aside a roll that was never made.")
            seal.void_from = min(body["n"], seal.rolls if seal.void_from is None else seal.void_from)
        else:
            seal.closed, seal.public = True, body.get("public", True)
            _require(seal.rolls or not body.get("public"), "a seal with no rolls is never public.")
            _require(not (seal.public and seal.withheld), "its seal is public, but an opening is withheld.")
            self.open.discard(seal.ref)
            self.to_retire.discard(seal.ref)

    def _terms(self, seal: _Seal, ref: str, body: Json) -> Json | None:
        opening = self.openings.pop(ref, None)
        if opening is None:
            seal.withheld = True
            return None
        salt, terms = opening.get("salt"), opening.get("terms")
        _require(_is_hex(salt) and isinstance(terms, dict), "its opening is malformed.")
        _require(digest("terms", [salt, terms]) == body["terms_hash"], "its opening is not what was signed.")
        return terms

    def _check_roll(self, seal: _Seal, terms: Json | None) -> None:
        self.found.server_only += seal.nonce is None
        if terms is None:
            self.found.secret += 1
            return
        throw = _throw_of(terms)
        if seal.seed is None:
            self.found.waiting += 1
            return
        faces = derive(seal.seed, seal.ref, seal.nonce, seal.rolls, throw)
        _require([list(die) for die in faces] == terms["faces"], "its faces are not the ones that the seed gives.")
        self.found.checked += 1


def _throw_of(terms: Json) -> Throw:
    """The roll that the terms describe, if its faces could have come from it."""
    count, sides, explode, faces = (terms.get(name, "") for name in ("count", "sides", "explode", "faces"))
    shaped = (
        isinstance(terms.get("purpose"), str)
        and _is_count(count)
        and _is_count(sides)
        and 1 <= sides <= 2**32
        and (explode is None or _is_count(explode))
        and isinstance(faces, list)
        and len(faces) == count
        and all(isinstance(die, list) and all(_is_count(f) and 1 <= f <= sides for f in die) for die in faces)
    )
    _require(shaped, "its terms do not describe a roll.")
    throw = Throw("", terms["purpose"], count, sides, explode)
    replayed = throw.faces(lambda die, explosion: faces[die][explosion] if explosion < len(faces[die]) else -1)
    _require([list(die) for die in replayed] == faces, "its dice do not explode as its terms say.")
    return throw
