"""Hero points, which move a d20: your own, or one rolled against you, before or after it falls."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from rules_core.table import Ask, choose
from rules_kult.blow import Blow, Result
from rules_kult.board import Board, KultFight
from rules_kult.d20 import Test
from rules_kult.events import HeroPointsSpent
from rules_kult.house_rules import HouseRules
from rules_kult.orders import Orders
from rules_kult.outcome import outcome
from rules_kult.sheet import Condition
from rules_kult.wounds import LEVELS, Level, suffer

HERO_POINTS = "hero_points"
MAX_POINTS_PER_ACTION = 10

# Which way the defender wants each die to go. The attacker wants the opposite.
_DEFENDERS_WAY = {"attack": 1, "defence": -1, "armour": -1, "damage": -1}


@dataclass(frozen=True)
class Offer:
    points: int
    moves: dict[str, int]
    blow: Blow
    result: Result


def spendable(condition: Condition, already: int = 0) -> int:
    return max(0, min(condition.hero_points, MAX_POINTS_PER_ACTION - already))


def points_to_pass(test: Test, budget: int, rules: HouseRules) -> int | None:
    """The fewest points that turn a failed roll into a success."""
    if test.success:
        return None
    return next((n for n in range(1, budget + 1) if test.moved(-n * rules.hero_point_step).success), None)


def offers(board: Board, blow: Blow, who: str) -> list[Offer]:
    """The cheapest spend for each better outcome."""
    attacking = who == blow.attacker
    best_so_far = _harm(board, blow, outcome(blow, board.rules))
    if not attacking and best_so_far == (0,):
        return []
    found: list[Offer] = []
    for points in range(1, spendable(board.fighters[who].condition, blow.spent.get(who, 0)) + 1):
        for offer in _ways_to_spend(blow, points, -1 if attacking else 1, board.rules):
            harm = _harm(board, offer.blow, offer.result)
            if harm > best_so_far if attacking else harm < best_so_far:
                best_so_far = harm
                found = [*(cheaper for cheaper in found if cheaper.points < points), offer]
    return found


def after_the_roll(fight: KultFight, blow: Blow, who: str, orders: Orders | None) -> HeroPointsSpent | Ask | None:
    """Each side's one chance to change a blow. None when there is nothing to spend on."""
    if orders is None or who in blow.offered:
        return None
    board = fight.board
    asking = orders.hero_points == "ask" or fight.has_replied(who, HERO_POINTS)
    result = outcome(blow, board.rules)
    in_danger = who == blow.target and orders.hero_points != "never" and _reaches(board, blow, result, orders.avoid)
    if not (asking or in_danger):
        return None
    offered = {str(offer.points): offer for offer in offers(board, blow, who)}
    saving = (
        key
        for key, offer in offered.items()
        if in_danger and offer.points <= orders.up_to and not _reaches(board, offer.blow, offer.result, orders.avoid)
    )
    ordered = next(saving, "0")
    if not offered or (not asking and ordered == "0"):
        return None
    choice = choose(fight, Ask(who, HERO_POINTS, (*offered, "0"), ordered)) if asking else ordered
    if isinstance(choice, Ask):
        return choice
    return spend(blow, who, offered.get(choice, Offer(0, {}, blow, result)))


def spend(blow: Blow, who: str, offer: Offer) -> HeroPointsSpent:
    spent = blow.spent | {who: blow.spent.get(who, 0) + offer.points}
    after = replace(offer.blow, spent=spent, offered=(*blow.offered, who))
    other = blow.target if who == blow.attacker else blow.attacker
    return HeroPointsSpent(who, other, offer.points, offer.moves, after, offer.result)


def level_reached(board: Board, blow: Blow, level: Level) -> Level:
    """What a wound comes to once the target's earlier ones convert."""
    target = board.fighters[blow.target]
    return suffer(target.condition.wounds, level, target.stats.constitution)[1]


def _reaches(board: Board, blow: Blow, result: Result, level: Level) -> bool:
    if result.level is None or blow.is_grab:
        return False
    return LEVELS.index(level_reached(board, blow, result.level)) >= LEVELS.index(level)


def _harm(board: Board, blow: Blow, result: Result) -> tuple[int, ...]:
    """A key that sorts outcomes from best for the defender to best for the attacker."""
    if result.is_open:
        return (1, result.fed) if result.fed > 0 else (0,)
    if result.level is None:
        return (0,)
    if blow.is_grab:
        return (2, LEVELS.index(result.level))
    target = board.fighters[blow.target]
    return (2, *suffer(target.condition.wounds, result.level, target.stats.constitution)[0].gravity)


def _ways_to_spend(blow: Blow, points: int, way: int, rules: HouseRules) -> Iterator[Offer]:
    fallen = {
        "attack": blow.attack,
        "defence": blow.defence and blow.defence.test,
        "armour": blow.armour,
        "damage": blow.damage,
    }
    for dice in combinations_with_replacement([name for name, die in fallen.items() if die], points):
        moves = {die: dice.count(die) * way * _DEFENDERS_WAY[die] * rules.hero_point_step for die in dice}
        moved = _moved(blow, moves)
        yield Offer(points, moves, moved, outcome(moved, rules))


def _moved(blow: Blow, moves: dict[str, int]) -> Blow:
    defence = blow.defence
    if defence and defence.test and "defence" in moves:
        defence = replace(defence, test=defence.test.moved(moves["defence"]))
    return replace(
        blow,
        attack=blow.attack.moved(moves.get("attack", 0)),
        defence=defence,
        armour=blow.armour and blow.armour.moved(moves.get("armour", 0)),
        damage=blow.damage and blow.damage.moved(moves.get("damage", 0)),
    )
