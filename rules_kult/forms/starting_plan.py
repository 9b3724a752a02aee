"""The actions that a form opens with: this round's if there are any, or else what still holds of the last."""

from dataclasses import replace

from rules_core.growth.ticks import ticks_to_repeat
from rules_kult.board import KultFight
from rules_kult.plan import Action, Deed, Plan


def starting_action(fight: KultFight, who: str, phase: int) -> Action:
    if who not in fight.plans:
        return _aimed(fight, who, _as_last_round(fight, who, phase))
    actions = fight.plans[who].actions
    action = actions[phase - 1] if phase <= len(actions) else Action()
    is_due = fight.stage == "running" and fight.owes_plan(who) and phase == fight.board.phase
    if action.do == "decide" and is_due:
        action = replace(action, do=_usual_deed(fight, who))
    return _aimed(fight, who, action)


def _foes(fight: KultFight, who: str) -> list[str]:
    return [enemy for enemy in fight.enemies_of(who) if fight.board.fighters[enemy].can_act]


def _usual_deed(fight: KultFight, who: str) -> Deed:
    hold = fight.board.fighters[who].hold
    if hold is None:
        return "attack"
    return "wait" if hold.grade == "perfect" else "escape"


def _as_last_round(fight: KultFight, who: str, phase: int) -> Action:
    """Last round's action in this phase, if it bears repeating. Its points and words were for last round."""
    me, foes = fight.board.fighters[who], _foes(fight, who)
    actions = fight.last_plans.get(who, Plan()).actions
    last = actions[phase - 1] if phase <= len(actions) else Action("attack")
    usual = Action(_usual_deed(fight, who), if_hit=last.if_hit, invoke=ticks_to_repeat(me.kit, last.invoke))
    if last.do in ("wait", "decide") and usual.do != "escape":
        return replace(usual, do=last.do)
    if me.hold:
        return usual
    if last.do == "move":
        return replace(usual, do="move")
    if last.do == "draw" and last.weapon == _still_to_draw(fight, who, actions):
        return replace(usual, do="draw", weapon=last.weapon)
    if not last.is_offensive:
        return usual
    is_held = fight.board.held_by(who) is not None
    return replace(
        usual,
        do=last.do,
        target=last.target if last.target in foes and not is_held else None,
        fallback=last.fallback if last.fallback in foes else None,
        weapon=last.weapon if _is_natural(fight, who, last.weapon) else None,
    )


def _still_to_draw(fight: KultFight, who: str, actions: tuple[Action, ...]) -> str | None:
    """The weapon that last round was to end with, if something stopped it from being drawn."""
    me = fight.board.fighters[who]
    wanted = next(action.weapon for action in reversed(actions) if action.do == "draw")
    return None if wanted == me.drawn or wanted in me.condition.broken else wanted


def _is_natural(fight: KultFight, who: str, name: str | None) -> bool:
    """Whether a weapon is ready whatever is in hand."""
    weapon = fight.board.fighters[who].ready(name)
    return weapon is not None and weapon.kind == "natural"


def _aimed(fight: KultFight, who: str, action: Action) -> Action:
    """The action with a target who is still there. Any action gets one, in case its deed is changed to an attack."""
    left = [other for other in fight.known_to(who) if not fight.board.fighters[other].is_lost]
    wanted = (action.target, fight.board.held_by(who), action.fallback, *_foes(fight, who))
    target = next((other for other in wanted if other in left), None)
    if target is None and action.is_offensive:
        # The first target offered would be an ally.
        return replace(action, do="wait")
    keeps_fallback = action.fallback in left and (target == action.target or target != action.fallback)
    return replace(action, target=target, fallback=action.fallback if keeps_fallback else None)
