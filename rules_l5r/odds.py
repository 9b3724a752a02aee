"""Exact odds of a pool, with no limit on explosions.

icepool takes most of a second over 10k10, too long for a live form, so it serves as the tests' oracle.
"""

from functools import lru_cache
from itertools import accumulate
from math import comb

from rules_l5r.pool import Pool

HOPELESS = 140
"""The distance over the mean at which a chance is under one in a billion, and slow to work out."""
_NEGLIGIBLE = 170
"""The total that a die passes with a chance under 1e-16, which a float cannot hold beside 1."""


def mean(pool: Pool) -> float:
    rolled, kept, added = pool.dice
    return _mean(rolled, kept, pool.explodes, pool.emphasis) + added


def chance(pool: Pool, tn: int) -> float:
    """The chance of a total at or above the TN, keeping the highest dice."""
    rolled, kept, added = pool.dice
    needed = tn - added
    if tn > mean(pool) + HOPELESS:
        return 0.0
    if needed <= kept:
        return 1.0
    # Rounded up, so that a form's neighbouring TNs share one table.
    below = _at_most(rolled, kept, pool.explodes, pool.emphasis, needed + -needed % 25)
    return max(0.0, 1 - below[needed - 1])


def _die(size: int, explodes: bool, emphasis: bool) -> list[float]:
    """The chance of each total of one die, from 0."""
    if explodes:
        plain = [0.1 ** (total // 10 + 1) if total % 10 else 0.0 for total in range(size)]
    else:
        plain = [0.1 * (1 <= total <= 10) for total in range(size)]
    return [p * (0.1 + (total != 1)) for total, p in enumerate(plain)] if emphasis else plain


@lru_cache(maxsize=512)
def _mean(rolled: int, kept: int, explodes: bool, emphasis: bool) -> float:
    """A pool's mean: for each threshold, how many of the kept dice are expected to pass it."""
    return sum(
        min(passing, kept) * comb(rolled, passing) * (1 - under) ** passing * under ** (rolled - passing)
        for under in accumulate(_die(_NEGLIGIBLE, explodes, emphasis))
        for passing in range(1, rolled + 1)
    )


@lru_cache(maxsize=512)
def _at_most(rolled: int, kept: int, explodes: bool, emphasis: bool, limit: int) -> list[float]:
    """The chance of each total under `limit` or less, split by the lowest kept die and how many beat it."""
    die = _die(limit + 11, explodes, emphasis)
    totals = [0.0] * limit
    for lowest in range(1, (limit - 1) // kept + 1):
        equal, under = die[lowest], sum(die[:lowest])
        if not equal:
            continue
        base = kept * lowest
        excess = [1.0] + [0.0] * (limit - base - 1)
        for above in range(kept):
            rest = rolled - above
            ties = sum(comb(rest, n) * equal**n * under ** (rest - n) for n in range(kept - above, rest + 1))
            weight = comb(rolled, above) * ties
            totals[base:] = [total + weight * p for total, p in zip(totals[base:], excess, strict=True)]
            excess = _add_die(excess, die[lowest + 1 : lowest + 11], explodes)
    return list(accumulate(totals))


def _add_die(excess: list[float], next_ten: list[float], explodes: bool) -> list[float]:
    """Adds a die that beats the lowest by 1 to 10. Each further ten is a tenth as likely."""
    added = [0.0] * len(excess)
    for by, p in enumerate(next_ten, start=1):
        added[by:] = [so_far + p * q for so_far, q in zip(added[by:], excess, strict=False)]
    if explodes:
        for total in range(10, len(added)):
            added[total] += added[total - 10] / 10
    return added
