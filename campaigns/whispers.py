"""Whisper blocks inside a post. Anything doubtful is refused, since a broken one would publish its secret."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.models import Character
from rules_core.forms import folded

_NAMES = "whisper|susurro|secreto?|private|privado"
_ANYTHING_LIKE_IT = re.compile(rf"[\[［]\s{{0,9}}[/\\]?\s{{0,9}}(?:{_NAMES})\b", re.IGNORECASE)
_TAG = re.compile(rf"\[(?:/(?:{_NAMES})|(?:{_NAMES}) ?=(?P<to>[^\]\[\n]{{0,600}}))\]", re.IGNORECASE)
_THE_GM = ("gm", "dj", "director", "directora", "master", "narrador", "narrator")
MOST_BLOCKS = 50


@dataclass(frozen=True)
class Stretch:
    text: str
    to: str | None = None
    """The names as typed; None outside a whisper."""


def split(text: str) -> list[Stretch]:
    stretches: list[Stretch] = []
    at, to = 0, None
    for near in _ANYTHING_LIKE_IT.finditer(text):
        tag = _TAG.match(text, near.start())
        if tag is None or (tag["to"] is None) == (to is None):
            raise _malformed()
        stretches.append(Stretch(text[at : tag.start()], to))
        at, to = tag.end(), tag["to"]
    if to is not None:
        raise _malformed()
    if len(stretches) > 2 * MOST_BLOCKS:
        raise ValidationError(_("A post can have at most %(most)d whispers.") % {"most": MOST_BLOCKS})
    return [stretch for stretch in (*stretches, Stretch(text[at:])) if stretch.text.strip()]


def _malformed() -> ValidationError:
    return ValidationError(_("A whisper is broken. Write each as [whisper=Name]…[/whisper], one after another."))


def listeners(typed: str, party: Sequence[Character]) -> list[str]:
    """By whole name, or by a first name that only one character has."""
    found = []
    for name in (name.strip("\"' @") for name in re.split("[,;]", typed)):
        matches = [c for c in party if folded(c.name) == folded(name)] or [
            c for c in party if folded(c.name).split()[:1] == [folded(name)]
        ]
        if len(matches) != 1 and folded(name) not in _THE_GM:
            message = _("A whisper names “%(name)s”, which is not one character of this scene. They are: %(names)s.")
            raise ValidationError(message % {"name": name, "names": ", ".join(c.name for c in party)})
        found += [character.uid for character in matches[:1]]
    return found


def open_text(text: str) -> str:
    """A stored post without its whispers, for quoting."""
    return "\n\n".join(stretch.text.strip() for stretch in split(text) if stretch.to is None)
