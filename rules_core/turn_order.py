from collections import Counter
from collections.abc import Mapping


def must_roll_off(ranks: Mapping[str, tuple[int, ...]]) -> list[str]:
    """Who needs another die to be told apart. A rank is a score followed by its tiebreaks so far."""
    starting_with = Counter(rank[:length] for rank in ranks.values() for length in range(len(rank) + 1))
    return [who for who, rank in ranks.items() if starting_with[rank] > 1]
