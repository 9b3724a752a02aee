"""Dice in the story: `[dice]1d20[/dice]`, `[dado=Oído]6k3[/dado]` or `[[6k3]]`. Nothing is rolled here."""

import re
from dataclasses import dataclass

from markdown_it.rules_inline import StateInline

from campaigns.writing.syntax.tag_names import DICE
from campaigns.writing.syntax.tokens import element, emit_within, reading_of
from rules_core import notation

_NAME = "|".join(DICE)
_VALUE = r"(?:\s?[=: ](?P<value>[^\[\]\n\0\x01]{0,200}+))?"
_PAIR = re.compile(rf"\[(?:{_NAME}){_VALUE}\](?P<inside>[^\[\]\0\x01]{{0,1000}}+)\[/(?:{_NAME})\]", re.IGNORECASE)
_LONE = re.compile(rf"\[(?P<closes>/)?(?:{_NAME}){_VALUE}\]", re.IGNORECASE)
_BRACKETS = re.compile(r"\[\[(?:/r(?:oll)? )?([^\[\]\n\0\x01]{1,1000}+)\]\]", re.IGNORECASE)
_LOOKING_AHEAD = 20


@dataclass(frozen=True)
class DiceTag:
    dice: str
    """The notation as typed, which may be wrong."""
    label: str = ""
    is_broken: bool = False
    """Whether it lacks one of its two tags. `dice` is then the tag that it has."""

    def __str__(self) -> str:
        return f"{self.label}: {self.dice}" if self.label else self.dice


def dice_tag(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "[" or not reading_of(state).is_post:
        return False
    found = _read(state.src, state.pos, state.posMax)
    if found is None:
        return False
    tag, state.pos = found
    slot = element("span", "roll")
    slot.meta["dice"] = tag
    emit_within(state, slot, str(tag))
    return True


def _read(text: str, start: int, end: int) -> tuple[DiceTag, int] | None:
    """The tag at a place, and where it ends."""
    if (found := _BRACKETS.match(text, start, end)) and _has_dice(found[1]):
        return DiceTag(_one_line(found[1])), found.end()
    if found := _PAIR.match(text, start, end):
        label, dice = _one_line(found["value"] or "").strip("\"'“”"), _one_line(found["inside"])
        if _has_dice(label) and not _has_dice(dice):
            label, dice = dice, label
        return DiceTag(dice or found[0], label, is_broken=not dice), found.end()
    found = _LONE.match(text, start, end)
    if found is None:
        return None
    if _has_dice(found["value"] or ""):
        return DiceTag(_one_line(found["value"])), found.end()
    # With no dice after it, `[dice]` is Spanish for "says".
    if found["closes"] or _has_dice(text[found.end() : found.end() + _LOOKING_AHEAD]):
        return DiceTag(found[0], is_broken=True), found.end()
    return None


def _has_dice(text: str) -> bool:
    # `3x1d20` repeats a roll.
    return bool(notation.DICE.search(notation.as_typed_plainly(text).replace("x", " ")))


def _one_line(text: str) -> str:
    return "; ".join(" ".join(line.split()) for line in text.split("\n") if line.strip())
