"""The words around a dice tag. After an edit they tell two equal tags apart, so a result stays with its action."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

_WORDS_EACH_SIDE = 8


@dataclass(frozen=True)
class Surroundings:
    before: tuple[str, ...] = ()
    """The nearest word first, as in `after`."""
    after: tuple[str, ...] = ()

    def likeness(self, other: "Surroundings") -> float:
        return _likeness(self.before, other.before) + _likeness(self.after, other.after)


def _likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """Each word that both have counts, and counts more the nearer it is to both tags."""
    return sum(1 / (1 + distance + other.index(word)) for distance, word in enumerate(one) if word in other)


def between(stretches: Sequence[str]) -> list[Surroundings]:
    """The surroundings of each tag, given the text before the first, between each two and after the last."""
    words = [re.findall(r"\w+", stretch.casefold()) for stretch in stretches]
    return [
        Surroundings(tuple(reversed(before[-_WORDS_EACH_SIDE:])), tuple(after[:_WORDS_EACH_SIDE]))
        for before, after in pairwise(words)
    ]
