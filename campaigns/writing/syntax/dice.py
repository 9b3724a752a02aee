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
_INSIDE = r"(?P<inside>(?>(?:[^\[\]\0\x01]{1,1000}+|\[(?:/?[bius]|[^/\[\]\0\x01]{2,60})\]){0,20}))"
_PAIR = re.compile(rf"\[{_NAME}{_VALUE}\]{_INSIDE}\[\s?/{_NAME}\s?\]", re.IGNORECASE)
_IN_OTHER_BRACKETS = re.compile(
    rf"[<{{]{_NAME}(?:=(?P<value>[^<>{{}}\n\0\x01]{{0,100}}+))?[>}}]"
    rf"(?P<inside>[^\[\]\n\0\x01]{{0,100}}?)[<{{]/{_NAME}[>}}]",
    re.IGNORECASE,
)
_LONE = re.compile(rf"\[(?P<closes>\s?/)?{_NAME}{_VALUE}\]", re.IGNORECASE)
_BRACKETS = re.compile(rf"\[\[(?:/r(?:oll)? )?{_INSIDE}\](?P<closed> ?\])?", re.IGNORECASE)
# A phone puts spaces around brackets.
_SPACED_BRACKETS = re.compile(rf"\[ \[{_INSIDE}\](?P<closed> ?\])")
_NEVER_CLOSED = re.compile(r"\[\[(?P<inside>[0-9][^\s\[\]\0\x01]{1,40}+)(?P<closed>)")
_COMMAND = re.compile(r"(?<![^\n])/r(?:oll)? (?P<inside>[^\[\]\n\0\x01]{1,100}+)", re.IGNORECASE)
_MARK = re.compile(r"\[/?[bius]\]", re.IGNORECASE)
_BRACKETED_LABEL = re.compile(r"\[([^\[\]]*)\]")
_A_PLACE = re.compile(
    r"(?i:sala|celda|casilla|habitaci[oó]n|pasillo|planta|puerta|sector|zona|area|cell|door|hex|room|square) D[0-9]+"
)
_NAMES_ONLY_A_ROLL = re.compile(r"\[\s?(?:roll|tirada)", re.IGNORECASE)
_LABEL_THEN_DICE = re.compile(r"(?:de |for )?([^,;.]+[0-9%])")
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
    if state.src[state.pos] not in "[<{/" or not reading_of(state).is_post:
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
    for pattern, read in _FORMS:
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
    label = _one_line(found["value"] or "").strip("\"'“”")
    dice = _notation_in(found["inside"])
    if (_has_dice(label) and not _has_dice(dice)) or (_starts_with_dice(label) and not _starts_with_dice(dice)):
        label, dice = "", f"{label} {dice}".strip()
    return DiceTag(dice or found[0], label, is_broken=not dice)


def _alone(found: re.Match[str]) -> DiceTag | None:
    value = _one_line(found["value"] or "")
    if not _has_dice(value):
        return DiceTag(found[0], is_broken=True) if found["closes"] or _is_before_dice(found) else None
    # `[Tirada: 1d20 = 17]` tells of a roll made elsewhere.
    if _A_RESULT.search(value):
        return None
    if found["sign"] != " " or _starts_with_dice(value):
        return DiceTag(value)
    # `[Tirada de Oído 1d20]` is a roll, but `[Dado que llueve, 2d6 de daño]` is prose.
    labelled = _LABEL_THEN_DICE.fullmatch(value)
    return DiceTag(labelled[1]) if labelled and _NAMES_ONLY_A_ROLL.match(found[0]) else None


def _is_before_dice(tag: re.Match[str]) -> bool:
    """Whether it opens a roll that is not properly closed. With no dice after it, `[dice]` is Spanish for "says"."""
    following = tag.string[tag.end() : tag.end() + notation.MAX_LENGTH].partition("[")[0]
    ends_in_a_tag = _LONE.match(tag.string, tag.end() + len(following))
    return _has_dice(following if ends_in_a_tag else following[:_LOOKING_AHEAD])


def _as_a_command(found: re.Match[str]) -> DiceTag | None:
    return DiceTag(_one_line(found["inside"])) if _has_dice(found["inside"]) else None


_FORMS = (
    (_BRACKETS, _in_brackets),
    (_SPACED_BRACKETS, _in_brackets),
    (_NEVER_CLOSED, _in_brackets),
    (_PAIR, _in_a_pair),
    (_IN_OTHER_BRACKETS, _in_a_pair),
    (_LONE, _alone),
    (_COMMAND, _as_a_command),
)


def _notation_in(typed: str) -> str:
    """What is between a roll's tags, with any label in brackets moved to its end."""
    plain = _MARK.sub("", typed)
    return _one_line(" ".join([_BRACKETED_LABEL.sub("", plain).rstrip(), *_BRACKETED_LABEL.findall(plain)]))


def _has_dice(text: str) -> bool:
    # `3x1d20` repeats a roll.
    return bool(notation.DICE.search(notation.as_typed_plainly(text).replace("x", " ")))


def _starts_with_dice(text: str) -> bool:
    return _has_dice(text.partition(" ")[0])


def _one_line(text: str) -> str:
    return "; ".join(" ".join(line.split()) for line in text.split("\n") if line.strip())
