"""The ledger as one reader may see it: every record, and only their own openings."""

import json
from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from dice.format import FORMAT
from dice.models import Ledger, Record, Seal
from rules_core.audience import Audience, Reader

_SEQUEL_FORMAT = "asalto-dice-sequel/1"


def export(ledger: Ledger, reader: Reader) -> dict[str, Any]:
    records = list(ledger.records.order_by("seq"))
    return {"format": FORMAT, "records": _signed(records), "openings": _openings(records, ledger.seals.all(), reader)}


def sequel(last_checked: Record, reader: Reader, roll: str = "") -> dict[str, Any]:
    """What a reader lacks who holds the chain up to a record, and wants to check the roll with this id.

    It has the later records, and the reader's openings for every seal that those records or that roll are under.
    """
    ledger = last_checked.ledger
    later = list(ledger.records.filter(seq__gt=last_checked.seq).order_by("seq"))
    # A range, since more may be appended meanwhile.
    is_later = Q(seq__range=(last_checked.seq + 1, later[-1].seq if later else last_checked.seq))
    touched = ledger.records.filter(is_later | Q(ref=roll)).exclude(seal_ref="").values("seal_ref")
    earlier = list(ledger.records.filter(seq__lte=last_checked.seq, seal_ref__in=touched).order_by("seq"))
    openings = _openings(earlier + later, ledger.seals.filter(ref__in=touched), reader)
    return {"format": _SEQUEL_FORMAT, "records": _signed(later), "openings": openings}


def _signed(records: list[Record]) -> list[dict[str, str]]:
    return [{"body": record.body, "sig": record.sig} for record in records]


def _openings(records: list[Record], their_seals: Iterable[Seal], reader: Reader) -> list[dict[str, Any]]:
    seals = {seal.ref: seal for seal in their_seals}
    # Read after the records, a seal may be ahead of them; its seed must not come out before its close.
    closed = {record.seal_ref for record in records if record.type == "close"}
    openings = (
        opening_of(record, seals[record.seal_ref], record.seal_ref in closed, reader)
        for record in records
        if record.seal_ref
    )
    return [opening for opening in openings if opening]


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
