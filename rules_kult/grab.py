"""A grab is an unarmed attack whose wound is read as a hold. The held can only try to escape."""

import re
from collections.abc import Sequence

from rules_core.events import Event
from rules_core.forms import folded
from rules_core.table import Ask, Step, Table, choose
from rules_kult.blow import Blow
from rules_kult.board import Board, Grade, Hold, KultFight, Struggle
from rules_kult.d20 import Die, under
from rules_kult.events import Grabbed, Released, StruggleAmended, Struggled, StruggleEnded
from rules_kult.hero_points import points_to_pass, spendable
from rules_kult.orders import Orders
from rules_kult.sheet import Stats
from rules_kult.weapons import UNARMED
from rules_kult.wounds import LEVELS, Level

ESCAPE_POINTS = "escape_points"
GRADES: tuple[Grade, ...] = ("poor", "fair", "good", "perfect")
FITTING_SPORTS = frozenset({"rugby", "wrestling", "judo", "yudo", "sumo", "grecorromana"})
# In Spanish wrestling is "lucha", which also starts the names of skills such as "lucha con cuchillo".
_WRESTLING = frozenset({"lucha", "lucha libre", "lucha olimpica", "lucha canaria", "lucha leonesa"})


def grab_skill(stats: Stats) -> int:
    return stats.skill(best_grab_skill(stats))


def best_grab_skill(stats: Stats) -> str:
    """The skill to grab with: Unarmed, or a fitting sport if that is higher."""
    sports = [name for name in stats.skills if _is_fitting_sport(name)]
    return max((UNARMED, stats.grab_skill, *sports), key=stats.skill)


def _is_fitting_sport(skill: str) -> bool:
    words = re.findall(r"\w+", folded(skill))
    sport = " ".join(word for word in words if word != "deporte")
    return sport in _WRESTLING or not FITTING_SPORTS.isdisjoint(words)


def take_hold(board: Board, blow: Blow, level: Level) -> Grabbed:
    grade = GRADES[LEVELS.index(level)]
    hold = board.fighters[blow.target].hold
    return Grabbed(blow.attacker, blow.target, grade, hold is None or GRADES.index(grade) > GRADES.index(hold.grade))


def slipping_holds(board: Board) -> Sequence[Event]:
    """The releases that are due: a holder who can no longer act lets go, and nobody holds the dead."""
    return [
        Released(held.hold.by, who)
        for who, held in board.fighters.items()
        if held.hold and (held.is_lost or not board.fighters[held.hold.by].actions)
    ]


def escape_goal(strength: int, grade: Grade) -> int:
    return {"poor": strength * 2, "fair": strength, "good": strength // 2}[grade]


def struggle(fight: KultFight, who: str, hold: Hold, hero_points: int, table: Table[Orders]) -> Struggled:
    me = fight.board.fighters[who]
    goal = escape_goal(me.stats.strength, hold.grade)
    points = min(hero_points, spendable(me.condition))
    roll = table.roll(fight, who, "escape", 1, 20, goal=fight.term(who, goal), hero_points=points)
    return Struggled(who, hold.grade, under(goal, Die(roll, -points * fight.board.rules.hero_point_step)), points)


def end_struggle(fight: KultFight, attempt: Struggle, table: Table[Orders]) -> Step:
    who, rules = attempt.fighter, fight.board.rules
    orders = table.orders.get(who)
    budget = spendable(fight.board.fighters[who].condition, attempt.spent)
    needed = points_to_pass(attempt.test, budget, rules)
    asking = fight.has_replied(who, ESCAPE_POINTS) or (orders is not None and orders.hero_points == "ask")
    if needed and asking and not attempt.offered:
        choice = choose(fight, Ask(who, ESCAPE_POINTS, (str(needed), "0"), "0"))
        if isinstance(choice, Ask):
            return choice
        return [StruggleAmended(who, attempt.test.moved(-int(choice) * rules.hero_point_step), int(choice))]
    return [StruggleEnded(who, attempt.test.success)]
