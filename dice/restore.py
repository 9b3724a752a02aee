"""A ledger that comes back from a backup or an archive. The caller holds the campaign's lock."""

import json

from dice import keys, seals
from dice.chain import Chain
from dice.models import Ledger, Seal
from rules_core.audience import Audience


def restore(ledger: Ledger) -> None:
    """Records a restore, and closes every open seal: its dice may have been seen since the copy was made."""
    ledger.key = keys.current()
    ledger.save(update_fields=["key"])
    with Chain(ledger) as chain:
        chain.append("restore", key=ledger.key)
        for seal in ledger.seals.filter(closed=False).order_by("pk"):
            seals.close(chain, [seal])


def declare_again(retired: Seal) -> Seal:
    """The same declaration under a new, server-only seal."""
    ledger = retired.ledger
    declared = ledger.records.get(type="declare", seal_ref=retired.ref)
    seal = seals.declare(
        ledger,
        None,
        holder=retired.holder,
        scope=retired.scope,
        roller=retired.roller,
        audience=Audience.parse(retired.audience),
        terms=json.loads(declared.terms),
    )
    ledger.records.filter(type="declare", seal_ref=seal.ref).update(concealed=declared.concealed)
    return seal
