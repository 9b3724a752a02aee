"""The form in which a technique, an advantage, an item or a condition is written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules_core.forms import Field, Form, Refusal, Section, Values, options
from rules_core.growth.bonus_form import bonus_rows, read_bonuses
from rules_core.growth.features import MAX_NAME_LENGTH, MAX_QUANTITY, TALENTS, Feature, Features
from rules_core.growth.scope import Scope
from rules_core.growth.wording import KINDS

MAX_TEXT_LENGTH = 2000
MAX_ROUNDS = 99
DURATIONS = {
    "rounds": gettext_noop("Some rounds"),
    "fight": gettext_noop("Until the fight ends"),
    "rest": gettext_noop("Until a rest"),
    "cleared": gettext_noop("Until the GM clears it"),
}
_LIMITS = {
    "none": gettext_noop("No limit"),
    "fight": gettext_noop("Per fight"),
    "rest": gettext_noop("Between rests"),
    "item": gettext_noop("Uses an item up"),
}
_BELONGING = (*TALENTS, "item")
_CONDITION = ("kind", ("condition",))


@dataclass(frozen=True)
class FeatureForm:
    """The boxes for one feature, and the reading of them."""

    scope: Scope
    start: Feature
    """What the boxes open with."""
    others: Features
    """The rest of the list that it is in."""
    names: Sequence[str]
    """The skills and weapons that its bonuses may depend on, besides the game's own."""
    in_catalogue: bool = False

    @property
    def spec(self) -> Form:
        bonuses = bonus_rows(self.scope, self.start.bonuses, self.names)
        about_bonuses = _(
            "Each can need a skill, a trait or a weapon. Leave them empty for something that no roll reads."
        )
        return (
            Section("", self._identity()),
            Section(_("Bonuses"), rows=bonuses, help=about_bonuses),
            Section("", (*self._limits(), *self._duration(), *self._for_the_gm())),
        )

    def _identity(self) -> tuple[Field, ...]:
        start = self.start
        kinds = {kind: label for kind, label in KINDS.items() if self.in_catalogue or kind in _BELONGING}
        about_cost = _("In points. A disadvantage gives them.")
        fields = [
            Field("name", _("Name"), "line", start.name, high=MAX_NAME_LENGTH),
            Field("kind", _("Kind"), "choice", start.kind, options=options(kinds)),
            Field("cost", _("Cost"), "number", start.cost or None, about_cost, high=999, shown_if=("kind", _BELONGING)),
            Field("text", _("Description"), "text", start.text, high=MAX_TEXT_LENGTH),
        ]
        if not self.in_catalogue:
            quantity = Field("quantity", _("Quantity"), "number", start.quantity, high=MAX_QUANTITY, blank=1)
            fields.insert(2, replace(quantity, shown_if=("kind", ("item",))))
        return tuple(fields)

    def _limits(self) -> tuple[Field, ...]:
        limit = Field("limit", _("Limit on ticks"), "choice", self.start.limit, options=options(_LIMITS))
        uses = Field("uses", _("Uses"), "number", self.start.uses, low=1, blank=1)
        return replace(limit, shown_if=("kind", _BELONGING)), replace(uses, shown_if=("limit", ("fight", "rest")))

    def _duration(self) -> tuple[Field, ...]:
        if not self.in_catalogue:
            return ()
        start = self.start
        rounds = Field("rounds", _("Rounds"), "number", start.rounds or 1, low=1, high=MAX_ROUNDS, blank=1)
        return (
            Field("lasts", _("It lasts"), "choice", start.lasts, options=options(DURATIONS), shown_if=_CONDITION),
            replace(rounds, shown_if=("lasts", ("rounds",))),
            Field("forbids_acting", _("It forbids acting"), "flag", start.forbids_acting, shown_if=_CONDITION),
        )

    def _for_the_gm(self) -> tuple[Field, ...]:
        if not self.in_catalogue:
            return ()
        fields = [
            Field("is_secret", _("Secret: only I see it in the catalogue"), "flag", self.start.is_secret),
            Field("any_name", _("Accept a skill or weapon that no sheet has yet"), "flag"),
        ]
        if self.start.name:
            help_ = _("A copy that was rewritten on its sheet stays as it is.")
            fields.append(Field("updates_copies", _("Also change it on the sheets that have it"), "flag", True, help_))
        return tuple(fields)

    def read_effects(self, values: Values) -> Feature | Refusal:
        """The feature as far as the rules care, so that it can be read back before it has a name."""
        kept = [bonus.only_with for bonus in self.start.bonuses if bonus.only_with]
        bonuses = read_bonuses(self.scope, values, None if values.get("any_name") else (*self.names, *kept))
        if isinstance(bonuses, Refusal):
            return bonuses
        feature = Feature(values["name"], values["kind"], values["text"], bonuses)
        feature = replace(feature, is_secret=values.get("is_secret", False))
        return _as_condition(feature, values) if feature.is_condition else self._as_belonging(feature, values)

    def _as_belonging(self, feature: Feature, values: Values) -> Feature | Refusal:
        limit, is_item = values["limit"], feature.kind == "item"
        if limit != "none" and not any(bonus.chosen for bonus in feature.bonuses):
            return Refusal("limit", _("A limit counts ticks. Mark a bonus as counting only when it is ticked."))
        if limit == "item" and not is_item:
            return Refusal("limit", _("Only an item can be used up."))
        is_counted = limit in ("fight", "rest")
        return replace(
            feature,
            cost=values["cost"],
            limit=limit,
            uses=values["uses"] if is_counted else 1,
            used=self.start.used if is_counted else 0,
            quantity=values.get("quantity", 1) if is_item else 1,
        )

    def read(self, values: Values) -> Feature | Refusal:
        name = values["name"]
        if not name:
            return Refusal("name", _("Give it a name, which the rolls will show."))
        feature = self.read_effects(values)
        if isinstance(feature, Refusal) or feature.key == self.start.key:
            return feature
        # A new one that is already there just so was saved by this very form, before Back.
        was_just_saved = not self.start.name and feature in self.others
        if any(other.is_named(name) for other in self.others) and not was_just_saved:
            return Refusal("name", _("There is already something called “%(name)s” here.") % {"name": name})
        return feature


def _as_condition(feature: Feature, values: Values) -> Feature:
    rounds = values["rounds"] if values["lasts"] == "rounds" else 0
    return replace(feature, lasts=values["lasts"], rounds=rounds, forbids_acting=values["forbids_acting"])
