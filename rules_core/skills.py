"""Reading a sheet's list of skills, which its weapons then name."""

from collections.abc import Mapping, Sequence

from rules_core.forms import Refusal, Values, cell, folded
from rules_core.i18n import gettext as _


class SkillIndex:
    """A lookup that finds a skill however its name is spelled: any case, with or without accents."""

    def __init__(self, basic: Mapping[str, str], rows: Sequence[Values]) -> None:
        """Indexes the rows, and the `basic` skills: the keys that the rules know, with their translated names."""
        self._keys = {folded(row["name"]): row["name"] for row in rows}
        self._basic = {folded(spelling): key for key, name in basic.items() for spelling in (key, name)}
        self._keys |= self._basic
        self._rows = rows

    def repeated(self) -> Refusal | None:
        return first_repeat("skills", self._rows, tuple(self._basic))

    def get(self, typed: str) -> str | None:
        return self._keys.get(folded(typed))

    def find(self, typed: str, field: str) -> str | Refusal:
        message = _("“%(name)s” is not among the skills. Add it there, or name one that is.")
        return self.get(typed) or Refusal(field, message % {"name": typed})


def first_repeat(name: str, rows: Sequence[Values], taken: Sequence[str] = ()) -> Refusal | None:
    seen = set(taken)
    for row in rows:
        if folded(row["name"]) in seen:
            return Refusal(cell(name, row, "name"), _("“%(name)s” is already on the sheet.") % row)
        seen.add(folded(row["name"]))
    return None
