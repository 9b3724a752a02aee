"""Handing a ledger on to the site's current key. The caller holds the campaign's lock."""

from dice import keys
from dice.chain import Chain
from dice.models import Ledger


def rotate(ledger: Ledger) -> None:
    new = keys.current()
    keys.private(new)  # A chain must never name a key that cannot sign.
    ledger.refresh_from_db(fields=["key"])
    if ledger.key != new:
        with Chain(ledger) as chain:
            chain.append("rotate", key=new)
        ledger.key = new
        ledger.save(update_fields=["key"])
