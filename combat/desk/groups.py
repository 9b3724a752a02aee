"""One order to several NPCs, such as "all attack the nearest", turned into a plan for each."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from combat.tracker import Row, Tracker
from rules_core.shortcuts import ATTACK, DEFEND, FLEE, GroupOrder, nearest

NEAREST, WEAKEST = "nearest", "weakest"


@dataclass(frozen=True)
class Group:
    label: str
    members: tuple[str, ...]


def groups_in(tracker: Tracker) -> dict[str, Group]:
    """The NPCs who can plan now: by side, by kind of creature, and each alone. Keys are for a form."""
    rows = sorted((row for row in tracker.rows() if row.can_plan and row.is_npc), key=lambda row: row.name)
    # An attack would give away one that players have not noticed, so it takes an order of its own.
    noticed = [row for row in rows if tracker.state.fighter(row.uid).noticed]
    by_side: dict[str, list[Row]] = {}
    by_kind: dict[str, list[Row]] = {}
    for row in sorted(noticed, key=lambda row: row.side != "b"):
        by_side.setdefault(row.side, []).append(row)
        by_kind.setdefault(re.sub(r" \d+$", "", row.name), []).append(row)

    groups = {f"side:{side}": _group(each[0].side_name, each) for side, each in by_side.items() if len(each) > 1}
    for kind, each in by_kind.items():
        if len(each) > 1 and each not in by_side.values():
            groups[f"kind:{kind}"] = _group(kind, each)
    return groups | {row.uid: Group(row.name, (row.uid,)) for row in rows}


def _group(name: str, rows: list[Row]) -> Group:
    return Group(_("%(group)s: all %(count)d") % {"group": name, "count": len(rows)}, tuple(row.uid for row in rows))


def orders_in(tracker: Tracker) -> dict[str, str]:
    """What a group can be told, with its label. An order to attack someone is that fighter's id."""
    orders = {NEAREST: _("attack the nearest"), WEAKEST: _("attack the most wounded")}
    targets = sorted((row for row in tracker.rows() if not row.is_out), key=lambda row: row.is_npc)
    orders |= {row.uid: _("attack %(name)s") % {"name": row.name} for row in targets}
    return orders | {DEFEND: _("defend")} | ({FLEE: _("flee")} if tracker.state.has_way_out else {})


def plan_for(tracker: Tracker, who: str, told: str) -> Any | None:
    """One NPC's plan under one of `orders_in`. None if it cannot follow that order."""
    state, system = tracker.state, tracker.system
    enemies = [enemy for enemy in state.enemies_of(who) if system.rounds.can_act(state, enemy)]
    if told in (DEFEND, FLEE):
        order = GroupOrder(told)
    elif told == who or (told in (NEAREST, WEAKEST) and not enemies):
        return None
    elif told == NEAREST:
        order = GroupOrder(ATTACK, nearest(state, who, enemies))
    else:
        order = GroupOrder(ATTACK, None if told == WEAKEST else told)
    return system.shortcuts.group_plan(state, who, tracker.viewer.everyone[who].orders, order)


def takes_orders(tracker: Tracker) -> bool:
    """Whether some NPC can plan, in a game system that has orders for groups."""
    npcs = [row.uid for row in tracker.rows() if row.can_plan and row.is_npc]
    return any(plan_for(tracker, who, told) for who in npcs for told in (DEFEND, NEAREST))
