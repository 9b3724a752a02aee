"""Which dice tags of a post count: each new one outside quotations, and in an edit only those already rolled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from markdown_it.token import Token

from campaigns.writing import surroundings
from campaigns.writing.roll_slots import TypedRoll
from campaigns.writing.surroundings import Surroundings
from campaigns.writing.syntax.dice import DiceTag
from campaigns.writing.syntax.placing import Piece
from rules_core import roll_lists
from rules_core.audience import EVERYONE
from rules_core.forms import folded

_PUBLIC = str(EVERYONE)
_ASKS_FOR_SECRECY = re.compile(
    r"(?:(?:tirada|dado|roll|en) )?"
    r"(?:(?:ocult|secret|privad)[oa]s?|secret|private|hidden|blind|(?:(?:solo|only|para|for|al|el|the) )*(?:gm|d[jm]))"
    r"(?: roll| only)?"
)


@dataclass(frozen=True)
class _Placed:
    slot: Token
    block: str
    around: Surroundings

    @property
    def tag(self) -> DiceTag:
        tag: DiceTag = self.slot.meta["dice"]
        return tag


class Numbering:
    """Gives each dice tag of a post its place.

    For an edit, `rolled` has the post's rolls. A tag then gets a place only if it is one of them, unchanged.
    """

    def __init__(self, rolled: Sequence[TypedRoll] | None) -> None:
        self.new: list[TypedRoll] = []
        self._rolled = rolled
        self._edited: list[_Placed] = []
        self._count = 0

    def take(self, pieces: Sequence[Piece], audiences: Sequence[str]) -> None:
        """Takes the tags of one text. Raises `ValidationError` if one that would be rolled cannot be."""
        for placed in _tags_in(pieces, audiences):
            if self._rolled is None:
                self._add(placed)
            else:
                self._edited.append(placed)

    def _add(self, placed: _Placed) -> None:
        tag = placed.tag
        if tag.is_broken:
            raise ValidationError(_("A dice tag is broken. Write each as [dice=Label]1d20+2[/dice], or as [[1d20+2]]."))
        roll = TypedRoll(len(self.new), tag.dice, tag.label, placed.block)
        notations = roll.notations()
        if placed.block == _PUBLIC:
            _refuse_secret_labels([notation.label for notation in notations])
        self._count += len(notations)
        if self._count > roll_lists.MAX_ROLLS:
            raise ValidationError(roll_lists.too_many().message)
        self.new.append(roll)
        placed.slot.attrs["data-place"] = str(roll.place)

    def match_earlier_rolls(self) -> list[TypedRoll]:
        """Gives each roll of an edited post to the equal tag among the likest words. Returns those left with none."""
        unclaimed = list(self._rolled or ())
        pairs = [
            (roll, placed)
            for roll in unclaimed
            for placed in self._edited
            if (str(roll), roll.block) == (str(placed.tag), placed.block)
        ]
        for roll, placed in sorted(pairs, key=lambda pair: -pair[0].around.likeness(pair[1].around)):
            if roll in unclaimed and "data-place" not in placed.slot.attrs:
                placed.slot.attrs["data-place"] = str(roll.place)
                unclaimed.remove(roll)
        return unclaimed


def _tags_in(pieces: Sequence[Piece], audiences: Sequence[str]) -> list[_Placed]:
    """The dice tags outside quotations."""
    tags: list[Piece] = []
    stretches: list[list[str]] = [[]]
    for piece in pieces:
        if piece.marks and "dice" in piece.marks[-1].meta:
            tags.append(piece)
            stretches.append([])
        else:
            stretches[-1].append(piece.token.content)
    around_each = surroundings.between([" ".join(stretch) for stretch in stretches]) if tags else []
    return [
        _Placed(piece.marks[-1], _PUBLIC if piece.whisper is None else audiences[piece.whisper], around)
        for piece, around in zip(tags, around_each, strict=True)
        if not piece.is_quoted
    ]


def _refuse_secret_labels(labels: Sequence[str]) -> None:
    """Other forums hide a roll with a word, as in `[tirada oculta]`. Once rolled here, it could not be taken back."""
    for part in re.split(r"[=:·()]", ":".join(labels)):
        if _ASKS_FOR_SECRECY.fullmatch(folded(part)):
            message = _("“%(word)s” does not hide a roll. Put it in a whisper, as in [whisper=gm][[1d20]][/whisper].")
            raise ValidationError(message % {"word": part.strip()})
