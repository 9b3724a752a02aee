"""A seal's life: drawn, declared, rolled under, closed. The caller holds the campaign's lock."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from dice.chain import Chain, random_hex
from dice.format import derive, digest
from dice.models import Ledger, Seal
from rules_core.audience import Audience
from rules_core.dice import Roll, Secret, Terms, Throw


@dataclass(frozen=True)
class Mix:
    """A seal that the player's browser saw, and the nonce that it then drew."""

    seal: Seal
    nonce: str


def unused_seal(ledger: Ledger, holder: str, scope: str) -> Seal | None:
    return ledger.seals.filter(holder=holder, scope=scope, declared_at=None, closed=False).first()


def find_mix(ledger: Ledger, holder: str, scope: str, ref: str, nonce: str) -> Mix | None:
    """The mix that a browser sent, if its seal is the holder's unused one and its nonce is whole."""
    seal = unused_seal(ledger, holder, scope)
    if seal is None or seal.ref != ref or not re.fullmatch("[0-9a-f]{64}", nonce):
        return None
    return Mix(seal, nonce)


def seal_for(ledger: Ledger, holder: str, scope: str) -> Seal:
    """The holder's unused seal. Asking again gives the same one until it is used, so nobody can shop for one."""
    if seal := unused_seal(ledger, holder, scope):
        return seal
    with Chain(ledger) as chain:
        seal = _draw(chain, holder, scope)
    seal.save()
    return seal


def seals_for(ledger: Ledger, holder: str, scope: str, count: int) -> list[Seal]:
    """Unused seals for something that needs several. The first is the one that `seal_for` gives."""
    return [seal_for(ledger, holder, _nth_scope(scope, place)) for place in range(count)]


def find_mixes(ledger: Ledger, holder: str, scope: str, sent: Sequence[tuple[str, str]]) -> list[Mix] | None:
    """The mixes for what `seals_for` gave, from each seal's id and nonce. None if `find_mix` fails for any."""
    found = [find_mix(ledger, holder, _nth_scope(scope, place), *pair) for place, pair in enumerate(sent)]
    return None if None in found else [mix for mix in found if mix]


def _nth_scope(scope: str, place: int) -> str:
    return f"{scope}:{place}" if place else scope


def declare(
    ledger: Ledger, mix: Mix | None, *, holder: str, scope: str, roller: str, audience: Audience, terms: Terms
) -> Seal:
    """Binds what was declared. It must be committed before any die is derived from it."""
    with Chain(ledger) as chain:
        seal = mix.seal if mix else _draw(chain, holder, scope)
        _bind(chain, seal, mix.nonce if mix else None, terms)
    seal.scope, seal.roller, seal.audience = scope, roller, str(audience)
    seal.save()
    return seal


def declare_for_server(ledger: Ledger, terms: Mapping[str, Terms], *, scope: str, audience: Audience) -> None:
    """Like `declare` with no mix and no holder, for each roller in `terms`."""
    drawn = []
    with Chain(ledger) as chain:
        for roller, its_terms in terms.items():
            seal = _draw(chain, "", scope)
            _bind(chain, seal, None, its_terms)
            seal.roller, seal.audience = roller, str(audience)
            drawn.append(seal)
    Seal.objects.bulk_create(drawn)


def _bind(chain: Chain, seal: Seal, nonce: str | None, terms: Terms) -> None:
    record = chain.append("declare", terms, seal=seal.ref, nonce=nonce)
    seal.declared_at, seal.nonce = record.seq, nonce or ""


def roll(chain: Chain, seal: Seal, throw: Throw) -> Roll:
    """Rolls under a seal. The caller saves the seal, whose count of rolls this raises."""
    faces = derive(seal.seed, seal.ref, seal.nonce or None, seal.rolls, throw)
    terms = {
        **throw.terms,
        "actor": throw.roller,
        "purpose": throw.purpose,
        "count": throw.count,
        "sides": throw.sides,
        "explode": throw.explode,
        "faces": faces,
    }
    record = chain.append("roll", terms, seal=seal.ref, n=seal.rolls)
    seal.rolls += 1
    return Roll(faces, throw.sides, record.ref, mixed=bool(seal.nonce), secret=throw.secret)


def close(chain: Chain, seals: Iterable[Seal]) -> None:
    for seal in seals:
        # An imported seal may have no seed to show.
        seal.closed, seal.public = True, bool(seal.seed and seal.rolls) and Audience.parse(seal.audience).is_everyone
        chain.append("close", seal=seal.ref, public=seal.public)
        seal.save(update_fields=["rolls", "closed", "public"])


def open_seals(ledger: Ledger, scope: str) -> list[Seal]:
    """The open seals declared for a fight or a post, oldest declaration first."""
    declared = ledger.seals.filter(scope=scope, declared_at__isnull=False, closed=False)
    return list(declared.order_by("declared_at"))


def _draw(chain: Chain, holder: str, scope: str) -> Seal:
    seed = random_hex()
    record = chain.append("seal", seed_hash=digest("seed", seed))
    return Seal(ledger=chain.ledger, ref=record.ref, seed=seed, holder=holder, scope=scope)


@dataclass(frozen=True)
class OneSeal:
    """Dice that all fall under one seal."""

    chain: Chain
    seal: Seal
    veiled: frozenset[str] = frozenset()
    """Rollers whose numbers the audience may not know."""

    def roll(self, throw: Throw) -> Roll:
        if throw.roller in self.veiled:
            throw = replace(
                throw, terms={name: t if isinstance(t, Secret) else Secret(t) for name, t in throw.terms.items()}
            )
        return roll(self.chain, self.seal, throw)


def void(ledger: Ledger, rolls: Iterable[str]) -> None:
    """Sets aside those rolls, and any after them under their seals, which must be closed."""
    first: dict[str, int] = {}
    for record in ledger.records.filter(type="roll", ref__in=list(rolls)).order_by("-seq"):
        first[record.seal_ref] = json.loads(record.body)["n"]
    with Chain(ledger) as chain:
        for seal in ledger.seals.filter(ref__in=first).order_by("pk"):
            if seal.void_from is None or first[seal.ref] < seal.void_from:
                seal.void_from = first[seal.ref]
                chain.append("void", seal=seal.ref, n=seal.void_from)
                seal.save(update_fields=["void_from"])


def reveal(ledger: Ledger, scope: str) -> list[str]:
    """Makes public the closed seals of a fight or a post, and gives the ids of their rolls."""
    secret = list(
        ledger.seals.filter(scope=scope, closed=True, public=False, rolls__gt=0).exclude(seed="").order_by("pk")
    )
    with Chain(ledger) as chain:
        for seal in secret:
            chain.append("reveal", seal=seal.ref)
            seal.public = True
            seal.save(update_fields=["public"])
    return list(
        ledger.records.filter(type="roll", seal_ref__in=[seal.ref for seal in secret]).values_list("ref", flat=True)
    )
