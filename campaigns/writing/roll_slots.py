"""The places in a post's HTML where its dice are shown. A slot with no `data-place` is never rolled."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from django.core.exceptions import ValidationError
from django.utils.html import format_html, strip_tags

from campaigns.writing import surroundings
from campaigns.writing.surroundings import Surroundings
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
    around: Surroundings = field(default=Surroundings(), compare=False)
    """Known only for an edit."""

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


def surroundings_in(rendered: str) -> dict[int, Surroundings]:
    """The words around each roll that is still in its text, by its place."""
    cut = list(around_slots(rendered))
    slots = [each for each in cut if isinstance(each, Slot)]
    stretches = [html.unescape(strip_tags(each.replace("<", " <"))) for each in cut if isinstance(each, str)]
    return {
        slot.place: around
        for slot, around in zip(slots, surroundings.between(stretches), strict=True)
        if slot.place is not None and not slot.was_removed
    }
