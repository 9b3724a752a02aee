"""Where the boxes of a game system's form go on a page."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from rules_core.forms import Section
from web.boxes import Box, start_of

if TYPE_CHECKING:
    from web.rules_form import RulesForm


@dataclass(frozen=True)
class Group:
    """A section's boxes, or those of one row of its list."""

    spec: Section
    boxes: list[Box]
    extras: list[Box]
    """Those that are folded away."""
    rows: list["Group"]

    @property
    def has_errors(self) -> bool:
        return any(box.errors for box in (*self.boxes, *self.extras)) or any(row.has_errors for row in self.rows)

    @property
    def blanks(self) -> str:
        """What each column of a new row holds, as JSON for `rows.js`."""
        columns = self.spec.rows.columns if self.spec.rows else ()
        return msgspec.json.encode({column.name: start_of(column, column.initial) for column in columns}).decode()

    @property
    def extras_open(self) -> bool:
        # What was chosen last time must not be sent again unseen.
        return any(box.errors or (not self.spec.rows and _is_set(box)) for box in self.extras)


@dataclass(frozen=True)
class Caution:
    text: str
    shown_if: str


def _is_set(box: Box) -> bool:
    """Whether a box holds other than what it does when it is left alone."""
    options = box.spec.options
    return bool(box.value) and (not options or box.value != options[0].value)


def boxes_of(form: "RulesForm", names: Collection[str]) -> list[Box]:
    """The boxes with these names that the form has, leaving out any list with nothing to choose."""
    specs = ((name, form.specs[name]) for name in names if name in form.specs)
    return [form.box(name) for name, spec in specs if spec.options or spec.kind not in ("choice", "choices")]


def groups_of(form: "RulesForm", elsewhere: Collection[str] = ()) -> list[Group]:
    """A form's sections, without the boxes that the page draws `elsewhere`."""
    groups = []
    for section in form.spec:
        rows = [_group(form, section, names, []) for names in form.row_names(section.rows)] if section.rows else []
        names = [field.name for field in section.fields if field.name not in elsewhere]
        groups.append(_group(form, section, names, rows))
    return groups


def _group(form: "RulesForm", section: Section, names: list[str], rows: list[Group]) -> Group:
    boxes = boxes_of(form, names)
    return Group(section, [box for box in boxes if not box.spec.extra], [box for box in boxes if box.spec.extra], rows)


def cautions_of(form: "RulesForm") -> list[Caution]:
    """Each of a form's warnings once, shown when any of the sections that give it would show it."""
    sections: dict[str, list[Section]] = {}
    for section in form.spec:
        if section.warning:
            sections.setdefault(section.warning, []).append(section)
    return [Caution(text, _any_of(form, giving)) for text, giving in sections.items()]


def _any_of(form: "RulesForm", sections: list[Section]) -> str:
    conditions = [section.warn_if for section in sections if section.warn_if]
    if len(conditions) < len(sections):
        return ""
    values = dict.fromkeys(value for _names, wanted in conditions for value in wanted)
    return form.condition((" ".join(names for names, _wanted in conditions), tuple(values)))
