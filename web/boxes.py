"""A form's box, ready for `box_html`, which draws one in a fraction of the time of Django's widgets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from rules_core.forms import Field, Option


@dataclass(slots=True)
class Box:
    name: str
    """Its name in the page."""
    spec: Field
    value: Any
    errors: Sequence[str] = ()
    shown_if: str = ""
    """The condition for `forms.js`, as in `name,name value value`."""
    rows: int = 3
    placeholder: str = ""
    accept: str = ""
    """For a file, the types that it may be. Other boxes have none."""
    takes_several: bool = False

    @property
    def text(self) -> str:
        """What a box that is typed in holds."""
        if isinstance(self.value, tuple):
            return ", ".join(map(str, self.value))
        return "" if self.value is None else str(self.value)


def available_in(spec: Field) -> list[str]:
    return [option.value for option in spec.options if not option.why_not]


def start_of(spec: Field, initial: Any) -> Any:
    """What a box opens with: its initial value, as far as that is on offer."""
    if spec.kind == "choices":
        return [value for value in initial or () if any(option.value == value for option in spec.options)]
    if spec.kind == "choice":
        available = available_in(spec)
        return initial if initial in available else next(iter(available), "")
    return initial


def box_of(field: forms.BoundField, placeholder: str = "") -> Box:
    """The box for a field of an ordinary form: a line, some text, a list, some ticks or a file."""
    plain: Any = field.field
    kind: Any = "text" if isinstance(plain.widget, forms.Textarea) else "line"
    options: tuple[Option, ...] = ()
    if isinstance(plain, forms.ChoiceField):
        kind = "choices" if isinstance(plain, forms.MultipleChoiceField) else "choice"
        choices: Any = plain.choices
        options = tuple(Option(value, str(label)) for value, label in choices)
    spec = Field(field.name, str(field.label), kind, help=str(field.help_text), options=options)
    errors: Any = field.form.errors.get(field.name, ())
    attributes = plain.widget.attrs
    box = Box(field.html_name, spec, field.value(), errors, placeholder=str(placeholder))
    box.rows = attributes.get("rows", 0)
    box.accept, box.takes_several = attributes.get("accept", ""), attributes.get("multiple", False)
    return box
