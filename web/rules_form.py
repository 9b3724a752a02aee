"""A Django form built from a game system's description of one."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _

from rules_core import forms as rules_forms
from rules_core.forms import Field, Form, Option, Refusal, Rows, Section, Values, matters
from web.boxes import Box, available_in, start_of
from web.fields import Line, Number, PointField, Prose
from web.rules_layout import Group, cautions_of, groups_of

T = TypeVar("T")
SPARE_ROWS = rules_forms.SPARE_ROWS


def _no_longer_available() -> dict[str, str]:
    return {"invalid_choice": _("That option is no longer available. Choose again.")}


class _Choice(forms.ChoiceField):
    """A list of options, where one that cannot be taken stays in it and says why."""

    def __init__(self, options: tuple[Option, ...], **common: Any) -> None:
        self.why_not = {option.value: option.why_not for option in options if option.why_not}
        choices = [(o.value, f"{o.label} ({o.why_not})" if o.why_not else o.label) for o in options]
        self.aliases = {alias: option.value for option in options for alias in option.aliases}
        super().__init__(choices=choices, error_messages=_no_longer_available(), **common)

    def to_python(self, value: Any) -> Any:
        sent = super().to_python(value)
        return self.aliases.get(sent, sent)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value in self.why_not:
            raise forms.ValidationError(_("Not available: %(reason)s.") % {"reason": self.why_not[value]})


def _django_field(spec: Field, initial: Any) -> forms.Field:
    common: dict[str, Any] = {
        "label": spec.label,
        "help_text": spec.help,
        "initial": initial,
        "required": spec.required,
    }
    match spec.kind:
        case "number":
            return Number(min_value=spec.low, max_value=spec.high, **common)
        case "flag":
            return forms.BooleanField(**common)
        case "point":
            return PointField(**common)
        case "text":
            return Prose(max_length=spec.high, **common)
        case "line" | "words":
            return Line(max_length=spec.high, **common)
        case "choices":
            choices = [(option.value, option.label) for option in spec.options]
            widget = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(
                choices=choices, widget=widget, error_messages=_no_longer_available(), **common
            )
    available = available_in(spec)
    common["required"] = spec.required or bool(available and "" not in available)
    return _Choice(spec.options, **common)


@dataclass(frozen=True)
class BoundSection:
    spec: Section
    fields: list[BoundField]
    extras: list[BoundField]
    extras_open: bool
    rows: list["BoundSection"]
    warn_if: str


class RulesForm(forms.Form):
    template_name = "forms/rules_form.jinja"

    def __init__(
        self,
        spec: Form,
        data: Mapping[str, Any] | None = None,
        prefix: str | None = None,
        words: Mapping[str, str] | None = None,
    ) -> None:
        self._starts: dict[str, Any] = {}
        # The server says what is wrong; a browser cannot, in a box that is folded away.
        super().__init__(data, prefix=prefix, use_required_attribute=False)
        self.spec = spec
        self.specs: dict[str, Field] = {}
        self.words: dict[str, str] = {}
        """The prose that was typed, under the ids that the rules were given instead."""
        self._row_counts: dict[str, int] = {}
        for section in spec:
            for field in section.fields:
                self._add(
                    field.name,
                    field,
                    (words or {}).get(field.initial) if field.kind == "words" else field.initial,
                )
            if section.rows:
                self._add_rows(section.rows)

    @property
    def fields(self) -> dict[str, forms.Field]:
        """Django's fields, made when first needed: a form that is only drawn needs none."""
        if len(self._fields) < len(self._starts):
            unmade = (name for name in self._starts if name not in self._fields)
            self._fields |= {name: _django_field(self.specs[name], self._starts[name]) for name in unmade}
        return self._fields

    @fields.setter
    def fields(self, fields: dict[str, forms.Field]) -> None:
        self._fields = fields

    def _add(self, name: str, spec: Field, initial: Any) -> None:
        self.specs[name] = spec
        self._starts[name] = start_of(spec, initial)

    def condition(self, condition: tuple[str, tuple[str, ...]]) -> str:
        """A `shown_if` as `forms.js` reads it."""
        return " ".join((",".join(map(self.add_prefix, condition[0].split())), *condition[1]))

    def _add_rows(self, rows: Rows) -> None:
        count = len(rows.initial) + rows.spare
        if self.is_bound:
            first = rows.columns[0].name
            sent = [at for at in range(rows.most) if self.add_prefix(f"{rows.name}-{at}-{first}") in self.data]
            count = max(sent, default=-1) + 1 + (rows.spare if self.data.get("more") == rows.name else 0)
        self._lay_out(rows, count)

    def _lay_out(self, rows: Rows, count: int) -> None:
        self._row_counts[rows.name] = min(count, rows.most)
        for at in range(self._row_counts[rows.name]):
            row = rows.initial[at] if at < len(rows.initial) else {}
            for column in rows.columns:
                self._add(f"{rows.name}-{at}-{column.name}", column, row.get(column.name, column.initial))

    def make_room(self, rows: Rows, count: int) -> None:
        """Lengthens a list to hold so many rows, and its spare ones."""
        self._lay_out(rows, max(count + rows.spare, self._row_counts[rows.name]))

    def row_names(self, rows: Rows) -> Iterator[list[str]]:
        """The names of each row's boxes."""
        for at in range(self._row_counts[rows.name]):
            yield [f"{rows.name}-{at}-{column.name}" for column in rows.columns]

    def clean(self) -> dict[str, Any]:
        """Drops the errors of boxes that do not matter, such as those of an empty row."""
        idle = [name for name, spec in self.specs.items() if not matters(spec, self.specs, self.cleaned_data)]
        for rows in (section.rows for section in self.spec if section.rows):
            for names in self.row_names(rows):
                if not self._is_filled(names[0]):
                    idle += names[1:]
                    if self.has_content(names):
                        self.add_error(names[0], rows.if_unnamed or _("Give this row a name, or empty it."))
        for name in idle:
            if self.errors.pop(name, None):
                self.cleaned_data[name] = self.fields[name].initial
        return self.cleaned_data

    def has_content(self, row: list[str]) -> bool:
        """Whether a row has a name, or anything else typed in it."""
        return self._is_filled(row[0]) or any(self._is_filled(name) for name in row if self._is_typed(name))

    def _is_filled(self, name: str) -> bool:
        return bool(str(self[name].value() or "").strip())

    def _is_typed(self, name: str) -> bool:
        return self.specs[name].kind in ("line", "number") and not self.specs[name].extra

    def _value(self, name: str) -> Any:
        spec, value = self.specs[name], self.cleaned_data[name]
        if spec.kind == "number" and value is None:
            return spec.blank
        if spec.kind == "words" and value:
            # Words that were left alone keep their id, so that the plan is the same plan.
            uid = spec.initial if value == self.fields[name].initial else secrets.token_hex(8)
            self.words[uid] = value
            return uid
        return value

    def _values(self) -> Values:
        values: dict[str, Any] = {}
        for section in self.spec:
            values |= {field.name: self._value(field.name) for field in section.fields}
            if rows := section.rows:
                values[rows.name] = [
                    {"row": at} | {c.name: self._value(name) for c, name in zip(rows.columns, names, strict=True)}
                    for at, names in enumerate(self.row_names(rows))
                    if self.cleaned_data[names[0]]
                ]
        return values

    def starting_values(self) -> Values:
        """What the rules would be given if the form, which must have no list of rows, were sent untouched."""
        values = {}
        for name, spec in self.specs.items():
            start = self._starts[name]
            if spec.kind == "words":
                values[name] = spec.initial if start else ""
            elif start is None:
                values[name] = {"number": spec.blank, "flag": False, "point": None}.get(spec.kind, "")
            else:
                values[name] = start
        return values

    def read(self, reader: Callable[[Values], T | Refusal]) -> T | None:
        """What the rules make of the form, or None with the cause beside its field."""
        if not self.is_valid():
            return None
        result = reader(self._values())
        if isinstance(result, Refusal):
            self.add_error(result.field if result.field in self.fields else None, result.message)
            return None
        return result

    def as_submitted(self) -> dict[str, Any]:
        """What a browser would send if nothing were changed."""
        values = ((self.add_prefix(name), start) for name, start in self._starts.items())
        return {name: "" if value is None else value for name, value in values if value is not False}

    def as_lists(self) -> dict[str, list[Any]]:
        return {name: value if isinstance(value, list) else [value] for name, value in self.as_submitted().items()}

    def shown_value(self, name: str) -> Any:
        return self[name].value() if self.is_bound else self._starts[name]

    def box(self, name: str) -> Box:
        spec = self.specs[name]
        errors: Any = self.errors.get(name, ()) if self.is_bound else ()
        shown_if = self.condition(spec.shown_if) if spec.shown_if else ""
        return Box(self.add_prefix(name), spec, self.shown_value(name), errors, shown_if)

    def get_context(self) -> dict[str, Any]:
        return {"form": self, "groups": groups_of(self), "cautions": cautions_of(self)}

    def sections(self) -> Iterator[BoundSection]:
        """The sections with Django's own fields, for a template that draws them itself."""
        return map(self._bind, groups_of(self))

    def _bind(self, group: Group) -> BoundSection:
        def bound(boxes: list[Box]) -> list[BoundField]:
            return [self[box.name.removeprefix(self.add_prefix(""))] for box in boxes]

        warn_if = self.condition(group.spec.warn_if) if group.spec.warn_if else ""
        rows = list(map(self._bind, group.rows))
        return BoundSection(group.spec, bound(group.boxes), bound(group.extras), group.extras_open, rows, warn_if)


def clear_errors(*unfinished: forms.BaseForm) -> None:
    """Clears the errors of forms that were sent only to be drawn again."""
    for form in unfinished:
        form.errors.clear()
