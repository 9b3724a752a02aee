"""Results as they stand once the GM has changed them, for the narration draft."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_kult import events as ev
from rules_kult.board import Combatant, KultFight
from rules_kult.sheet import Sheet
from rules_kult.wounds import LEVELS, Level, Wounds, suffer

_OF_A_BLOW = (ev.Attacked, ev.Defended, ev.ArmourRolled, ev.DamageRolled, ev.HeroPointsSpent)
_OF_A_STRUGGLE = (ev.Struggled, ev.StruggleAmended)


def wounded(who: str, target: Combatant, level: Level) -> ev.Wounded:
    wounds, reached = suffer(target.condition.wounds, level, target.stats.constitution)
    return ev.Wounded(who, level, reached, wounds, target.actions_with(wounds))


def wound_as_it_stands(before: KultFight, event: Event, sheet: Sheet) -> Event | None:
    now = sheet.condition.wounds
    if not isinstance(event, ev.Wounded) or now == event.wounds:
        return event
    target = before.board.fighters[event.fighter]
    gravest_first = [wounded(event.fighter, target, level) for level in reversed(LEVELS)]
    if exact := next((wound for wound in gravest_first if wound.wounds == now), None):
        return exact
    if _still_shows(event, now):
        return event
    lesser = (wound for wound in gravest_first if wound.wounds.gravity < event.wounds.gravity)
    return next((wound for wound in lesser if _still_shows(wound, now)), None)


def _still_shows(wound: ev.Wounded, now: Wounds) -> bool:
    """Whether a wound is among these, whatever became of the others."""
    if wound.wounds.dead or now.dead:
        return now.dead
    count = ("scratches", "light", "serious")[LEVELS.index(wound.reached)]
    return bool(getattr(now, count) >= getattr(wound.wounds, count))


def without_overruled(events: Sequence[Event]) -> Sequence[Event]:
    told: list[Event] = []
    start = 0
    for event in events:
        if isinstance(event, ev.Attacked | ev.Struggled):
            start = len(told)
        action = told[start:]
        if isinstance(event, ev.BlowRuled):
            told[start:] = [*(each for each in action if not isinstance(each, _OF_A_BLOW)), *_blow_as_ruled(event)]
        elif isinstance(event, ev.PointsReturned):
            told[start:] = [replace(each, points=0) if isinstance(each, _OF_A_STRUGGLE) else each for each in action]
        else:
            told.append(event)
    return told


def _blow_as_ruled(ruling: ev.BlowRuled) -> list[Event]:
    blow, kind = ruling.blow, ruling.result.kind
    told: list[Event] = [ev.Attacked(blow.attacker, blow.target, blow)]
    if blow.attack.success and blow.defence:
        stopped = kind in ("dodged", "parried")
        told.append(ev.Defended(blow.target, blow.attacker, blow.defence, blow.attack.effect, stopped))
    if blow.armour and kind == "armoured":
        told.append(ev.ArmourRolled(blow.target, blow.armour_rating, blow.armour, stopped=True))
    return told
