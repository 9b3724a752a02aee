"""The form in which a player chooses what to buy with experience."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns import repeats
from campaigns.catalogue import copy_for_a_sheet
from campaigns.goods import Goods
from campaigns.models import Character
from growth import purchases
from growth.rules import growth_of
from rules_core.forms import Refusal, folded
from rules_core.growth.contract import Advance, Rank
from rules_core.growth.features import MAX_NAME_LENGTH, Features, of_kind
from web.fields import Line, Number

_NEW_SKILL, _EMPHASIS = "new_skill", "emphasis"
_MAX_SKILL_LENGTH = 40


class PurchaseForm(forms.Form):
    what = forms.ChoiceField(
        label=_("What to buy"),
        error_messages={
            "required": _("Choose what to buy."),
            "invalid_choice": _("That is already bought, or its price has changed. Nothing was spent: choose again."),
        },
    )
    skill = Line(label=_("Skill"), max_length=_MAX_SKILL_LENGTH, required=False)
    ranks = Number(label=_("How many ranks"), min_value=1, max_value=99, initial=1, required=False)
    emphasis = Line(label=_("Emphasis"), max_length=MAX_NAME_LENGTH, required=False)

    def __init__(self, data: Any, character: Character, catalogue: Features) -> None:
        super().__init__(data, use_required_attribute=False)
        self._character, self._sheet = character, character.sheet
        self._growth = growth_of(character.campaign)
        self._offers: dict[str, Goods] = {}
        what = self.fields["what"]
        assert isinstance(what, forms.ChoiceField)
        what.choices = [("", _("Choose…")), *(group for group in self._groups(catalogue) if group[1])]
        ranked = " ".join(value for value, goods in self._offers.items() if goods.advance)
        shown_if = {"skill": f"{_NEW_SKILL} {_EMPHASIS}", "ranks": f"{_NEW_SKILL} {ranked}", "emphasis": _EMPHASIS}
        for name, values in shown_if.items():
            self.fields[name].widget.attrs["data-shown-if"] = f"what {values}".strip()

    def _groups(self, catalogue: Features) -> list[tuple[Any, list[tuple[str, Any]]]]:
        scope, advancement = self._growth.scope, self._growth.advancement
        ranks = advancement.ranks(self._sheet)
        traits = [_raising(rank, 1) for rank in ranks if rank.kind == "trait"]
        skills = [_raising(rank, 1) for rank in ranks if rank.kind == "skill"]
        skills.sort(key=lambda goods: folded(goods.label(scope)))
        talents = [Goods(feature=copy_for_a_sheet(entry)) for entry in of_kind(catalogue, "technique", "advantage")]
        more: list[tuple[str, Any]] = [(_NEW_SKILL, _("A new skill…"))]
        if (cost := advancement.emphasis_cost(self._character.campaign.rules)) is not None:
            more.append((_EMPHASIS, _priced(gettext("An emphasis…"), cost)))
        return [
            (_("Traits"), self._offer(traits)),
            (_("Skills"), self._offer(skills) + more),
            (_("Techniques and advantages"), self._offer(talents)),
        ]

    def _offer(self, candidates: list[Goods]) -> list[tuple[str, Any]]:
        options = []
        for goods in candidates:
            price = purchases.price_of(self._character, goods)
            if not isinstance(price, Refusal):
                # The value names the rank and the price, so an old page cannot buy the next rank or pay more.
                value = repeats.key_of(repr(goods), price)[:10]
                self._offers[value] = goods
                options.append((value, _priced(goods.label(self._growth.scope), price)))
        return options

    def clean(self) -> None:
        what = self.cleaned_data.get("what", "")
        for name in ("skill", "ranks", "emphasis"):
            if what not in self.fields[name].widget.attrs["data-shown-if"].split()[1:]:
                self.errors.pop(name, None)
        if self.errors:
            return
        goods = self._goods(what)
        price = goods if isinstance(goods, Refusal) else purchases.quote(self._character, goods)
        if isinstance(price, Refusal):
            self.refuse(price)
        else:
            self.cleaned_data |= {"goods": goods, "price": price}

    def refuse(self, refusal: Refusal) -> None:
        boxes = {"name": "skill", "rank": "ranks", "emphasis": "emphasis"}
        self.add_error(boxes.get(refusal.field, "what"), refusal.message)

    def _goods(self, what: str) -> Goods | Refusal:
        given, advancement = self.cleaned_data, self._growth.advancement
        ranks = given.get("ranks") or 1
        if offered := self._offers.get(what):
            return replace(
                offered, advance=offered.advance and replace(offered.advance, rank=offered.from_rank + ranks)
            )
        if not given["skill"]:
            return Refusal("name", gettext("Name the skill."))
        skill = advancement.new_skill(self._sheet, given["skill"])
        if what == _EMPHASIS:
            return Goods(Advance("emphasis", skill.name, emphasis=given["emphasis"]))
        if skill.now:
            message = gettext("“%(name)s” is already on the sheet. To raise it, choose it in the list.")
            return Refusal("name", message % {"name": self._growth.scope.label(skill.name)})
        return _raising(skill, ranks)


def _raising(rank: Rank, by: int) -> Goods:
    return Goods(Advance(rank.kind, rank.name, rank.now + by), from_rank=rank.now)


def _priced(label: str, price: int) -> str:
    return gettext("%(goods)s · costs %(cost)d") % {"goods": label, "cost": price}
