"""The places in a post's HTML where its dice are shown. A slot with no `data-place` is never rolled."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext as _
from markdown_it.token import Token

from campaigns.writing.syntax.dice import DiceTag
from rules_core import roll_lists
from rules_core.forms import Refusal
from rules_core.notation import Notation

_SLOT = re.compile(r'<span class="roll( removed)?"(?: data-place="([0-9]{1,4})")?>([^<]*)</span>')


@dataclass(frozen=True)
class TypedRoll:
    """A dice tag that counts: it is rolled when its post is sent."""

    place: int
    dice: str
    label: str
    block: str
    """The audience of the whisper that it is in, or everyone."""

    def __str__(self) -> str:
        return str(DiceTag(self.dice, self.label))

    def notations(self, adjust: Callable[[Notation], Notation] = lambda notation: notation) -> list[Notation]:
        """Raises `ValidationError` if it is not dice."""
        rolls = roll_lists.parse_rolls(self.dice, adjust)
        if isinstance(rolls, Refusal):
            raise ValidationError(rolls.message)
        return [replace(roll, label=" · ".join(filter(None, (self.label, roll.label)))) for roll in rolls]


@dataclass(frozen=True)
class Slot:
    typed: str
    place: int | None
    was_removed: bool
    """Whether an edit took its tag out of the text."""


class Numbering:
    """Gives each dice tag of a post its place.

    For an edit, `rolled` has the post's rolls. A tag then gets a place only if it is one of them, unchanged.
    """

    def __init__(self, rolled: Sequence[TypedRoll] | None) -> None:
        self.new: list[TypedRoll] = []
        self.unclaimed = list(rolled or ())
        self._is_edit = rolled is not None
        self._count = 0

    def number(self, slot: Token, block: str) -> None:
        """Raises `ValidationError` if a tag that would be rolled cannot be."""
        tag: DiceTag = slot.meta["dice"]
        roll = self._claim(tag, block) if self._is_edit else self._add(tag, block)
        if roll:
            slot.attrs["data-place"] = str(roll.place)

    def _claim(self, tag: DiceTag, block: str) -> TypedRoll | None:
        same = next((roll for roll in self.unclaimed if (str(roll), roll.block) == (str(tag), block)), None)
        if same:
            self.unclaimed.remove(same)
        return same

    def _add(self, tag: DiceTag, block: str) -> TypedRoll:
        if tag.is_broken:
            raise ValidationError(_("A dice tag is broken. Write each as [dice=Label]1d20+2[/dice], or as [[1d20+2]]."))
        roll = TypedRoll(len(self.new), tag.dice, tag.label, block)
        self._count += len(roll.notations())
        if self._count > roll_lists.MAX_ROLLS:
            raise ValidationError(roll_lists.too_many().message)
        self.new.append(roll)
        return roll


def removed_slot(roll: TypedRoll) -> str:
    """The HTML that keeps a roll in sight once its tag is gone."""
    return format_html('<p><span class="roll removed" data-place="{}">{}</span></p>', roll.place, str(roll))


def has_slots(rendered: str) -> bool:
    return '<span class="roll' in rendered


def around_slots(rendered: str) -> Iterator[str | Slot]:
    """Some HTML, cut at each slot."""
    at = 0
    for found in _SLOT.finditer(rendered):
        yield rendered[at : found.start()]
        yield Slot(html.unescape(found[3]), int(found[2]) if found[2] else None, bool(found[1]))
        at = found.end()
    yield rendered[at:]
