"""Whisper blocks inside a post. Anything doubtful is refused, since a broken one would publish its secret."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.models import Character
from rules_core.forms import folded

_NAMES = "whisper|susurro|secreto|secret|private|privado"
_ANYTHING_LIKE_IT = re.compile(rf"[\[［]\s{{0,9}}[/\\]?\s{{0,9}}(?:{_NAMES})\b", re.IGNORECASE)
_TAG = re.compile(rf"\[(?:/(?:{_NAMES})|(?:{_NAMES}) ?=(?P<to>[^\]\[\n]{{0,600}}))\]", re.IGNORECASE)
_OTHER_TAG = re.compile(r"\[(/?)([^\W\d_]{1,12}) ?(?:[=:]([^\]\[\n]{1,600}))?\](?!\()")
_MAY_NAME_SOMEONE = (*_NAMES.split("|"), "quote", "spoiler", "url", "img", "ooc")
_THE_GM = ("gm", "dj", "dm", "director", "directora", "master", "narrador", "narrator")
MAX_WHISPERS = 50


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
    if len(stretches) > 2 * MAX_WHISPERS:
        raise ValidationError(_("A post can have at most %(most)d whispers.") % {"most": MAX_WHISPERS})
    return [stretch for stretch in (*stretches, Stretch(text[at:])) if stretch.text.strip()]


def _malformed() -> ValidationError:
    return ValidationError(_("A whisper is broken. Write each as [whisper=Name]…[/whisper], one after another."))


def refuse_lookalikes(text: str, party: Sequence[Character]) -> None:
    """Refuses a misspelt whisper tag, or another forum's, which would be published as text."""
    for closes, name, value in dict.fromkeys(_OTHER_TAG.findall(text)):
        if name.lower() in _MAY_NAME_SOMEONE or not (closes or value):
            continue
        names_someone = any(_named(each, party) or folded(each) in _THE_GM for each in _names(value))
        if names_someone or get_close_matches(name.lower(), _NAMES.split("|"), cutoff=0.8):
            message = _("“[%(tag)s” is not a whisper, and everyone would read it. Write [whisper=Name]…[/whisper].")
            raise ValidationError(message % {"tag": f"{closes}{name}"})


def _names(typed: str) -> list[str]:
    return [name for each in re.split("[,;]", typed) if (name := each.strip("\"' @"))] or [""]


def first_name(character: Character) -> str:
    return folded(character.name).partition(" ")[0]


def _named(name: str, party: Sequence[Character]) -> list[Character]:
    wanted = folded(name)
    return [c for c in party if folded(c.name) == wanted] or [c for c in party if first_name(c) == wanted]


def listeners(typed: str, party: Sequence[Character]) -> list[str]:
    """The ids of those whom a whisper names, by whole name or by a first name that only one character has."""
    found = []
    for name in _names(typed):
        matches = _named(name, party)
        if len(matches) != 1 and folded(name) not in _THE_GM:
            message = _("A whisper names “%(name)s”, which is not one character of this scene. They are: %(names)s.")
            raise ValidationError(message % {"name": name, "names": ", ".join(c.name for c in party)})
        found += [character.uid for character in matches[:1]]
    return found


def has_any(text: str) -> bool:
    """Whether a text has a whisper block, even a broken one."""
    return _ANYTHING_LIKE_IT.search(text) is not None


def is_only_whispers(text: str) -> bool:
    try:
        stretches = split(text)
    except ValidationError:
        # It will be refused, and mended by hand.
        return False
    return bool(stretches) and all(stretch.to is not None for stretch in stretches)


def with_ending(text: str, ending: str) -> str:
    """The text with something added at its end.

    In a post that is nothing but whispers, the ending goes inside each, as outside them everyone would see it.
    """
    if is_only_whispers(text):
        return _TAG.sub(lambda tag: f"\n\n{ending}" * (tag["to"] is None) + tag[0], text)
    return f"{text.rstrip()}\n\n{ending}".strip()
