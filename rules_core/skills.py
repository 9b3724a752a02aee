"""Reading a sheet's list of skills, which its weapons then name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from rules_core.forms import Field, Option, Refusal, Values, cell, folded
from rules_core.i18n import gettext as _
from rules_core.vocabulary import Vocabulary

_NOTHING_KNOWN = Vocabulary({})
_ARMOURY_SKILL = "armoury_skill"


class Armed(Protocol):
    """A weapon, as far as skills go."""

    @property
    def name(self) -> str: ...

    @property
    def skill(self) -> str: ...


class SkillIndex:
    """A lookup that finds a skill however its name is spelled: any case, accents or, if it is known, language."""

    def __init__(self, basic: Mapping[str, str], rows: Sequence[Values], known: Vocabulary = _NOTHING_KNOWN) -> None:
        """Indexes the rows, and the `basic` skills: the keys that every sheet has, with their translated names."""
        self._known = known
        self._keys = {folded(key): key for key in (known.key(row["name"]) for row in rows)}
        self._basic = {folded(spelling): key for key, name in basic.items() for spelling in (key, name)}
        self._keys |= self._basic
        self._rows = rows

    def repeated(self) -> Refusal | None:
        return first_repeat("skills", self._rows, tuple(self._basic), self._known)

    def get(self, typed: str) -> str | None:
        return self._keys.get(folded(self._known.key(typed)))

    def find(self, typed: str, field: str) -> str | Refusal:
        message = _("“%(name)s” is not among the skills. Add it there, or name one that is.")
        return self.get(typed) or Refusal(field, message % {"name": typed})

    def for_stock(self, weapon: Armed, values: Values, ranks: Mapping[str, int], stock: Vocabulary) -> str | Refusal:
        """The skill for a weapon from the armoury: the one that was chosen, or else the best that fits it."""
        if chosen := values.get(_ARMOURY_SKILL):
            return self.find(chosen, _ARMOURY_SKILL)
        usual = self.get(weapon.skill) or self._known.key(weapon.skill)
        own = skill_named_after(weapon.name, ranks, stock)
        return own if own and ranks[own] > ranks.get(usual, 0) else usual


def skill_named_after(weapon: str, ranks: Mapping[str, int], stock: Vocabulary) -> str | None:
    """A trained skill that has a weapon's name, as Axe and Hachas have the axe's."""
    names = {folded(name) + ending for name in stock.spellings(weapon) for ending in ("", "s", "es")}
    return next((skill for skill, rank in ranks.items() if rank > 0 and folded(skill) in names), None)


def skill_suggestions(skills: Iterable[str], known: Vocabulary) -> tuple[Option, ...]:
    """What a box that names a skill offers."""
    labels = sorted({known.label(skill) for skill in skills}, key=folded)
    return tuple(Option(label, label) for label in labels)


def armoury_skill_field(suggestions: tuple[Option, ...], longest: int) -> Field:
    how = _("Leave it empty for each weapon's usual skill, or one of yours that has its name.")
    return Field(_ARMOURY_SKILL, _("Skill for what I take"), "line", help=how, options=suggestions, high=longest)


def first_repeat(
    name: str, rows: Sequence[Values], taken: Sequence[str] = (), known: Vocabulary = _NOTHING_KNOWN
) -> Refusal | None:
    seen = set(taken)
    for row in rows:
        key = folded(known.key(row["name"]))
        if key in seen:
            return Refusal(cell(name, row, "name"), _("“%(name)s” is already on the sheet.") % row)
        seen.add(key)
    return None
