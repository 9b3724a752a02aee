"""Roll and keep: tens explode, an emphasis rerolls ones, and no more than ten dice are thrown."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules_core.dice import Roll, kept_dice
from rules_core.notation import Notation
from rules_core.versions import Versioned

MAX_DICE = 10
PER_EXTRA_DIE = 2

Thrower = Callable[[int, int | None, dict[str, object]], Roll]
"""A function that throws so many d10 that explode on the given face, and binds the given terms."""


@dataclass(frozen=True)
class Term(Versioned):
    """One named part of a pool, or of a TN."""

    why: str
    rolled: int = 0
    kept: int = 0
    flat: int = 0


def flat(terms: tuple[Term, ...]) -> int:
    return sum(term.flat for term in terms)


def ten_dice(rolled: int, kept: int) -> tuple[int, int, int]:
    """The dice rolled and kept, and the flat bonus for those beyond 10k10."""
    spare = max(0, rolled - MAX_DICE)
    promoted = min(spare // 2, max(0, MAX_DICE - kept))
    kept, spare = kept + promoted, spare - 2 * promoted
    bonus = PER_EXTRA_DIE * (spare + kept - MAX_DICE) if min(rolled, kept) >= MAX_DICE else 0
    rolled = min(max(rolled, 1), MAX_DICE)
    return rolled, min(max(kept, 1), rolled), bonus


@dataclass(frozen=True)
class Pool(Versioned):
    terms: tuple[Term, ...]
    explodes: bool = True
    emphasis: bool = False
    keep_low: bool = False

    def plus(self, *terms: Term) -> "Pool":
        return replace(self, terms=(*self.terms, *(term for term in terms if term != Term(term.why))))

    @property
    def dice(self) -> tuple[int, int, int]:
        """What is really thrown: dice rolled, dice kept, and everything added."""
        rolled, kept, bonus = ten_dice(sum(t.rolled for t in self.terms), sum(t.kept for t in self.terms))
        return rolled, kept, bonus + flat(self.terms)


@dataclass(frozen=True)
class Rolled(Versioned):
    pool: Pool
    roll: Roll
    reroll: Roll | None
    kept: tuple[int, ...]
    """The positions of the kept dice, among the roll's followed by the reroll's."""
    total: int


def roll_pool(pool: Pool, throw: Thrower) -> Rolled:
    count, keep, added = pool.dice
    explode = 10 if pool.explodes else None
    terms: dict[str, object] = {"keep": keep, "lowest": pool.keep_low, "modifier": added}
    roll = throw(count, explode, terms)
    ones = [die for die, total in enumerate(roll.totals) if total == 1] if pool.emphasis else []
    reroll = throw(len(ones), explode, terms | {"reroll": True}) if ones else None
    totals = roll.totals + (reroll.totals if reroll else ())
    standing = [die for die in range(len(totals)) if die not in ones]
    kept = tuple(standing[at] for at in kept_dice(tuple(totals[die] for die in standing), keep, pool.keep_low))
    return Rolled(pool, roll, reroll, kept, sum(totals[die] for die in kept) + added)


def limit_free_roll(notation: Notation) -> Notation:
    groups, modifier = [], notation.modifier
    for group in notation.groups:
        if group.sides == 10 and group.explodes:
            count, keep, bonus = ten_dice(group.count, group.keep)
            group, modifier = replace(group, count=count, keep=keep), modifier + group.sign * bonus
        groups.append(group)
    return Notation(tuple(groups), modifier)
