"""Form fields that take what people really type."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_core.text import normalized, with_hyphens
from web.text import clean_line, clean_prose, without_invisibles

NO_LONGER_OFFERED = {"invalid_choice": gettext_lazy("That option is no longer available. Choose again.")}
"""The `error_messages` of a choice whose options may change while its page is open."""


class Prose(forms.CharField):
    """A box for several lines."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        options.setdefault("widget", forms.Textarea(attrs={"rows": rows}))
        options.setdefault("strip", False)
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A browser would silently cut a long paste down to `maxlength`; the server refuses and keeps it.
        return {name: value for name, value in super().widget_attrs(widget).items() if name != "maxlength"}

    def to_python(self, value: Any) -> str:
        return clean_prose(super().to_python(value) or "")


class Line(Prose):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"widget": forms.TextInput, **options})

    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value))


def _with_plain_sign(typed: str) -> str:
    return re.sub(r"^([+-])\s+", r"\1", with_hyphens(without_invisibles(typed)).strip())


class Number(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(_with_plain_sign(value) if isinstance(value, str) else value)


class Hundredths(forms.Field):
    """A number with up to two decimals, after a comma or a point. It cleans to whole hundredths."""

    def __init__(self, *, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.most = most

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No `inputmode`, since a phone's decimal keyboard may lack a minus sign.
        return {"autocomplete": "off"}

    def to_python(self, value: Any) -> int | None:
        typed = _with_plain_sign(normalized("NFKC", str(value or "").replace("´", "'")))
        if not typed:
            return None
        found = re.fullmatch(r"([+-]?[0-9]{0,12})(?:[.,'’]([0-9]{1,2}))?", typed)
        if not (found and any(map(str.isdigit, typed))):
            raise forms.ValidationError(_("Write a number such as 3, -1 or 0.5, with no thousands separator."))
        hundredths = int(found[1] + (found[2] or "").ljust(2, "0"))
        if abs(hundredths) > self.most:
            raise forms.ValidationError(_("The most is %(most)d, of either sign.") % {"most": self.most // 100})
        return hundredths


class PointField(forms.Field):
    """Two whole numbers of feet, as in `25, 40`."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"data-point": "", "placeholder": "x, y", "autocomplete": "off"}

    def prepare_value(self, value: Any) -> Any:
        return f"{value[0]}, {value[1]}" if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> tuple[int, int] | None:
        text = normalized("NFKC", self.prepare_value(value) or "").strip(" ()[]")
        found = re.fullmatch(r"([0-9]{1,4})[\s,;x×]+([0-9]{1,4})", text)
        if text and not found:
            raise forms.ValidationError(_("Write a point as two numbers of feet, such as 25, 40."))
        return (int(found[1]), int(found[2])) if found else None


class DayField(forms.DateField):
    """A day to come. It cleans to the moment that it ends, where the user is."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def clean(self, value: Any) -> Any:
        day: date | None = super().clean(value)
        if day and not timezone.localdate() <= day <= timezone.localdate() + timedelta(days=366):
            raise forms.ValidationError(_("Choose a day within the next year."))
        return day and datetime.combine(day, time(23, 59), timezone.get_current_timezone())
