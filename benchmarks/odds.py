"""How long the plan form's preview can take to work out a pool's odds."""

from itertools import product
from time import perf_counter

from benchmarks import Figures
from rules_l5r import odds
from rules_l5r.pool import MAX_DICE, Pool, Term


def preview(quick: bool) -> Figures:
    most = 2 if quick else MAX_DICE
    pools = [
        Pool((Term("pool", rolled, kept),), explodes, emphasis)
        for rolled in range(1, most + 1)
        for kept, explodes, emphasis in product(range(1, rolled + 1), (True, False), (True, False))
    ]
    # The work grows with the TN, so the highest that is worked out is the worst.
    slowest = max(_cold_seconds(pool, int(odds.mean(pool)) + odds.HOPELESS) for pool in pools)
    return {"odds_preview_ms": round(1000 * slowest, 1)}


def _cold_seconds(pool: Pool, tn: int) -> float:
    odds._mean.cache_clear()
    odds._at_most.cache_clear()
    start = perf_counter()
    odds.mean(pool)
    odds.chance(pool, tn)
    return perf_counter() - start
