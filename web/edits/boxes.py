"""One box of a form: what it holds, as a short mark to compare and as words to show."""

import hashlib
from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Model
from django.utils.formats import localize
from django.utils.html import format_html
from django.utils.translation import gettext as _


def is_guarded(box: forms.BoundField) -> bool:
    """Hidden boxes name the page's subject, and nobody edits them."""
    return not (box.is_hidden or box.field.disabled)


def mark(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()


def mark_of(field: forms.Field, value: Any) -> str:
    """The mark of a value. It is the same for a stored value and for what a browser sends back for it."""
    return mark(_as_text(field, value))


def stored(box: forms.BoundField) -> Any:
    """The value that a form drawn now would show, as a browser would send it."""
    field, value = box.field, box.field.prepare_value(box.initial)
    if isinstance(field.widget, forms.MultiWidget):
        return field.widget.decompress(value)
    if not isinstance(field, forms.ChoiceField):
        return value
    offered = list(dict(_options(field)))
    if field.widget.allow_multiple_selected:
        return [str(one) for one in value or () if str(one) in offered]
    if str(value) in offered:
        return str(value)
    # With nothing chosen, a list shows its first option, and radio buttons show none.
    return offered[0] if offered and isinstance(field.widget, forms.Select) else ""


def put(data: Any, box: forms.BoundField, value: Any) -> None:
    """Writes a value into a form's data, as if it had been sent."""
    if isinstance(box.field.widget, forms.MultiWidget):
        for suffix, part in zip(box.field.widget.widgets_names, value, strict=True):  # type: ignore[attr-defined]
            data[box.html_name + suffix] = "" if part is None else str(part)
    elif isinstance(value, list):
        data.setlist(box.html_name, value)
    elif isinstance(box.field, forms.BooleanField):
        data[box.html_name] = "on" if value else ""
    else:
        data[box.html_name] = "" if value is None else str(value)


def clash(field: forms.Field, stored_value: Any) -> str:
    """What to say beside a box that someone else changed too."""
    # A long text scrolls, so a keyboard must be able to reach it.
    is_prose = isinstance(field.widget, forms.Textarea)
    frame = '<span class="other-version" tabindex="0">{}</span>' if is_prose else "{}"
    return format_html(_("Changed meanwhile to: %(value)s") % {"value": frame}, _in_words(field, stored_value))


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return _("ticked") if value else _("not ticked")
    parts = value if isinstance(value, list) else [value]
    if isinstance(field, forms.ChoiceField):
        parts = [dict(_options(field)).get(part) for part in parts]
    return ", ".join(str(localize(part)) for part in parts if part not in (None, "")) or _("empty")


def _options(field: forms.ChoiceField) -> Iterator[tuple[str, str]]:
    for value, label in field.choices:  # type: ignore[union-attr,misc]
        group = label if isinstance(label, list | tuple) else [(value, label)]
        for each, its_label in group:
            yield str(each), str(its_label)


def _as_text(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.MultiValueField):
        return " ".join(_as_text(part, given) for part, given in zip(field.fields, value, strict=False))
    if isinstance(value, list):
        return " ".join(sorted(map(str, value)))
    if isinstance(field, forms.ChoiceField | forms.FileField):
        return str(value or "")
    try:
        value = field.to_python(value)
    except forms.ValidationError:
        return f"not valid: {value}"
    if value is None:
        return ""
    # Browsers send every line break as CR LF.
    return "\n".join(str(value.pk if isinstance(value, Model) else value).splitlines())
