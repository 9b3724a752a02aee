"""The part of the standing orders' form that says which features they tick."""

from django.utils.translation import gettext as _

from campaigns.models import Character
from rules_core.forms import Field, Form, Section
from rules_core.growth import ticks


def ticks_in_orders(character: Character) -> Form:
    """Nothing for a character who has nothing to tick. One with no uses left is offered, as uses come back."""
    growth = character.campaign.system.growth
    if growth is None:
        return ()
    targets = ticks.targets_in_a_plan(growth.scope)
    able = [each for each in character.sheet.features if any(b.chosen and b.to in targets for b in each.bonuses)]
    ticked = tuple(each.name for each in able if any(map(each.is_named, character.orders.invoke)))
    help_ = _("Orders tick only these, whenever they can. A limited one is used up.")
    offered = ticks.tick_options(growth.scope, able)
    field = Field(ticks.INVOKE, _("Use"), "choices", ticked, help_, offered, is_wordy=True)
    return (Section("", (field,)),) if able else ()
