"""Whisper blocks in a text that is still being written. `private_tags` finds their tags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from campaigns.models import Character
from campaigns.writing import lookalikes, private_tags
from campaigns.writing.names import Names
from campaigns.writing.private_tags import MAX_WHISPERS as MAX_WHISPERS
from campaigns.writing.syntax.tag_names import BOXES, DROPPED, MARKS, PARTS
from rules_core.forms import folded

_AROUND = "|".join(map(re.escape, (*MARKS, *BOXES, *PARTS, *DROPPED)))
_WRAPPERS = re.compile(rf"\[/?(?:{_AROUND})(?:=[^\[\]\n]{{0,200}})?\]|[*_~>#\s]", re.IGNORECASE)


@dataclass(frozen=True)
class Stretch:
    text: str
    to: str | None = None
    """The names as typed; None outside a whisper."""


def split(text: str, names: Names | None = None) -> list[Stretch]:
    stretches: list[Stretch] = []
    at, to = 0, None
    for tag in private_tags.whisper_tags(text, names or Names()):
        stretches.append(Stretch(text[at : tag.start], to))
        at, to = tag.end, tag.to
    return [stretch for stretch in (*stretches, Stretch(text[at:])) if stretch.text.strip()]


def refuse_lookalikes(text: str, party: Sequence[Character]) -> None:
    """Refuses a misspelt whisper tag, or another forum's, which would be published as text."""
    lookalikes.refuse_lookalikes(text, Names(party))


def first_name(character: Character) -> str:
    return folded(character.name).partition(" ")[0]


def listeners(typed: str, party: Sequence[Character]) -> list[str]:
    """The ids of those whom a whisper names."""
    return Names(party).listeners(typed)


def settled_in(text: str, parts: Sequence[dict[str, str]]) -> dict[str, str]:
    """The audience of each whisper in a stored post, by its names as typed."""
    whispered = [part for part in parts if part["audience"] != "*"]
    if all("to" in part for part in whispered):
        return {part["to"]: part["audience"] for part in whispered if part["to"]}
    # A post from before parts kept their names. It knew only these tags.
    own = "|".join(private_tags.OWN_NAMES)
    blocks = re.findall(rf"\[(?:{own}) ?=([^\]\[\n]*)\](.*?)\[/(?:{own})\]", text, re.IGNORECASE | re.DOTALL)
    typed = [to for to, words in blocks if words.strip()]
    return {to: part["audience"] for to, part in zip(typed, whispered, strict=False)}


def has_any(text: str, names: Names | None = None) -> bool:
    """Whether a text has a whisper block, even a broken one."""
    return private_tags.has_any(text, names or Names())


def looks_private(text: str) -> bool:
    """Whether a text has a whisper, or anything that a post would be refused for as too like one."""
    try:
        lookalikes.refuse_lookalikes(text, Names())
    except ValidationError:
        return True
    return has_any(text)


def is_only_whispers(text: str, names: Names | None = None) -> bool:
    """Whether it shows nothing to those outside its whispers. Marks around one are nothing."""
    try:
        stretches = split(text, names)
    except ValidationError:
        # It will be refused, and mended by hand.
        return False
    outside = "".join(stretch.text for stretch in stretches if stretch.to is None)
    return any(stretch.to is not None for stretch in stretches) and not _WRAPPERS.sub("", outside)


def with_ending(text: str, ending: str, names: Names | None = None) -> str:
    """The text with something added at its end.

    In a post that is nothing but whispers, the ending goes inside each, as outside them everyone would see it.
    """
    if not is_only_whispers(text, names):
        return f"{text.rstrip()}\n\n{ending}".lstrip("\n")
    for tag in reversed(private_tags.whisper_tags(text, names or Names())[1::2]):
        text = f"{text[: tag.start]}\n\n{ending}{text[tag.start :]}"
    return text
