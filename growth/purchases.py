"""Spending experience: at once, or once the GM has approved."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns import counters, history
from campaigns.goods import Goods
from campaigns.happenings import figure
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member, Purchase
from combat.sheets import change_character
from growth.items import no_room
from growth.rules import growth_of
from rules_core.codec import dump, load
from rules_core.forms import Refusal, folded
from rules_core.growth.counters import EXPERIENCE, HUNDRED
from rules_core.growth.features import MAX_FEATURES, find, with_feature


def is_being_created(character: Character) -> bool:
    """Whether a sheet still answers to the budget: the GM has neither approved it nor given it experience."""
    return not (character.is_npc or character.approved or EXPERIENCE.key in character.counters)


def experience_to_spend(character: Character) -> int:
    """In hundredths, less what is set aside for purchases that wait."""
    set_aside = sum(character.purchases.values_list("cost", flat=True)) * HUNDRED
    return counters.value_of(character, counters.experience_of(character.campaign)) - set_aside


def goods_of(purchase: Purchase) -> Goods:
    return load(Goods, purchase.goods)


def price_of(character: Character, goods: Goods) -> int | Refusal:
    campaign, sheet = character.campaign, character.sheet
    if goods.advance:
        return growth_of(campaign).advancement.price(sheet, goods.advance, campaign.rules)
    assert goods.feature
    if find(sheet.features, goods.feature.key):
        return Refusal("", _("“%(name)s” is already on the sheet.") % {"name": goods.feature.name})
    return Refusal("", no_room()) if len(sheet.features) >= MAX_FEATURES else goods.feature.cost


def quote(character: Character, goods: Goods) -> int | Refusal:
    """The price of something, if the character can buy it now."""
    if any(_subject(goods_of(purchase)) == _subject(goods) for purchase in character.purchases.all()):
        return Refusal("", _("A purchase of that already waits for the GM."))
    price = price_of(character, goods)
    if isinstance(price, Refusal):
        return price
    return _refusal_if_short(character, price, experience_to_spend(character)) or price


def _subject(goods: Goods) -> Any:
    """What a purchase is of, whatever the rank."""
    if advance := goods.advance:
        return advance.kind, folded(advance.name), folded(advance.emphasis)
    return goods.feature and goods.feature.key


def _refusal_if_short(character: Character, price: int, experience: int) -> Refusal | None:
    if price * HUNDRED <= experience:
        return None
    has = figure(counters.experience_of(character.campaign), max(0, experience))
    message = _("It costs %(cost)d experience, and %(name)s has %(has)s to spend.")
    return Refusal("", message % {"cost": price, "name": character.name, "has": has})


def needs_approval(member: Member) -> bool:
    return member.campaign.approves_purchases and not member.is_gm


@needs_lock
def buy(character: Character, by: Member, goods: Goods) -> Refusal | None:
    """Buys something, or asks for it if it `needs_approval`."""
    price = quote(character, goods)
    if isinstance(price, Refusal):
        return price
    if needs_approval(by):
        character.purchases.create(goods=dump(goods), cost=price)
        history.record_and_announce(character, by, "purchase_asked", is_public=False, goods=dump(goods), cost=price)
    else:
        _deliver(character, by, goods, price)
    return None


@needs_lock
def approve(character: Character, purchase: Purchase, by: Member) -> Refusal | None:
    """Carries a purchase out. If the sheet has changed since, the player pays the lower of the two prices."""
    goods = goods_of(purchase)
    price = price_of(character, goods)
    if isinstance(price, Refusal):
        return price
    price = min(price, purchase.cost)
    experience = counters.value_of(character, counters.experience_of(character.campaign))
    if refusal := _refusal_if_short(character, price, experience):
        return refusal
    purchase.delete()
    _deliver(character, by, goods, price)
    return None


@needs_lock
def decline(character: Character, purchase: Purchase, by: Member, reason: str) -> None:
    history.record_and_announce(
        character, by, "purchase_declined", is_public=False, goods=purchase.goods, reason=reason
    )
    purchase.delete()


@needs_lock
def withdraw(character: Character, purchase: Purchase, by: Member) -> None:
    history.record_and_announce(character, by, "purchase_withdrawn", is_public=False, goods=purchase.goods)
    purchase.delete()


def _deliver(character: Character, by: Member, goods: Goods, price: int) -> None:
    campaign, sheet = character.campaign, character.sheet
    experience = counters.experience_of(campaign)
    counters.add_to_counter(character, experience, -price * HUNDRED)
    facts: dict[str, Any] = {"goods": dump(goods), "cost": price}
    now = counters.value_of(character, experience)
    history.record(character, by, "bought", counter=dump(experience), now=now, **facts)
    history.announce(campaign, [character], "bought", is_public=False, **facts)
    if goods.advance:
        change_character(character, growth_of(campaign).advancement.advanced(sheet, goods.advance))
    elif goods.feature:
        change_character(character, replace(sheet, features=with_feature(sheet.features, goods.feature)))


@needs_lock
def set_approval(campaign: Campaign, is_needed: bool) -> None:
    """Purchases that already wait go on waiting."""
    campaign.approves_purchases = is_needed
    campaign.save(update_fields=["approves_purchases"])
