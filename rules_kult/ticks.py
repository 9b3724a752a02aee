"""The ticks of a plan, action by action."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules_core.growth.kit import Kit
from rules_kult.board import ALL_ROUND, KultFight
from rules_kult.plan import Action, Plan


def as_far_as_uses_go(kit: Kit, actions: Sequence[Action]) -> list[Action]:
    """The actions without the ticks for which no use would be left."""
    ticked: Counter[str] = Counter()
    kept = []
    for action in actions:
        invoke = tuple(name for name in action.invoke if _can_tick_again(kit, name, ticked[name.casefold()]))
        ticked.update({name.casefold() for name in invoke})
        kept.append(replace(action, invoke=invoke))
    return kept


def _can_tick_again(kit: Kit, name: str, times: int) -> bool:
    for feature in (feature for feature in kit.features if feature.is_named(name)):
        # One use of these pays for every phase of the round.
        holds_all_round = any(bonus.chosen and bonus.to in ALL_ROUND for bonus in feature.bonuses)
        left = feature.uses_left
        if left is None or (0 if holds_all_round else times) < left + (feature.name in kit.paid_for):
            return True
    return False


def actions_given(fight: KultFight, who: str, plan: Plan) -> int:
    """The number of actions that a fighter would have under a plan, which may tick for more."""
    me = fight.board.fighters[who]
    usable = (feature for feature in me.kit.features if me.kit.can_tick(feature))
    ticked = (feature.name for feature in usable if any(map(feature.is_named, plan.ticks)))
    return max(me.actions, replace(me, all_round=(*me.all_round, *ticked)).actions)


def with_extra_actions(fight: KultFight, who: str, plan: Plan) -> Plan:
    """A plan whose last attack fills any actions that its ticks add. A form has no boxes for those yet."""
    attack = next((action for action in reversed(plan.actions) if action.do == "attack"), Action())
    again = Action(attack.do, attack.target, attack.fallback, if_hit=attack.if_hit)
    return replace(plan, actions=(*plan.actions, *[again] * (actions_given(fight, who, plan) - len(plan.actions))))
