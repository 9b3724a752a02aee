"""The wound track: Earth × 5 for the first rank, and Earth × 2 for each of the other seven."""

from typing import Literal

from rules_l5r.pool import Term
from rules_l5r.sheet import Stats

Rank = Literal["healthy", "nicked", "grazed", "hurt", "injured", "crippled", "down", "out"]
PENALTIES: dict[Rank, int] = {
    "healthy": 0,
    "nicked": -3,
    "grazed": -5,
    "hurt": -10,
    "injured": -15,
    "crippled": -20,
    "down": -40,
    "out": -40,
}
RANKS = tuple(PENALTIES)


def track(stats: Stats) -> dict[Rank, int]:
    """The most wounds that each rank holds."""
    earth = stats.value("earth")
    return {rank: earth * (5 + 2 * at) for at, rank in enumerate(RANKS)}


def is_fatal(stats: Stats, wounds: int) -> bool:
    return wounds > track(stats)["out"]


def wound_rank(stats: Stats, wounds: int) -> Rank:
    rank: Rank = next((rank for rank, most in track(stats).items() if wounds <= most), "out")
    return "crippled" if stats.head_only and rank in ("down", "out") else rank


def wound_penalty(stats: Stats, wounds: int) -> Term:
    """The penalty for wounds. It comes off physical rolls, and never off damage or initiative."""
    return Term("wounds", flat=0 if stats.ignores_wounds else PENALTIES[wound_rank(stats, wounds)])
