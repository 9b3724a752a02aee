"""Appending signed records. The caller holds the campaign's lock."""

import secrets
from collections.abc import Mapping

from django.db.models import F
from django.utils import timezone

from dice import keys
from dice.format import canonical, digest, tagged
from dice.models import Ledger, Record
from rules_core.dice import Secret, Terms
from web import locks


def random_hex() -> str:
    return secrets.token_hex(32)


def start_ledger() -> Ledger:
    ledger = Ledger.objects.create(log=random_hex(), key=keys.current())
    # Nobody else can know of it yet.
    with locks.holding((Ledger, ledger.pk)), Chain(ledger) as chain:
        chain.append("start", key=ledger.key)
    return ledger


class Chain:
    """The writer of a ledger. Its records are stored together when the `with` block ends without an error."""

    def __init__(self, ledger: Ledger) -> None:
        locks.require(Ledger, ledger.pk)
        self.ledger = ledger
        # The key is read again: a ledger that was loaded while waiting for the lock may have been rotated since.
        last = ledger.records.only("seq", "ref", "ledger").annotate(key=F("ledger__key")).order_by("-seq").first()
        self._last: Record | None = last
        self._key = keys.private(last.key if last else ledger.key)
        self._unsaved: list[Record] = []

    def __enter__(self) -> "Chain":
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        if error is None:
            Record.objects.bulk_create(self._unsaved)

    def append(self, kind: str, terms: Terms | None = None, **fields: object) -> Record:
        last = self._last
        record = Record(ledger=self.ledger, seq=last.seq + 1 if last else 0, type=kind)
        if terms is not None:
            opened = _conceal(terms, record.concealed)
            record.salt, record.terms = random_hex(), canonical(opened)
            fields["terms_hash"] = digest("terms", [record.salt, opened])
        body = fields | {
            "log": self.ledger.log,
            "seq": record.seq,
            "prev": last.ref if last else None,
            "time": int(timezone.now().timestamp()),
            "type": kind,
        }
        record.body, record.ref = canonical(body), digest("record", body)
        record.sig = self._key.sign(tagged("record", body)).hex()
        record.seal_ref = record.ref if kind == "seal" else str(fields.get("seal", ""))
        self._unsaved.append(record)
        self._last = record
        return record


def _conceal(value: object, concealed: dict[str, object]) -> object:
    if isinstance(value, Secret):
        opening = [random_hex(), value.value]
        concealed[hashed := digest("terms", opening)] = opening
        return hashed
    if isinstance(value, Mapping):
        return {key: _conceal(item, concealed) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_conceal(item, concealed) for item in value]
    return value
