"""The part of a request for rolls that says what failing brings."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from campaigns import counters
from campaigns.catalogue import catalogue_of, copy_for_a_sheet
from campaigns.models import Campaign
from combat.effects import Consequence
from rules_core.growth import wording
from rules_core.growth.features import Feature, of_kind
from web.fields import NO_LONGER_OFFERED, Hundredths
from web.translating import in_language


def _ready_conditions(campaign: Campaign) -> Mapping[str, Feature]:
    """The condition of each ready-made request, named as the catalogue would name it."""
    growth = campaign.system.growth
    with in_language(campaign.language or settings.LANGUAGE_CODE):
        return {key: ready.condition for key, ready in growth.ready_requests().items()} if growth else {}


class FailureForm(forms.Form):
    prefix = "failure"

    condition = forms.ChoiceField(label=_("Condition"), required=False, error_messages=NO_LONGER_OFFERED)
    counter = forms.ChoiceField(label=_("Counter"), required=False, error_messages=NO_LONGER_OFFERED)
    amount = Hundredths(
        label=_("Amount"), most=counters.MAX_VALUE, required=False, help_text=_("A minus sign takes it away.")
    )

    def __init__(self, campaign: Campaign, data: Any, ready_key: str = "") -> None:
        ready = _ready_conditions(campaign)
        super().__init__(data, initial={"condition": ready[ready_key].key} if ready_key in ready else {})
        # The catalogue's comes later, so the GM's version of a ready-made condition is the one that is set.
        self._conditions = {each.key: each for each in (*ready.values(), *of_kind(catalogue_of(campaign), "condition"))}
        self._counters = {counter.key: counter for counter in counters.counters_of(campaign)}
        conditions = [(key, wording.with_full_duration(each)) for key, each in self._conditions.items()]
        kept = [(key, counter.label) for key, counter in self._counters.items()]
        self.fields["condition"].choices = [("", _("No condition")), *conditions]  # type: ignore[attr-defined]
        self.fields["counter"].choices = [("", _("No counter")), *kept]  # type: ignore[attr-defined]
        self.fields["amount"].widget.attrs["data-shown-if"] = " ".join((self.add_prefix("counter"), *self._counters))

    def clean(self) -> None:
        counter, amount = self._counters.get(self.cleaned_data.get("counter", "")), self.cleaned_data.get("amount")
        if counter is None:
            self.errors.pop("amount", None)
        elif "amount" in self.cleaned_data and not amount:
            self.add_error("amount", _("Say by how much it changes."))
        elif amount and (fault := counters.fault_in_decimals(counter, amount)):
            self.add_error("amount", fault)

    @property
    def is_in_use(self) -> bool:
        return bool(self["condition"].value() or self["counter"].value())

    def consequence(self, reason: str) -> Consequence:
        given = self.cleaned_data
        condition = copy_for_a_sheet(self._conditions[given["condition"]]) if given["condition"] else None
        return Consequence(reason, condition, given["counter"], given["amount"] if given["counter"] else 0)

    def refuse(self, message: str) -> None:
        self.add_error("condition" if self["condition"].value() else "counter", message)
