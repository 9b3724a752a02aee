"""The stretches of a scene that a reader has passed without being shown them."""

from collections.abc import Iterable

from django.db.models import Q

Gaps = list[list[int]]
"""The first and last number of each stretch, in order."""

_LONGEST_LISTED = 20


def after_showing(read_to: int, gaps: Gaps, shown: Iterable[int], withheld: Iterable[int] = ()) -> tuple[int, Gaps]:
    """A bookmark's `read_to` and `gaps` after a page with these numbers. The withheld were reached, but not shown."""
    numbers = sorted(shown)
    furthest = max([read_to, *numbers, *withheld])
    left: Gaps = []
    for first, last in [*gaps, [read_to + 1, furthest]]:
        start = first
        for number in numbers:
            if first <= number <= last:
                left.append([start, number - 1])
                start = number + 1
        left.append([start, last])
    return furthest, [[first, last] for first, last in left if first <= last]


def in_gaps(gaps: Gaps) -> Q:
    """The filter for entries in any of the gaps.

    Each whisper to someone else leaves a short one. Those go in one list, since SQLite takes at most 1,000 terms.
    """
    listed: list[int] = []
    ranges = Q()
    for first, last in gaps:
        if last - first < _LONGEST_LISTED:
            listed += range(first, last + 1)
        else:
            ranges |= Q(number__range=(first, last))
    return Q(number__in=listed) | ranges
