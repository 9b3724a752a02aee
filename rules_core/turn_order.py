from collections.abc import Mapping


def must_roll_off(ranks: Mapping[str, tuple[int, ...]]) -> list[str]:
    """Who needs another die to be told apart. A rank is a score followed by its tiebreaks so far."""
    return [
        who
        for who, rank in ranks.items()
        if any(other != who and theirs[: len(rank)] == rank for other, theirs in ranks.items())
    ]
