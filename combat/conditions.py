"""Setting and clearing the conditions on a sheet. A running fight tells of them itself."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns import history
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member, Scene
from combat.sheets import change_features, fight_of
from rules_core.codec import dump
from rules_core.forms import Refusal
from rules_core.growth import wording
from rules_core.growth.features import Feature, hindrance, with_feature, without


@needs_lock
def set_condition(
    campaign: Campaign, characters: Sequence[Character], condition: Feature, by: Member, where: Scene | None = None
) -> None:
    """Gives characters a condition. One of the same name starts afresh."""
    outside_fights = [character for character in characters if not fight_of(character)]
    history.announce(campaign, outside_fights, "condition_set", is_public=True, where=where, condition=dump(condition))
    for character in characters:
        put_on(character, condition, by)


@needs_lock
def clear_condition(character: Character, condition: Feature, by: Member, where: Scene | None = None) -> None:
    if not fight_of(character):
        history.announce(
            character.campaign, [character], "condition_cleared", is_public=True, where=where, thing=condition.name
        )
    take_off(character, condition, by)


@needs_lock
def put_on(character: Character, condition: Feature, by: Member | None, reason: str = "") -> None:
    """Changes the sheet and the history, for a caller that tells the thread itself."""
    history.record(character, by, "condition_set", condition=dump(condition), reason=reason)
    change_features(character, with_feature(character.sheet.features, condition))


@needs_lock
def take_off(character: Character, condition: Feature, by: Member | None) -> None:
    history.record(character, by, "condition_cleared", thing=condition.name)
    change_features(character, without(character.sheet.features, condition.key))


def refusal_if_stopped(character: Character, field: str = "") -> Refusal | None:
    """Why a condition keeps a character from rolling. One that lasts some rounds stops nothing outside a fight."""
    if character.campaign.system.growth is None:
        return None
    in_a_fight = hasattr(character, "engagement")
    stopping = hindrance(tuple(each for each in character.sheet.features if in_a_fight or not each.is_timed))
    return Refusal(field, wording.cannot_act(stopping)) if stopping else None


def refusal_if_fighting(character: Character, field: str = "") -> Refusal | None:
    if not hasattr(character, "engagement"):
        return None
    return Refusal(field, _("%(name)s is in a fight. Wait until it ends.") % {"name": character.name})
