"""One roll as people type it: `1d20+5`, `4d6kh3`, `5G3 + 2`, `5d10ro1o10k2`, `4dF`, `1d100<=45 Stealth`."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules_core.forms import Refusal
from rules_core.i18n import gettext as _
from rules_core.text import normalized, with_hyphens
from rules_core.versions import Versioned

MAX_DICE = 100
MAX_SIDES = 1000
MAX_GROUPS = 10
MAX_MODIFIER = 10_000
MAX_LENGTH = 100
FATE_SIDES = 3
"""A Fate die is thrown as a die of three sides, which count as −1, 0 and +1."""

DICE = re.compile(r"(?<!\w)(?:[0-9]*d(?:[0-9]|%|f\b)|[0-9]+\s?[kg]\s?[0-9])", re.IGNORECASE)
"""The start of a group of dice."""

_FIELD = "dice"
_OPTION = r"!|o(?P<open>[0-9]+)|(?P<reroll>ro?1(?![0-9])|e\b)|[kg](?P<end>[hl])?(?P<keep>[0-9]+)"
_TERM = re.compile(
    rf"""\s*(?P<sign>[+-])?\s*(?:
        (?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f) | (?P<rolled>[0-9]+)\s*[kg]\s*(?P<kept>[0-9]+))
        (?P<options>(?:{_OPTION})*)
      | (?P<flat>[0-9]+)
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_TARGET = re.compile(r"\s*(<=|>=|=<|=>|[<>≤≥])\s*(-?[0-9]+)")
_COMPARISONS = {"<=": "≤", "=<": "≤", ">=": "≥", "=>": "≥"}
_LABEL_BEFORE = re.compile(r"([^\W\d_].*?(?::|[^\d\s+-](?=\s)))\s*")
_LABEL_AFTER = re.compile(r"(?:[\s#:,]+|(?=\())([(\"“«¿¡']?[^\W\d_].*)")
# In a label these would be left out of the roll, with no word.
_ARITHMETIC = re.compile(
    r"(?:[-+*/<>=≤≥]|\b(?:m[aá]s|menos|plus|minus))\s*[0-9]|^[kgdrx][hlo]?\s?[0-9]|^o[0-9]|^[kd][hl]\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Group(Versioned):
    version = 2
    count: int
    sides: int
    keep: int
    lowest: bool = False
    explodes: bool = False
    sign: int = 1
    explodes_from: int = 0
    """The lowest face that explodes, if that is not the highest."""
    rerolls_ones: bool = False
    is_fate: bool = False

    @property
    def exploding_face(self) -> int | None:
        return (self.explodes_from or self.sides) if self.explodes else None


@dataclass(frozen=True)
class Target(Versioned):
    comparison: str
    """One of `<`, `≤`, `≥` and `>`."""
    number: int
    counts_dice: bool = False
    """Whether each die is held against it, and not the total."""

    def is_met_by(self, value: int) -> bool:
        if value == self.number:
            return self.comparison in "≤≥"
        return (value < self.number) == (self.comparison in "<≤")


@dataclass(frozen=True)
class Notation:
    groups: tuple[Group, ...]
    modifier: int = 0
    target: Target | None = None
    label: str = ""


def as_typed_plainly(text: str) -> str:
    """The text without what a phone or a word processor puts in: wide letters, dashes and invisible marks."""
    plain = with_hyphens(normalized("NFKC", text))
    return "".join(c for c in plain if unicodedata.category(c) != "Cf").strip()


def too_long() -> Refusal:
    return Refusal(_FIELD, _("A roll can be at most %(most)d characters long.") % {"most": MAX_LENGTH})


def parse(text: str, adjust: Callable[[Notation], Notation] = lambda notation: notation) -> Notation | Refusal:
    if len(text) > MAX_LENGTH:
        return too_long()
    label, typed = _without_leading_label(as_typed_plainly(text))
    notation, rest = _read_sum(typed)
    if notation.groups and (target := _TARGET.match(rest)):
        keeps = bool(re.search("[kg]", typed.removesuffix(rest), re.IGNORECASE))
        notation, rest = replace(notation, target=_target(notation, target, keeps)), rest[target.end() :]
    if notation.groups and (after := _LABEL_AFTER.fullmatch(rest)) and _is_only_words(after[1]):
        label, rest = f"{label} {after[1]}".strip(), ""
    if rest:
        return Refusal(_FIELD, _("“%(text)s” is not dice. Try 1d20+2, 4d6kh3 or 5k3.") % {"text": rest.strip()})
    if fault := _fault(notation):
        return Refusal(_FIELD, fault)
    adjusted = adjust(notation)
    groups = tuple(replace(group, keep=min(group.keep, group.count)) for group in adjusted.groups)
    return Notation(groups, adjusted.modifier, notation.target, label)


def _is_only_words(label: str) -> bool:
    return not (_ARITHMETIC.search(label) or DICE.search(label))


def _without_leading_label(typed: str) -> tuple[str, str]:
    dice = DICE.search(typed)
    label = _LABEL_BEFORE.fullmatch(typed[: dice.start()]) if dice else None
    if label and _is_only_words(label[1]):
        return label[1].removesuffix(":").strip(), typed[label.end() :]
    return "", typed


def _read_sum(typed: str) -> tuple[Notation, str]:
    """The dice and numbers that a text starts with, and the rest of it."""
    groups: list[Group] = []
    modifier = at = 0
    while (term := _TERM.match(typed, at)) and (term["sign"] or not at):
        sign = -1 if term["sign"] == "-" else 1
        if term["flat"]:
            modifier += sign * int(term["flat"])
        else:
            groups.append(_with_options(_group(term, sign), term["options"].lower()))
        at = term.end()
    return Notation(tuple(groups), modifier), typed[at:]


def _group(term: re.Match[str], sign: int) -> Group:
    if term["rolled"]:
        return Group(int(term["rolled"]), 10, int(term["kept"]), explodes=True, sign=sign)
    count, sides = int(term["count"] or 1), term["sides"].lower()
    if sides == "f":
        return Group(count, FATE_SIDES, count, sign=sign, is_fate=True)
    return Group(count, 100 if sides == "%" else int(sides), count, sign=sign)


def _with_options(group: Group, options: str) -> Group:
    for option in re.finditer(_OPTION, options):
        if option["keep"]:
            group = replace(group, keep=int(option["keep"]), lowest=option["end"] == "l")
        elif option["reroll"]:
            group = replace(group, rerolls_ones=True)
        elif option["open"] and int(option["open"]) != group.sides:
            group = replace(group, explodes=True, explodes_from=max(int(option["open"]), 1))
        else:
            group = replace(group, explodes=True)
    return group


def _target(notation: Notation, typed: re.Match[str], keeps: bool) -> Target:
    """`5d10>=8` counts successes. `3d6<=12`, `2d6+1>=5` and `3k3>=10` cannot, so they are about the total."""
    number, first = int(typed[2]), notation.groups[0]
    is_pool = len(notation.groups) == 1 and 1 < first.count == first.keep and first.sign > 0 and not first.is_fate
    counts_dice = is_pool and not (keeps or notation.modifier) and number <= first.sides
    return Target(_COMPARISONS.get(typed[1], typed[1]), number, counts_dice)


def _fault(notation: Notation) -> str:
    groups = notation.groups
    if not groups or any(min(group.count, group.keep) < 1 for group in groups):
        return _("Roll and keep at least one die, as in 1d20.")
    if len(groups) > MAX_GROUPS:
        return _("A roll can have at most %(most)d groups of dice.") % {"most": MAX_GROUPS}
    if sum(group.count for group in groups) > MAX_DICE:
        return _("A roll can have at most %(most)d dice.") % {"most": MAX_DICE}
    if any(not 2 <= group.sides <= MAX_SIDES for group in groups):
        return _("A die has from 2 to %(most)d sides.") % {"most": MAX_SIDES}
    if any(group.is_fate and (group.explodes or group.rerolls_ones) for group in groups):
        return _("Fate dice are never rolled again.")
    if any(group.explodes_from and not group.sides / 2 < group.explodes_from < group.sides for group in groups):
        return _("Only the upper half of a die's faces can be rolled again and added.")
    if max(abs(notation.modifier), abs(notation.target.number) if notation.target else 0) > MAX_MODIFIER:
        return _("A modifier can be at most %(most)d either way.") % {"most": MAX_MODIFIER}
    return ""
