"""Several rolls typed together: `1d20 attack, 1d4 damage`, or `3#1d20` for the same one three times."""

import re
from collections.abc import Callable

from rules_core import notation
from rules_core.forms import Refusal
from rules_core.i18n import gettext as _
from rules_core.notation import Notation

MAX_ROLLS = 20

_REPEAT = re.compile(r"(?<!\S)([0-9]+)\s?[#x]\s?(?=[0-9]*d|[0-9]+[kg])", re.IGNORECASE)


def parse_rolls(
    text: str, adjust: Callable[[Notation], Notation] = lambda notation: notation
) -> tuple[Notation, ...] | Refusal:
    if len(text) > notation.MAX_LENGTH:
        return notation.too_long()
    rolls: list[Notation] = []
    for typed in _each_roll(notation.as_typed_plainly(text)):
        repeat = _REPEAT.search(typed)
        times = int(repeat[1]) if repeat else 1
        parsed = notation.parse(_REPEAT.sub("", typed, count=1) if times else "", adjust)
        if isinstance(parsed, Refusal):
            return parsed
        if len(rolls) + times > MAX_ROLLS:
            return too_many()
        rolls += [parsed] * times
    return tuple(rolls)


def too_many() -> Refusal:
    return Refusal("dice", _("That is more than %(most)d rolls.") % {"most": MAX_ROLLS})


def _each_roll(text: str) -> list[str]:
    """The text cut at each comma that has dice on both sides. Any other is part of a label."""
    rolls: list[str] = []
    for piece in re.split("[,;\n]", text.rstrip(",;. ")):
        if rolls and not (_has_dice(rolls[-1]) and _has_dice(piece)):
            rolls[-1] += f",{piece}"
        else:
            rolls.append(piece)
    return rolls


def _has_dice(text: str) -> bool:
    return bool(notation.DICE.search(text) or _REPEAT.search(text))
