"""Dice in the story: `[dice]1d20[/dice]`, `[dado=Oído]6k3[/dado]` or `[[6k3]]`. Nothing is rolled here."""

import re
from dataclasses import dataclass

from markdown_it.rules_inline import StateInline

from campaigns.writing.syntax.tag_names import DICE
from campaigns.writing.syntax.tokens import element, emit_within, reading_of
from rules_core import notation

_NAME = rf"\s?(?:{'|'.join(DICE)})[0-9]?"
_VALUE = r"(?:\s?(?P<sign>[=: ])(?P<value>[^\[\]\n\0\x01]{0,200}+))?"
# Roll20 puts labels in brackets, and a paste may put marks there.
_INSIDE = r"(?P<inside>(?:[^\[\]\0\x01]{1,1000}+|\[(?:/?[bius]|[^/\[\]\0\x01]{2,60})\]){0,20}+)"
_PAIR = re.compile(rf"\[{_NAME}{_VALUE}\]{_INSIDE}\[\s?/{_NAME}\s?\]", re.IGNORECASE)
_ANGLED = re.compile(rf"<{_NAME}>(?P<inside>[^\[\]\n\0\x01]{{0,100}}?)</{_NAME}>", re.IGNORECASE)
_LONE = re.compile(rf"\[(?P<closes>\s?/)?{_NAME}{_VALUE}\]", re.IGNORECASE)
_BRACKETS = re.compile(rf"\[\[(?:/r(?:oll)? )?{_INSIDE}\](?P<closed>\])?", re.IGNORECASE)
_MARK = re.compile(r"\[/?[bius]\]", re.IGNORECASE)
_BRACKETED_LABEL = re.compile(r"\[([^\[\]]*)\]")
_A_PLACE = re.compile(r"[^\W\d_]+ D[0-9]+")
_A_RESULT = re.compile(r"(?<![<>])=(?![<>])|→")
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
    if state.src[state.pos] not in "[<" or not reading_of(state).is_post:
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
    for pattern, read in ((_BRACKETS, _in_brackets), (_PAIR, _in_a_pair), (_ANGLED, _in_a_pair), (_LONE, _alone)):
        if (found := pattern.match(text, start, end)) and (tag := read(found)):
            return tag, found.end()
    return None


def _in_brackets(found: re.Match[str]) -> DiceTag | None:
    dice = _notation_in(found["inside"])
    # `[[Sala D12]]` is a place.
    if not _has_dice(dice) or _A_PLACE.fullmatch(dice):
        return None
    return DiceTag(dice) if found["closed"] else DiceTag(found[0], is_broken=True)


def _in_a_pair(found: re.Match[str]) -> DiceTag:
    label = _one_line(found.groupdict().get("value") or "").strip("\"'“”")
    dice = _notation_in(found["inside"])
    if _has_dice(label) and not _has_dice(dice):
        label, dice = "", f"{label} {dice}".strip()
    return DiceTag(dice or found[0], label, is_broken=not dice)


def _alone(found: re.Match[str]) -> DiceTag | None:
    value = _one_line(found["value"] or "")
    if _has_dice(value):
        # `[Dado que llueve, 2d6 de daño]` is prose, and `[Tirada: 1d20 = 17]` tells of a roll made elsewhere.
        is_prose = _A_RESULT.search(value) or (found["sign"] == " " and not _has_dice(value.split()[0]))
        return None if is_prose else DiceTag(value)
    # With no dice after it, `[dice]` is Spanish for "says".
    is_broken = found["closes"] or _has_dice(found.string[found.end() : found.end() + _LOOKING_AHEAD])
    return DiceTag(found[0], is_broken=True) if is_broken else None


def _notation_in(typed: str) -> str:
    """What is between a roll's tags, with any label in brackets moved to its end."""
    plain = _MARK.sub("", typed)
    return _one_line(" ".join([_BRACKETED_LABEL.sub("", plain).rstrip(), *_BRACKETED_LABEL.findall(plain)]))


def _has_dice(text: str) -> bool:
    # `3x1d20` repeats a roll.
    return bool(notation.DICE.search(notation.as_typed_plainly(text).replace("x", " ")))


def _one_line(text: str) -> str:
    return "; ".join(" ".join(line.split()) for line in text.split("\n") if line.strip())
