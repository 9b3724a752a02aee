"""Keeping a mail short enough to be shown whole. Gmail is reported to clip one at 102 kB."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from django.core.mail import EmailMultiAlternatives

MAX_BYTES = 88_000
"""It leaves room under 90 kB for the headers that servers add."""

Limits = Mapping[str, int]


def _fits(message: EmailMultiAlternatives) -> bool:
    raw: bytes = message.message().as_bytes(linesep="\r\n")
    # SMTP doubles a dot at the start of a line.
    return len(raw) + raw.count(b"\n.") <= MAX_BYTES


def fit(
    write: Callable[[Limits], EmailMultiAlternatives], choices: Mapping[str, Sequence[int]]
) -> tuple[EmailMultiAlternatives, Limits]:
    """A mail written under the loosest limits with which it fits, and those limits.

    Each limit has its choices, loosest first. It is tightened only if those before it are at their tightest.
    """
    limits = {name: values[0] for name, values in choices.items()}
    whole = write(limits)
    if _fits(whole):
        return whole, limits

    def fits_with(name: str, value: int) -> bool:
        return _fits(write(limits | {name: value}))

    for name, values in choices.items():
        if fits_with(name, values[-1]):
            limits[name] = values[bisect_left(values, True, hi=len(values) - 1, key=partial(fits_with, name))]
            break
        limits[name] = values[-1]
    return write(limits), limits


def down_from(most: int, least: int = 0) -> range:
    return range(max(most, least), least - 1, -1)
