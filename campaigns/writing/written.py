"""Typed text, made ready to store: a part for each set of readers, and the dice that it asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.models import Character, Scene
from campaigns.writing import lookalikes, markup
from campaigns.writing.names import Names
from campaigns.writing.numbering import Numbering
from campaigns.writing.roll_slots import TypedRoll, removed_slot
from campaigns.writing.syntax.nesting import nested, outside_whispers
from campaigns.writing.syntax.parser import Parsed, parse
from campaigns.writing.syntax.placing import is_blank
from campaigns.writing.syntax.stored import as_html
from rules_core.audience import EVERYONE, Audience

_PUBLIC = str(EVERYONE)


@dataclass(frozen=True)
class Written:
    """A post's text in every form that is stored."""

    text: str = ""
    html: str = ""
    """The HTML of what is outside whisper blocks."""
    parts: list[dict[str, str]] = field(default_factory=list)
    notes: str = ""
    notes_html: str = ""
    rolls: Sequence[TypedRoll] = ()
    """The dice that sending it rolls. An edit has none."""

    @property
    def listeners(self) -> set[str]:
        """Everyone that a whisper block is for."""
        return {who for part in self.parts for who in part["audience"].split()} - EVERYONE.ids

    @property
    def blocks_with_dice(self) -> list[str]:
        """The audience of each block that has rolls, in order. Each takes a seal, as a seed opens all its rolls."""
        return list(dict.fromkeys(roll.block for roll in self.rolls))

    @property
    def fields(self) -> dict[str, Any]:
        """What goes into an `Entry`."""
        return {name: value for name, value in vars(self).items() if name != "rolls"}


def prepare(
    text: str,
    notes: str,
    party: Sequence[Character],
    speaker: Sequence[str],
    settled: Mapping[str, str] | None = None,
    *,
    scene: Scene | None = None,
    rolled: Sequence[TypedRoll] | None = None,
) -> Written:
    """Typed text and notes, rendered for storing. Raises `ValidationError`, keyed by the field at fault.

    For an edit, `settled` has the audiences of the post's whispers by their names as typed, and `rolled` its rolls.
    """
    names, numbering = Names(party, scene, settled), Numbering(rolled)
    box = "text"
    try:
        story = _parse(text, names)
        audiences = [_audience(to, names, speaker) for to in story.whispers]
        _refuse_empty_whispers(story)
        numbering.take(story.pieces, audiences)
        box = "notes"
        aside = _parse(notes, names)
        if aside.whispers:
            raise ValidationError(_("Whispers go in the story, not in the notes."))
        numbering.take(aside.pieces, [])
    except ValidationError as error:
        raise ValidationError({box: error.messages}) from None

    removed = numbering.match_earlier_rolls()
    html = as_html(nested(outside_whispers(story.pieces)))
    parts = _parts(story, audiences) if story.whispers else [{"audience": _PUBLIC, "html": html}]
    parts += [{"audience": roll.block, "html": removed_slot(roll), "to": ""} for roll in removed]
    html += "".join(removed_slot(roll) for roll in removed if roll.block == _PUBLIC)
    has_whispers = any(part["audience"] != _PUBLIC for part in parts)
    return Written(text, html, parts if has_whispers else [], notes, as_html(nested(aside.pieces)), numbering.new)


def _parse(text: str, names: Names) -> Parsed:
    if not text:
        return Parsed([], [])
    markup.limit_size(text)
    lookalikes.refuse_lookalikes(text, names)
    return parse(text, names)


def _audience(to: str, names: Names, speaker: Sequence[str]) -> str:
    return names.settled.get(to) or str(Audience.of([*names.listeners(to), *speaker]))


def _refuse_empty_whispers(story: Parsed) -> None:
    """The toolbar inserts both tags, and a tap at the end of the box leaves the secret after them."""
    filled = {piece.whisper for piece in story.pieces if piece.whisper is not None and not is_blank(piece.token)}
    if len(filled) < len(story.whispers):
        raise ValidationError(_("A whisper is empty. Put its text between its two tags, or take them out."))


def _parts(story: Parsed, audiences: Sequence[str]) -> list[dict[str, str]]:
    parts = []
    for whisper, pieces in groupby(story.pieces, lambda piece: piece.whisper):
        html = as_html(nested(pieces))
        if html and whisper is None:
            parts.append({"audience": _PUBLIC, "html": html})
        elif html and whisper is not None:
            parts.append({"audience": audiences[whisper], "html": html, "to": story.whispers[whisper]})
    return parts
