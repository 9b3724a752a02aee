"""Joining two edits of one text, line by line."""

from difflib import SequenceMatcher
from typing import NamedTuple

MAX_LINES = 1000
"""Comparing takes quadratic time at worst, and is done under the campaign's lock."""


class _Change(NamedTuple):
    """The lines that replace those of the original from `start` up to `end`."""

    start: int
    end: int
    lines: tuple[str, ...]


def merged(original: str, theirs: str, mine: str) -> str | None:
    """A text with both edits. None if they change the same line in different ways, or a text is too long.

    Where both add lines at one place, as at the end of a diary, theirs come first.
    """
    if any(text.count("\n") >= MAX_LINES for text in (original, theirs, mine)):
        return None
    lines = original.split("\n")
    changes = dict.fromkeys([*_changes(lines, theirs), *_changes(lines, mine)])
    result: list[str] = []
    at = 0
    for change in sorted(changes, key=lambda each: (each.start, each.end)):
        if change.start < at:
            return None
        result += [*lines[at : change.start], *change.lines]
        at = change.end
    return "\n".join([*result, *lines[at:]])


def _changes(lines: list[str], edited: str) -> list[_Change]:
    new = edited.split("\n")
    steps = SequenceMatcher(None, lines, new).get_opcodes()
    return [_Change(start, end, tuple(new[first:last])) for kind, start, end, first, last in steps if kind != "equal"]
