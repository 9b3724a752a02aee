"""The sentences for what characters earn, spend and hand over. A notice and a history word them alike."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.goods import Goods
from campaigns.models import Campaign
from rules_core.codec import load
from rules_core.growth import wording
from rules_core.growth.contract import Gear, Growth
from rules_core.growth.counters import HUNDRED, Counter
from rules_core.growth.features import Feature
from web.phrases import listed

SENTENCES = {
    "counter": gettext_noop("%(counter)s %(amount)s for %(names)s."),
    "bought": gettext_noop("%(names)s spends %(cost)d experience on %(goods)s."),
    "purchase_asked": gettext_noop("%(names)s asks to spend %(cost)d experience on %(goods)s."),
    "purchase_declined": gettext_noop("The GM declines a purchase by %(names)s: %(goods)s."),
    "purchase_withdrawn": gettext_noop("%(names)s withdraws a purchase: %(goods)s."),
    "condition_set": gettext_noop("A condition for %(names)s: %(condition)s."),
    "condition_cleared": gettext_noop("A condition ends for %(names)s: %(thing)s."),
    "rested": gettext_noop("The GM grants a rest to %(names)s."),
    "noted": gettext_noop("%(names)s gains an item: %(thing)s."),
    "lost": gettext_noop("%(names)s loses an item: %(thing)s."),
    "used": gettext_noop("%(names)s uses an item: %(thing)s."),
    "discarded": gettext_noop("%(names)s throws away: %(thing)s."),
    "gave": gettext_noop("%(names)s gives to %(other)s: %(thing)s."),
    "looted": gettext_noop("%(names)s takes from %(other)s: %(thing)s."),
    "stashed": gettext_noop("From %(names)s to the party's stash: %(thing)s."),
    "unstashed": gettext_noop("From the party's stash to %(names)s: %(thing)s."),
}


def happening(campaign: Campaign, code: str, facts: Mapping[str, Any], name: Callable[[str], str]) -> str:
    """A sentence for the reader. `name` gives what they call a character."""
    growth = campaign.system.growth
    assert growth
    words = {**facts, "names": listed(map(name, facts["about"])), "other": name(facts.get("other", ""))}
    said = [_(SENTENCES[code]) % (words | _worded(growth, facts))]
    if facts.get("reason"):
        said.append(_("Reason: %(reason)s") % {"reason": facts["reason"]})
    return " ".join(said)


def _worded(growth: Growth, facts: Mapping[str, Any]) -> dict[str, str]:
    """The facts that are stored whole, in the reader's language."""
    if "goods" in facts:
        return {"goods": load(Goods, facts["goods"]).label(growth.scope)}
    if "counter" in facts:
        counter = load(Counter, facts["counter"])
        return {"counter": counter.label, "amount": signed_figure(counter, facts["amount"])}
    if "condition" in facts:
        return {"condition": wording.with_duration(load(Feature, facts["condition"]))}
    if "gear" in facts:
        return {"thing": growth.arms.gear_name(load(Gear, facts["gear"]))}
    return {"thing": so_many(facts["thing"], facts.get("quantity", 1))} if "thing" in facts else {}


def so_many(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity}"


def figure(counter: Counter, value: int) -> str:
    """A counter's value as the reader writes numbers. Decimals from before the GM took them away are still shown."""
    needed = 2 if value % 10 else 1 if value % HUNDRED else 0
    digits = number_format(Decimal(abs(value)) / HUNDRED, max(needed, counter.decimals))
    return f"−{digits}" if value < 0 else digits


def signed_figure(counter: Counter, amount: int) -> str:
    return f"+{figure(counter, amount)}" if amount > 0 else figure(counter, amount)
