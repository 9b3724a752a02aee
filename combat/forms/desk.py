from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Character
from combat.fallen import is_helpless, refusal_if_fallen
from rules_core.forms import Refusal
from rules_core.growth.amounts import Amount
from rules_core.growth.bonus_form import MAX_AMOUNT_LENGTH, amount_help, read_amount
from rules_core.growth.features import Bonus
from rules_core.growth.scope import Scope
from web.fields import NO_LONGER_OFFERED, DayField, Line, Number

_ATTACK = "attack"


class ReasonForm(forms.Form):
    reason = Line(label=_("Reason, which players will read"), max_length=200)

    def __init__(self, data: Any, choices: Sequence[tuple[str, str]] = (), label: Any = "") -> None:
        super().__init__(data)
        if choices:
            self.fields["choice"] = forms.ChoiceField(label=label, choices=choices, error_messages=NO_LONGER_OFFERED)
            self.order_fields(["choice"])


class OutcomeForm(ReasonForm):
    def __init__(self, data: Any, choices: Sequence[tuple[str, str]]) -> None:
        super().__init__(data, choices, _("Outcome"))
        if choices:
            # A closed list on a phone would cut off what an outcome costs.
            self.fields["choice"].widget = forms.RadioSelect(choices=choices)


class UndoForm(forms.Form):
    """The corrections that going back would keep, which the GM may undo instead."""

    undo = forms.TypedMultipleChoiceField(
        label=_("Undo these too"),
        help_text=_(
            "They were made since, and are kept unless you tick them. "
            "Wounds that you took off count first against those that are undone."
        ),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages=NO_LONGER_OFFERED,
    )

    def __init__(self, data: Any, corrections: Sequence[tuple[int, str]]) -> None:
        super().__init__(data)
        self.corrections = corrections
        self.fields["undo"].choices = corrections  # type: ignore[attr-defined]

    def chosen(self) -> list[int]:
        return self.cleaned_data["undo"] if self.is_valid() else []


class DecisionForm(forms.Form):
    question = forms.IntegerField()
    choice = forms.CharField(required=False)


class ModifierForm(forms.Form):
    name = Line(label=_("What it is for"), max_length=60)
    amount = Number(label=_("Modifier"), min_value=-50, max_value=50, required=False)
    tn = Number(label=_("Or the number to roll against"), min_value=0, max_value=200, required=False)

    def __init__(self, *args: Any, scope: Scope | None = None, **options: Any) -> None:
        """With a game system's `scope`, the modifier can be whatever a bonus can."""
        super().__init__(*args, **options)
        self._scope = scope
        if scope:
            targets = [(to, _(target.label)) for to, target in scope.targets.items() if target.in_a_round]
            self.fields["amount"] = Line(
                label=_("Modifier"), max_length=MAX_AMOUNT_LENGTH, required=False, help_text=amount_help(scope)
            )
            self.fields["to"] = forms.ChoiceField(label=_("To what"), choices=targets, required=False)
            self.fields["tn"].widget.attrs["data-shown-if"] = f"to {_ATTACK}"
            self.order_fields(["name", "to"])

    def clean(self) -> None:
        given = self.cleaned_data
        to = given.get("to") or _ATTACK
        if to != _ATTACK:
            self.errors.pop("tn", None)
            given["tn"] = None
        if "amount" not in given:
            return
        if given["amount"] == "0":
            given["amount"] = 0
        if bool(given["amount"]) == (given.get("tn") is not None):
            self.add_error("amount", _("Give a modifier or a number, but not both."))
        elif self._scope and given["amount"]:
            self._read_bonus(self._scope, to)

    def _read_bonus(self, scope: Scope, to: str) -> None:
        amount = read_amount(scope, to, self.cleaned_data["amount"], "amount")
        if isinstance(amount, Refusal):
            self.add_error("amount", amount.message)
        elif to == _ATTACK and amount == Amount(amount.flat):
            self.cleaned_data["amount"] = amount.flat
        else:
            self.cleaned_data |= {"amount": 0, "bonus": Bonus(to, amount)}


class LeaveForm(forms.Form):
    how = forms.ChoiceField(
        label=_("How"),
        choices=[("fled", _("Flees")), ("surrendered", _("Surrenders")), ("withdrawn", _("Is withdrawn"))],
    )


class RollRequestForm(forms.Form):
    characters = forms.MultipleChoiceField(label=_("From"), widget=forms.CheckboxSelectMultiple)
    about = Line(label=_("What it is for"), max_length=100)
    against = forms.ChoiceField(label=_("Opposed by"), required=False)
    hidden = forms.BooleanField(label=_("Hide how hard it is"), required=False)
    secret = forms.BooleanField(label=_("Secret: only I see the result"), required=False)
    by = DayField(label=_("By"))

    def __init__(self, party: Sequence[Character], others: Sequence[Character], data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self._cast = {character.uid: character for character in (*party, *others)}
        self.fields["characters"].choices = [(c.uid, _roller_name(c)) for c in party]  # type: ignore[attr-defined]
        self.fields["against"].choices = [("", _("Nobody")), *((c.uid, _roller_name(c)) for c in others)]  # type: ignore[attr-defined]

    def clean(self) -> None:
        rollers, against = self.cleaned_data.get("characters", ()), self.cleaned_data.get("against")
        if against in rollers:
            self.add_error("against", _("Nobody can oppose themselves."))
        for field, chosen in (("characters", rollers), ("against", [against] if against else [])):
            for who in chosen:
                if fallen := refusal_if_fallen(self._cast[who]):
                    self.add_error(field, fallen.message)


def _roller_name(character: Character) -> str:
    return _("%(name)s (fallen)") % {"name": character.name} if is_helpless(character) else character.name
