"""The form that defines a counter."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import counters
from campaigns.happenings import figure
from rules_core.forms import folded
from rules_core.growth.counters import Counter
from web.fields import Hundredths, Line


class CounterForm(forms.Form):
    name = Line(label=_("Name"), max_length=40)
    is_public = forms.BooleanField(
        label=_("Public"), required=False, help_text=_("Otherwise only each character's player and the GM see it.")
    )
    decimals = forms.TypedChoiceField(
        label=_("Decimals"), coerce=int, choices=[(0, _("None")), (1, _("One")), (2, _("Two"))]
    )
    start = Hundredths(
        label=_("It starts at"),
        most=counters.MAX_VALUE,
        required=False,
        help_text=_("This is its value for every character for whom it has never changed."),
    )

    def __init__(self, data: Any, counter: Counter, others: Sequence[Counter]) -> None:
        # With a point in every language, so that changing the page's does not look like an edit.
        start = figure(counter, counter.start).replace(",", ".").replace("−", "-")
        super().__init__(data, initial=vars(counter) | {"name": counter.label, "start": start})
        self._counter, self._others = counter, others

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if folded(name) in (folded(other.label) for other in self._others):
            raise forms.ValidationError(_("There is already something called “%(name)s” here.") % {"name": name})
        return name

    def clean(self) -> None:
        if self.errors:
            return
        counter = self.defined
        if counter.start < counters.lowest_value(counter):
            self.add_error("start", _("Experience cannot be less than 0."))
        elif fault := counters.fault_in_decimals(counter, counter.start):
            self.add_error("start", fault)

    @property
    def defined(self) -> Counter:
        given = self.cleaned_data
        counter = replace(
            self._counter, is_public=given["is_public"], decimals=given["decimals"], start=given["start"] or 0
        )
        # A name that was left alone stays in each reader's language.
        return counter if given["name"] == counter.label else replace(counter, name=given["name"], is_translated=False)
