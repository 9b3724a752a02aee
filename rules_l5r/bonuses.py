"""Bonuses as terms of a pool or a TN. A tick or a claim holds for the whole round."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast, get_args

from rules_core.growth.amounts import Amount
from rules_core.growth.kit import Applied, Kit, Occasion, Origin, as_term, total
from rules_core.growth.scope import CHECK
from rules_l5r.board import Combatant
from rules_l5r.plan import Plan
from rules_l5r.pool import Term
from rules_l5r.scope import SCOPE

RAISE = 5
FREE_RAISES = "free_raises"
_FREE = "free:"
"""The start of the `why` of a TN's term for free raises. The rest is as for any bonus: its origin and its name."""


def bonuses(me: Combatant, plan: Plan, to: str, using: Sequence[str] = ()) -> tuple[Term, ...]:
    """The bonuses to a roll, which is made with what is in hand unless told otherwise."""
    return as_terms(me.kit.applied(SCOPE, to, _occasion(me, plan, using)))


def skill_bonuses(me: Combatant, plan: Plan, *using: str) -> tuple[Term, ...]:
    """The bonuses to a roll in a fight that is no attack. Of those to checks, it gets any for its skill or trait."""
    specific = (replace(each, bonuses=tuple(b for b in each.bonuses if b.only_with)) for each in me.kit.features)
    return bonuses(replace(me, kit=Kit(tuple(specific), paid_for=me.kit.paid_for)), plan, CHECK, using)


def free_raises(me: Combatant, plan: Plan, using: Sequence[str]) -> tuple[Term, ...]:
    return as_free_raises(me.kit.applied(SCOPE, FREE_RAISES, _occasion(me, plan, using)))


def _occasion(me: Combatant, plan: Plan, using: Sequence[str]) -> Occasion:
    holding = [name for weapon in me.held or [me.main_weapon] for name in (weapon.name, weapon.skill)]
    stance = me.now.stance if me.now.declared else plan.stance
    return Occasion(tuple(using or holding), "" if me.is_out else stance, plan.invoke, plan.claim, me.stats.value)


def as_terms(applied: Iterable[Applied]) -> tuple[Term, ...]:
    return tuple(
        Term(f"{each.origin}:{each.name}", each.amount.rolled, each.amount.kept, each.amount.flat) for each in applied
    )


def as_free_raises(applied: Sequence[Applied]) -> tuple[Term, ...]:
    """Free raises as terms of a TN. Each takes 5 off it, whether it pays for a raise or is left over."""
    if total(applied) <= 0:
        return ()
    return tuple(Term(_FREE + term.why, flat=-RAISE * term.flat) for term in as_terms(applied))


def is_free_raise(term: Term) -> bool:
    return term.why.startswith(_FREE)


def count_of(free: Iterable[Term]) -> int:
    """How many free raises some terms of a TN stand for."""
    return -sum(term.flat for term in free if is_free_raise(term)) // RAISE


def applied_in(terms: Iterable[Term]) -> list[Applied]:
    """The bonuses among some terms."""
    found = []
    for term in terms:
        origin, _colon, name = term.why.removeprefix(_FREE).partition(":")
        if origin in get_args(Origin):
            found.append(Applied(name, Amount(term.flat, term.rolled, term.kept), cast(Origin, origin)))
    return found


def bound(name: str, terms: Iterable[Term]) -> dict[str, object]:
    """The ledger's term for the bonuses among some terms. With no bonus there is none."""
    applied = applied_in(terms)
    return {name: as_term(applied)} if applied else {}
