"""The GM's corrections, made again after a rewind. Each is kept as the same change."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.events import Event, FeatureDropped, FeatureSet
from rules_core.growth import carrying
from rules_core.keeping import kept_harm
from rules_l5r.board import Combatant, L5RFight
from rules_l5r.events import Acted, Adjusted, Floored, GrappleBroken
from rules_l5r.sheet import Condition
from rules_l5r.wounds import is_fatal

_COUNTS = ("wounds", "void_spent", "vest_wear", "disabled_arms", "disabled_legs")


def is_adjustment(event: Event) -> bool:
    return isinstance(event, Adjusted | FeatureSet | FeatureDropped)


def keep(before: L5RFight, event: Event, rewound: L5RFight) -> Sequence[Event]:
    who = event.concerns[0]
    me = rewound.board.fighters[who]
    match event:
        case Adjusted(condition=after):
            return [Adjusted(who, _changed(me, before.board.fighters[who].condition, after))]
        case FeatureSet() | FeatureDropped():
            return carrying.kept(before.board.fighters[who].kit, event, me.kit)
        case Floored():
            return [] if me.prone else [event]
        case Acted(do="stand"):
            return [event] if me.prone else []
        case GrappleBroken(target=other):
            return [event] if me.grappling == other else []
    return [event]


def _changed(me: Combatant, before: Condition, after: Condition) -> Condition:
    """The fighter's condition, changed as `before` was to give `after`."""
    now = me.condition
    if now == before:
        return after
    counts = {name: kept_harm(getattr(now, name), getattr(before, name), getattr(after, name)) for name in _COUNTS}
    counts["disabled_arms"] = min(counts["disabled_arms"], 2)
    fired = {
        gun: kept_harm(now.fired.get(gun, 0), before.fired.get(gun, 0), after.fired.get(gun, 0))
        for gun in (*now.fired, *after.fired)
    }
    mended = set(before.broken) - set(after.broken)
    newly_broken = (weapon for weapon in after.broken if weapon not in (*before.broken, *now.broken))
    dead = now.dead if before.dead == after.dead else after.dead
    return replace(
        now,
        **counts,
        dead=dead or (is_fatal(me.stats, counts["wounds"]) and not me.stats.head_only),
        fired=fired,
        broken=(*(weapon for weapon in now.broken if weapon not in mended), *newly_broken),
    )
