"""The GM's forms that do one thing to several characters: an award, a condition or a rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns import counters
from campaigns.catalogue import copy_for_a_sheet
from campaigns.happenings import figure
from campaigns.models import Character
from combat.conditions import refusal_if_fighting
from growth.forms.feature import DURATIONS, MAX_ROUNDS
from rules_core.growth import wording
from rules_core.growth.counters import Counter
from rules_core.growth.features import MAX_NAME_LENGTH, Feature, Features, find
from web.fields import Hundredths, Line, Number

GONE = {"invalid_choice": _("That option is no longer available. Choose again.")}
_ANOTHER = "another"


class PartyForm(forms.Form):
    characters = forms.MultipleChoiceField(
        label=_("For"),
        widget=forms.CheckboxSelectMultiple,
        error_messages=GONE | {"required": _("Tick at least one character.")},
    )

    def __init__(self, data: Any, offered: Sequence[Character], ticked: Sequence[Character]) -> None:
        super().__init__(data, initial={"characters": [character.uid for character in ticked]})
        self._offered = offered
        self.offer("characters", [(character.uid, character.name) for character in offered])

    def offer(self, name: str, choices: Sequence[tuple[str, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @property
    def chosen(self) -> list[Character]:
        return [each for each in self._offered if each.uid in self.cleaned_data.get("characters", ())]


class RestForm(PartyForm):
    def clean(self) -> None:
        for character in self.chosen:
            if refusal := refusal_if_fighting(character):
                self.add_error("characters", refusal.message)


class AwardForm(PartyForm):
    counter = forms.ChoiceField(label=_("Counter"), error_messages=GONE)
    amount = Hundredths(label=_("Amount"), most=counters.MAX_VALUE, help_text=_("A minus sign takes it away."))
    sets = forms.BooleanField(label=_("Set it to this, instead of adding"), required=False)
    reason = Line(label=_("Reason, which players will read"), max_length=200)

    field_order = ["counter", "amount", "sets", "characters", "reason"]

    def __init__(
        self, data: Any, offered: Sequence[Character], ticked: Sequence[Character], kept: Sequence[Counter]
    ) -> None:
        super().__init__(data, offered, ticked)
        self._counters = {counter.key: counter for counter in kept}
        self.offer("counter", [(counter.key, counter.label) for counter in kept])

    @property
    def chosen_counter(self) -> Counter:
        return self._counters[self.cleaned_data["counter"]]

    @property
    def amounts(self) -> dict[Character, int]:
        amount, sets = self.cleaned_data["amount"], self.cleaned_data["sets"]
        return {each: amount - counters.value_of(each, self.chosen_counter) if sets else amount for each in self.chosen}

    def clean(self) -> None:
        if self.cleaned_data.keys() >= {"counter", "amount", "characters"} and (fault := self._fault_in_amount()):
            self.add_error("amount", fault)

    def _fault_in_amount(self) -> str:
        counter = self.chosen_counter
        if not any(self.amounts.values()):
            return gettext("That amount changes nothing.")
        for character, amount in self.amounts.items():
            now = counters.value_of(character, counter)
            if not counters.lowest_value(counter) <= now + amount <= counters.MAX_VALUE:
                message = gettext("%(name)s has %(now)s, and cannot be left with %(then)s.")
                figures = {"now": figure(counter, now), "then": figure(counter, now + amount)}
                return message % {"name": character.name, **figures}
        return counters.fault_in_decimals(counter, self.cleaned_data["amount"])


class ConditionForm(PartyForm):
    condition = forms.ChoiceField(label=_("Condition"), error_messages=GONE)
    name = Line(label=_("Name"), max_length=MAX_NAME_LENGTH, required=False)
    forbids_acting = forms.BooleanField(label=_("It forbids acting"), required=False)
    lasts = forms.ChoiceField(
        label=_("It lasts"),
        required=False,
        choices=[("", _("As usual for it")), *((key, _(text)) for key, text in DURATIONS.items())],
    )
    rounds = Number(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=1, required=False)

    field_order = ["condition", "name", "forbids_acting", "lasts", "rounds", "characters"]

    def __init__(
        self, data: Any, offered: Sequence[Character], ticked: Sequence[Character], catalogue: Features
    ) -> None:
        super().__init__(data, offered, ticked)
        self._catalogue = catalogue
        known = [(entry.key, wording.with_full_duration(entry)) for entry in catalogue]
        self.offer("condition", [*known, (_ANOTHER, _("Another, with no bonuses"))])
        for name in ("name", "forbids_acting"):
            self.fields[name].widget.attrs["data-shown-if"] = f"condition {_ANOTHER}"
        self.fields["rounds"].widget.attrs["data-shown-if"] = "lasts rounds"

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("condition") == _ANOTHER and given.get("name") == "":
            self.add_error("name", _("Give it a name."))
        if given.get("lasts") != "rounds":
            self.errors.pop("rounds", None)
        elif "rounds" in given and not given["rounds"]:
            self.add_error("rounds", _("Say how many rounds."))

    @property
    def chosen_condition(self) -> Feature:
        given = self.cleaned_data
        own = Feature(given.get("name", ""), "condition", forbids_acting=given["forbids_acting"])
        condition = copy_for_a_sheet(find(self._catalogue, given["condition"]) or own)
        if not given["lasts"]:
            return condition
        return replace(condition, lasts=given["lasts"], rounds=given["rounds"] if given["lasts"] == "rounds" else 0)
