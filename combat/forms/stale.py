"""Forms about something that may have moved on while their page was open."""

from typing import Any

from django import forms


def pin(form: forms.BaseForm, name: str, current: object, message: str) -> None:
    """Ties a form to what it is about, such as a round. If that has changed, it is refused once, with the message."""
    form.fields[name] = forms.CharField(widget=forms.HiddenInput, required=False, initial=str(current))
    if not form.is_bound:
        return
    data: Any = form.data
    drawn = data.get(name)
    form.data = data = data.copy()
    data[name] = str(current)
    if drawn and drawn != str(current):
        form.add_error(None, message)
