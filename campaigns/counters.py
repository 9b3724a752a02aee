"""The numbers that a campaign keeps for each player character, such as experience. Values are whole hundredths."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns import history
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member, Scene
from campaigns.viewer import Viewer
from rules_core.codec import dump, load
from rules_core.growth.counters import EXPERIENCE, HUNDRED, Counter

MAX_COUNTERS = 20
MAX_VALUE = 1_000_000 * HUNDRED


def counters_of(campaign: Campaign) -> tuple[Counter, ...]:
    if campaign.stored_counters is not None:
        return tuple(load(Counter, counter) for counter in campaign.stored_counters)
    return campaign.system.growth.counters if campaign.system.growth else ()


def find_counter(campaign: Campaign, key: str) -> Counter | None:
    return next((counter for counter in counters_of(campaign) if counter.key == key), None)


def experience_of(campaign: Campaign) -> Counter:
    return find_counter(campaign, EXPERIENCE.key) or EXPERIENCE


def value_of(character: Character, counter: Counter) -> int:
    return int(character.counters.get(counter.key, counter.start))


def lowest_value(counter: Counter) -> int:
    return 0 if counter.key == EXPERIENCE.key else -MAX_VALUE


def fault_in_decimals(counter: Counter, amount: int) -> str:
    """Why an amount is finer than a counter is kept. Empty if it is not."""
    if not amount % (HUNDRED // 10**counter.decimals):
        return ""
    message = _("%(counter)s takes one decimal.") if counter.decimals else _("%(counter)s takes whole numbers.")
    return message % {"counter": counter.label}


def visible_counters(viewer: Viewer, character: Character) -> list[tuple[Counter, int]]:
    """The counters of a character that a member may read, each with its value."""
    kept = () if character.is_npc else counters_of(viewer.campaign)
    return [(each, value_of(character, each)) for each in kept if each.is_public or viewer.controls(character)]


@needs_lock
def set_counters(campaign: Campaign, counters: Sequence[Counter]) -> None:
    campaign.stored_counters = [dump(counter) for counter in counters]
    campaign.save(update_fields=["stored_counters"])


@needs_lock
def add_to_counter(character: Character, counter: Counter, amount: int) -> int:
    """Changes a counter as far as its limits allow, and gives the amount by which it did."""
    before = value_of(character, counter)
    after = max(lowest_value(counter), min(MAX_VALUE, before + amount))
    character.counters = character.counters | {counter.key: after}
    character.save(update_fields=["counters"])
    return after - before


@needs_lock
def award(
    campaign: Campaign,
    amounts: dict[Character, int],
    counter: Counter,
    reason: str,
    by: Member | None,
    where: Scene | None = None,
) -> dict[Character, int]:
    """Changes a counter for some characters, and tells whoever may read it. It gives the amounts as they counted."""
    counted = {character: add_to_counter(character, counter, amount) for character, amount in amounts.items()}
    for amount in dict.fromkeys(filter(None, counted.values())):
        alike = [character for character in counted if counted[character] == amount]
        facts = {"counter": dump(counter), "amount": amount, "reason": reason}
        for character in alike:
            history.record(character, by, "counter", now=value_of(character, counter), **facts)
        history.announce(campaign, alike, "counter", is_public=counter.is_public, where=where, **facts)
    return counted
