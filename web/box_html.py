"""A box as HTML, with its label, error and help. `forms/field.html` is the same for Django's own widgets.

It is Python and not a template because a turn has some forty boxes, which took a fifth of a fight's page to draw.
"""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from rules_core.forms import Option
from web.boxes import Box


def grid(boxes: list[Box]) -> Markup:
    return Markup(f'<div class="grid">{"".join(map(_field, boxes))}</div>' if boxes else "")


def field(box: Box, shows_label: bool = True) -> Markup:
    return Markup(_field(box, shows_label))


def _field(box: Box, shows_label: bool = True) -> str:
    spec = box.spec
    name, label = escape(box.name), escape(spec.label)
    remarks, described = _remarks(box, name)
    attributes = f'name="{name}"'
    if box.shown_if:
        attributes += f' data-shown-if="{escape(box.shown_if)}"'
    if box.errors:
        attributes += ' aria-invalid="true"'

    if spec.kind == "choices" or spec.is_in_chips:
        kind, draw = ("in-chips", _chips) if spec.is_in_chips else ("ticks", _ticks)
        choices = draw(box, attributes)
        return f'<fieldset class="field {kind}"{described}><legend>{label}</legend>{choices}{remarks}</fieldset>\n'

    control = _control(box, f'id="id_{name}" {attributes}{described}')
    invalid = " invalid" if box.errors else ""
    if spec.kind == "flag":
        return f'<div class="field checkbox{invalid}"><label>{control} {label}</label>{remarks}</div>\n'
    kind = "textarea" if spec.kind == "text" else spec.kind
    unseen = "" if shows_label else ' class="unseen"'
    labelled = f'<label for="id_{name}"{unseen}>{label}</label> {control}'
    return f'<div class="field {kind}{invalid}">{labelled}{remarks}</div>\n'


def _remarks(box: Box, name: str) -> tuple[str, str]:
    """A box's error and help, and the attribute that ties them to it."""
    html, ids = "", []
    if box.errors:
        ids.append(f"id_{name}_error")
        # An error may be HTML already, as when it shows another version of a text.
        html += f'<p class="error" id="{ids[-1]}">{Markup(" ").join(box.errors)}</p>'
    if box.spec.help:
        ids.append(f"id_{name}_helptext")
        html += f'<div class="help" id="{ids[-1]}">{escape(box.spec.help)}</div>'
    return html, f' aria-describedby="{" ".join(ids)}"' if ids else ""


def _control(box: Box, attributes: str) -> str:
    spec = box.spec
    if spec.kind == "choice":
        return f"<select {attributes}>{''.join(_option(each, box.value) for each in _listed(box))}</select>"
    if spec.kind == "flag":
        return f'<input type="checkbox" {attributes}{" checked" if box.value else ""}>'
    if box.accept:
        return f'<input type="file" accept="{escape(box.accept)}" {attributes}{" multiple" * box.takes_several}>'
    text = escape(box.text)
    if spec.kind == "text":
        # A browser drops the first line break, which must not be the text's own.
        return f'<textarea rows="{box.rows}" placeholder="{escape(box.placeholder)}" {attributes}>\n{text}</textarea>'
    if text:
        attributes += f' value="{text}"'
    if spec.kind == "number":
        return f'<input type="number" min="{spec.low}" max="{spec.high}" {attributes}>'
    if spec.kind == "point":
        return f'<input type="text" data-point placeholder="x, y" autocomplete="off" {attributes}>'
    if not spec.options:
        return f'<input type="text" {attributes}>'
    list_id = f"suggestions_{escape(box.name)}"
    offered = "".join(f'<option value="{escape(each.label)}"{_suggests(each)}></option>' for each in spec.options)
    line = f'<input type="text" list="{list_id}" autocomplete="off" {attributes}>'
    return f'{line}<datalist id="{list_id}">{offered}</datalist>'


def _listed(box: Box) -> Iterable[Option]:
    return (option for option in box.spec.options if option.is_listed)


def _suggests(option: Option) -> str:
    return f' data-suggests="{escape(" ".join(option.suggests))}"' if option.suggests else ""


def _option(option: Option, chosen: object) -> str:
    state = " selected" if option.value == chosen else ""
    label = option.label
    if option.why_not:
        state, label = f"{state} disabled", f"{label} ({option.why_not})"
    return f'<option value="{escape(option.value)}"{state}{_suggests(option)}>{escape(label)}</option>'


def _ticks(box: Box, attributes: str) -> str:
    labels = []
    for option in box.spec.options:
        state = " checked" if option.value in (box.value or ()) else ""
        tick = f'<input type="checkbox" value="{escape(option.value)}" {attributes}{state}>'
        labels.append(f"<label>{tick} {escape(option.label)}</label>")
    wordy = ' class="wordy"' if box.spec.is_wordy else ""
    return f"<div{wordy}>{' '.join(labels)}</div>"


def _chips(box: Box, attributes: str) -> str:
    labels = []
    for option in _listed(box):
        state = " checked" * (option.value == (box.value or "")) + " disabled" * bool(option.why_not)
        radio = f'<input type="radio" value="{escape(option.value)}" {attributes}{state}>'
        labels.append(f"<label>{radio}<span>{escape(option.label)}</span></label>")
    return f'<div class="chips">{" ".join(labels)}</div>'
