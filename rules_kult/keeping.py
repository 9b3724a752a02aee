"""The GM's corrections and a check's spending, made again after a rewind. Each is kept as the same change."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.events import Event, FeatureDropped, FeatureSet
from rules_core.growth import carrying
from rules_core.keeping import kept_harm
from rules_kult.board import KultFight
from rules_kult.events import Adjusted, Released
from rules_kult.sheet import Condition
from rules_kult.wounds import Wounds, conversion


def is_adjustment(event: Event) -> bool:
    return isinstance(event, Adjusted | FeatureSet | FeatureDropped)


def keep(before: KultFight, event: Event, rewound: KultFight) -> Sequence[Event]:
    match event:
        case Adjusted(who, after):
            me = rewound.board.fighters[who]
            kept = _changed(me.condition, before.board.fighters[who].condition, after, me.stats.constitution)
            return [Adjusted(who, kept)]
        case FeatureSet(who) | FeatureDropped(who):
            return carrying.kept(before.board.fighters[who].kit, event, rewound.board.fighters[who].kit)
        case Released(holder, held):
            hold = rewound.board.fighters[held].hold
            return [event] if hold and hold.by == holder else []
    return [event]


def _changed(now: Condition, before: Condition, after: Condition, constitution: int) -> Condition:
    """`now`, changed as `before` was to give `after`."""
    mended = set(before.broken) - set(after.broken)
    newly_broken = (weapon for weapon in after.broken if weapon not in (*before.broken, *now.broken))
    return replace(
        now,
        wounds=_changed_wounds(now.wounds, before.wounds, after.wounds, constitution),
        hero_points=max(0, now.hero_points + after.hero_points - before.hero_points),
        broken=(*(weapon for weapon in now.broken if weapon not in mended), *newly_broken),
    )


def _changed_wounds(now: Wounds, before: Wounds, after: Wounds, constitution: int) -> Wounds:
    spared_a_death_since_undone = before.dead and not after.dead and not now.dead
    if before == after or spared_a_death_since_undone:
        return now
    if now == before:
        return after
    to_light, to_serious, to_fatal = conversion(constitution)

    # Counted in scratches, since a wound that the GM adds may have converted with others that are undone.
    def in_scratches(wounds: Wounds) -> int:
        return wounds.scratches + to_light * (wounds.light + to_serious * wounds.serious)

    total = kept_harm(in_scratches(now), in_scratches(before), in_scratches(after))
    light, scratches = divmod(total, to_light)
    serious, light = divmod(light, to_serious)
    fatal, serious = divmod(serious, to_fatal)
    dead = now.dead if before.dead == after.dead else after.dead
    return replace(now, scratches=scratches, light=light, serious=serious, dead=dead or fatal > 0)
