"""What failing a requested roll brings, and taking it back when a second chance turns the failure."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns import counters
from campaigns.locking import needs_lock
from campaigns.models import Character, Scene
from combat import conditions
from combat.effects import Consequence, Suffered, effects_of, set_effects
from combat.models import Action
from combat.sheets import fight_of
from rules_core.events import Event, FeatureDropped, FeatureSet, Opposed
from rules_core.growth.features import find


@needs_lock
def settle(action: Action, character: Character, check: Sequence[Event]) -> list[Event]:
    """Brings a character in line with how a check now stands, and gives the events that tell of it."""
    effects = effects_of(action)
    if effects.on_failure is None or _has_failed(character, check) == (effects.suffered is not None):
        return []
    # A fight tells of its own fighters' conditions.
    is_told_here = not fight_of(character)
    if effects.suffered:
        told = _take_back(character, action.entry.scene, effects.on_failure, effects.suffered)
        set_effects(action, replace(effects, suffered=None))
    else:
        told, suffered = _suffer(character, action.entry.scene, effects.on_failure)
        set_effects(action, replace(effects, suffered=suffered))
    return told if is_told_here else []


def _has_failed(character: Character, check: Sequence[Event]) -> bool:
    if isinstance(check[-1], Opposed):
        return check[-1].target == character.uid
    growth = character.campaign.system.growth
    return bool(growth and growth.care.has_failed(check))


def _suffer(character: Character, scene: Scene, consequence: Consequence) -> tuple[list[Event], Suffered]:
    amount = _add_to_counter(character, scene, consequence, consequence.amount)
    if (condition := consequence.condition) is None:
        return [], Suffered(amount)
    earlier = find(character.sheet.features, condition.key)
    conditions.put_on(character, condition, None, consequence.reason)
    return [FeatureSet(character.uid, condition, is_news=True)], Suffered(amount, earlier)


def _take_back(character: Character, scene: Scene, consequence: Consequence, suffered: Suffered) -> list[Event]:
    _add_to_counter(character, scene, consequence, -suffered.amount)
    condition = consequence.condition
    if condition is None or find(character.sheet.features, condition.key) is None:
        return []
    if suffered.earlier_condition is None:
        conditions.take_off(character, condition, None)
        return [FeatureDropped(character.uid, condition)]
    if suffered.earlier_condition != condition:
        conditions.put_on(character, suffered.earlier_condition, None)
    return []


def _add_to_counter(character: Character, scene: Scene, consequence: Consequence, amount: int) -> int:
    # The GM may have deleted the counter since asking.
    counter = counters.find_counter(character.campaign, consequence.counter)
    if counter is None or not amount:
        return 0
    return counters.award(character.campaign, {character: amount}, counter, consequence.reason, None, scene)[character]
