"""Dice as people type them: `1d20+5`, `d20`, `4d6kh3`, `2d6!`, `5k3`, `5G3 + 2`."""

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

_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*(?:
        (?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explode>!)?(?:[kg](?P<end>[hl])?(?P<keep>[0-9]+))?
      | (?P<rolled>[0-9]+)\s*[kg]\s*(?P<kept>[0-9]+)
      | (?P<flat>[0-9]+)
    )\s*""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Group(Versioned):
    count: int
    sides: int
    keep: int
    lowest: bool = False
    explodes: bool = False
    sign: int = 1


@dataclass(frozen=True)
class Notation:
    groups: tuple[Group, ...]
    modifier: int = 0


def parse(text: str, adjust: Callable[[Notation], Notation] = lambda notation: notation) -> Notation | Refusal:
    field = "dice"
    if len(text) > MAX_LENGTH:
        return Refusal(field, _("A roll can be at most %(most)d characters long.") % {"most": MAX_LENGTH})
    typed = with_hyphens(normalized("NFKC", text)).lower()
    typed = "".join(c for c in typed if unicodedata.category(c) != "Cf").strip()
    groups: list[Group] = []
    modifier = at = 0
    while at < len(typed):
        term = _TERM.match(typed, at)
        if term is None or (at and not term["sign"]):
            message = _("“%(text)s” is not dice. Try 1d20+2, 4d6kh3 or 5k3.")
            return Refusal(field, message % {"text": typed[at:]})
        sign = -1 if term["sign"] == "-" else 1
        if term["flat"]:
            modifier += sign * int(term["flat"])
        else:
            groups.append(_group(term, sign))
        at = term.end()
    notation = Notation(tuple(groups), modifier)
    fault = _fault(notation)
    if fault:
        return Refusal(field, fault)
    notation = adjust(notation)
    return replace(notation, groups=tuple(replace(g, keep=min(g.keep, g.count)) for g in notation.groups))


def _group(term: re.Match[str], sign: int) -> Group:
    if term["rolled"]:
        return Group(int(term["rolled"]), 10, int(term["kept"]), explodes=True, sign=sign)
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    keep = int(term["keep"] or count)
    return Group(count, sides, keep, term["end"] == "l", bool(term["explode"]), sign)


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
    if abs(notation.modifier) > MAX_MODIFIER:
        return _("A modifier can be at most %(most)d either way.") % {"most": MAX_MODIFIER}
    return ""
