"""The ledger as one reader may see it: every record, and only their own openings."""

import json
from typing import Any

from dice.format import FORMAT
from dice.models import Ledger, Record, Seal
from rules_core.audience import Audience, Reader


def export(ledger: Ledger, reader: Reader) -> dict[str, Any]:
    records = list(ledger.records.order_by("seq"))
    seals = {seal.ref: seal for seal in ledger.seals.all()}
    # Read after the records, a seal may be ahead of them; its seed must not come out before its close.
    closed = {record.seal_ref for record in records if record.type == "close"}
    openings = (
        opening_of(record, seals[record.seal_ref], record.seal_ref in closed, reader)
        for record in records
        if record.seal_ref
    )
    return {
        "format": FORMAT,
        "records": [{"body": record.body, "sig": record.sig} for record in records],
        "openings": [opening for opening in openings if opening],
    }


def opening_of(record: Record, seal: Seal, closed: bool, reader: Reader) -> dict[str, Any] | None:
    sees_rolls = seal.public or (seal.rolls > 0 and reader.is_in(Audience.parse(seal.audience)))
    is_author = reader.gm or seal.holder in reader.ids
    if record.type == "seal":
        allowed = closed and seal.seed and (sees_rolls or is_author)
        return {"record": record.ref, "seed": seal.seed} if allowed else None
    allowed = sees_rolls if record.type == "roll" else is_author or (closed and sees_rolls)
    if allowed and record.terms:
        return {"record": record.ref, "salt": record.salt, "terms": json.loads(record.terms)}
    return None
