"""Random features for a sheet, and a GM who meddles with them. Both know nothing but a system's `Scope`."""

from rules_core import events as core
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Feature


def random_amount(scope, to, rng):
    """Small amounts, so that someone still gets hurt and the fight ends."""
    target, sign = scope.targets[to], rng.choice([1, 1, -1])
    if target.most <= 10:
        return Amount(sign)
    if target.takes_dice and rng.random() < 0.6:
        return Amount(0, sign * rng.randint(1, 3), sign * rng.randint(0, 1))
    if scope.has_pools and rng.random() < 0.3:
        return Amount(trait=rng.choice(list(scope.traits.names)), subtracts_trait=sign < 0)
    return Amount(sign * rng.randint(1, 3))


def random_bonus(scope, names, rng, chosen=False):
    # Half go to the rolls that a form gives odds for.
    forecast = [to for to in ("attack", "damage", "fed", "check") if to in scope.targets]
    to = rng.choice(rng.choice([forecast, list(scope.targets)]))
    only_with = rng.choice(names) if rng.random() < 0.3 else ""
    stance = rng.choice(list(scope.stances)) if scope.stances and rng.random() < 0.25 else ""
    return Bonus(to, random_amount(scope, to, rng), only_with, stance, chosen)


def random_features(growth, sheet, rng):
    names = [*growth.arms.names_on(sheet), rng.choice(list(growth.scope.traits.names))]
    features = []
    for number in range(rng.randint(0, 5)):
        kind, chosen = rng.choice(["technique", "advantage", "disadvantage", "item"]), rng.random() < 0.5
        bonuses = tuple(random_bonus(growth.scope, names, rng, chosen) for _bonus in range(rng.randint(1, 3)))
        limit = rng.choice(["none", "item"] if kind == "item" else ["none", "fight", "rest"]) if chosen else "none"
        count = {"quantity" if kind == "item" else "uses": rng.randint(1, 2)}
        features.append(Feature(f"{kind} {number}", kind, bonuses=bonuses, limit=limit, **count))
    conditions = [random_condition(growth.scope, rng)] if rng.random() < 0.25 else []
    return (*features, *conditions)


def random_condition(scope, rng):
    lasts = rng.choice(["rounds", "rounds", "rounds", "fight", "rest", "cleared"])
    return Feature(
        f"condition {rng.randint(1, 3)}",
        "condition",
        bonuses=(random_bonus(scope, ["unarmed"], rng),),
        lasts=lasts,
        rounds=rng.randint(1, 2) if lasts == "rounds" else 0,
        forbids_acting=rng.random() < (0.4 if lasts == "rounds" else 0.1),
    )


def random_modifier(scope, who, to, rng):
    modifier = Feature("modifier", "modifier", bonuses=(Bonus(to, random_amount(scope, to, rng)),))
    return core.Modified(who, "words", feature=modifier)


def random_ruling(scope, fight, rng):
    """Something that the GM may do while a fight waits for an answer."""
    who = rng.choice([fighter.id for fighter in fight.fighters if not fighter.gone])
    to = rng.choice([to for to, target in scope.targets.items() if target.in_a_round])
    plan = fight.plans.get(who)
    rulings = [
        random_modifier(scope, who, to, rng),
        core.FeatureSet(who, random_condition(scope, rng), is_news=True),
        core.WayOutSet(not fight.has_way_out),
        *(core.FeatureDropped(who, each) for each in fight.board.fighters[who].kit.features if each.is_condition),
        *([core.Unmodified(who, "words")] if fight.modifiers_of(who) else []),
        *([core.ClaimRefused(who, plan.claim)] * 3 if plan and plan.claim else []),
    ]
    return rng.choice(rulings)
