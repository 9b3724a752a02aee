"""An archive's ledger. Only what the chain cannot say of a seal is taken from the archive's word."""

import json
from typing import Any

from django.utils.translation import gettext as _

from archives.format import Contents, Refused
from archives.rows import reading, require
from dice.format import FORMAT, digest
from dice.models import Record, Seal
from dice.verifier import Unsound, verify


def check_ledger(contents: Contents) -> None:
    records, ledger = contents.rows[Record], contents.ledger
    with reading("ledger"):
        for record in records:
            record.ref = digest("record", json.loads(record.body))
        try:
            ledger.key = verify(_as_an_export(records, contents.rows[Seal])).key
        except Unsound as fault:
            raise Refused(_("The archive's dice ledger is not sound. %(fault)s") % {"fault": fault}) from None
        ledger.log = json.loads(records[0].body)["log"]
        _index(records, contents.rows[Seal])


def _as_an_export(records: list[Record], seals: list[Seal]) -> bytes:
    openings = [{"record": seal.ref, "seed": seal.seed} for seal in seals if seal.seed]
    openings += [
        {"record": record.ref, "salt": record.salt, "terms": json.loads(record.terms)}
        for record in records
        if record.terms
    ]
    signed = [{"body": record.body, "sig": record.sig} for record in records]
    return json.dumps({"format": FORMAT, "records": signed, "openings": openings}).encode()


def _index(records: list[Record], seals: list[Seal]) -> None:
    by_ref = {seal.ref: seal for seal in seals}
    drawn: list[Seal] = []
    retired = 0
    for record in records:
        body = json.loads(record.body)
        record.seq, record.type = body["seq"], body["type"]
        record.seal_ref = record.ref if record.type == "seal" else body.get("seal", "")
        require(bool(record.terms) == ("terms_hash" in body), "terms")
        require(all(digest("terms", pair) == hashed for hashed, pair in record.concealed.items()), "concealed")
        if record.type == "seal":
            drawn.append(by_ref[record.ref])
        elif record.type == "restore":
            retired = len(drawn)
        elif record.seal_ref:
            _follow(by_ref[record.seal_ref], body)
    require(len(drawn) == len(seals), "seals")
    require(all(seal.closed for seal in drawn[:retired]), "restore")
    require(not any(seal.seed and not seal.closed for seal in seals), "seed")


def _follow(seal: Seal, body: dict[str, Any]) -> None:
    match body["type"]:
        case "declare":
            seal.declared_at, seal.nonce = body["seq"], body["nonce"] or ""
        case "roll":
            seal.rolls += 1
        case "close":
            seal.closed, seal.public = True, body["public"]
        case "reveal":
            seal.public = True
        case "void":
            seal.void_from = body["n"] if seal.void_from is None else min(body["n"], seal.void_from)
