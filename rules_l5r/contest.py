"""Contested rolls. A tie is rolled again."""

from typing import Literal

from rules_l5r.board import Task, plan_of
from rules_l5r.bonuses import skill_bonuses
from rules_l5r.boosts import boosts
from rules_l5r.events import Contested, Floored
from rules_l5r.harm import drop_weapon
from rules_l5r.play import Play
from rules_l5r.pool import Pool, Rolled, Term


def contest(
    play: Play, over: Literal["knockdown", "disarm", "control"], who: str, mine: Pool, other: str, theirs: Pool
) -> bool:
    purpose = "grapple" if over == "control" else "strength"
    rolls: list[tuple[Rolled, Rolled]] = []
    while not rolls or rolls[-1][0].total == rolls[-1][1].total:
        rolls.append((play.roll(who, purpose, mine), play.roll(other, purpose, theirs)))
    won = rolls[-1][0].total > rolls[-1][1].total
    play.emit(Contested(who, other, over, tuple(rolls), won))
    return won


def pit_strength(play: Play, task: Task, over: Literal["knockdown", "disarm"]) -> None:
    """The Strength contest of a Knockdown or a Disarm. A gun has a Strength of its own: its kept dice, plus one."""

    def strength(who: str) -> Pool:
        me, plan = play[who], plan_of(play.fight, who)
        boost = boosts(who, me, plan, "contest")
        play.emit(*boost.spent)
        return me.stats.trait_pool("strength").plus(*boost.terms, *skill_bonuses(me, plan, "strength"), me.penalty)

    mine = Pool((Term("gun_strength", task.amount, task.amount),)) if task.amount else strength(task.by)
    if contest(play, over, task.by, mine, task.target, strength(task.target)):
        if over == "knockdown":
            play.emit(Floored(task.target))
        else:
            drop_weapon(play, task.target)
