"""What anyone may do between two steps of a fight. Each move says whether it could be made."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from asalto.sweep import sweep
from combat import checks, conditions, deadlines, fights, sheets, x_card
from combat.desk import claims, history, roll_requests, rulings
from combat.models import Action
from growth import items
from play import commands
from rules_core.cards import ALL_SEEING
from rules_core.events import Mapped
from rules_core.ground import Map
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Feature, find
from tests.moments.books import FATAL, SCRATCHES
from tests.moments.game import accepted
from tests.random_play import random_values

MOVES = {}


def move(function):
    MOVES[function.__name__] = function
    return function


@move
def correct(game):
    rng, state = game.rng, game.state
    asked = [question.fighter or question.turn for question in state.questions]
    who = rng.choice([*filter(None, asked), *game.present])
    character, reason = game.fresh(who), game.unique("Correction")
    change = _kult_correction if game.key == "kult" else _l5r_correction
    condition, amounts = change(character.sheet.condition, game.books.balances(who), rng)
    weapon = character.sheet.stats.weapons[0].name
    if weapon in condition.broken or rng.random() < 0.2:
        amounts[f"broken {weapon}"] = -1 if condition.broken else 1
        condition = replace(condition, broken=() if condition.broken else (weapon,))
    values = random_values(game.system.overrules.correction_form(state, who), rng)
    more = game.system.overrules.read_correction(state, who, values)
    for account, amount in amounts.items():
        game.books.note(who, account, amount, reason)
    with game.locked():
        rulings.correct(character, replace(character.sheet, condition=condition), reason, more)
    return True


def _kult_correction(condition, balances, rng):
    points = max(-balances["points"], rng.randint(-2, 6))
    scratches = min(max(0, balances["scratches"] + rng.choice([-20, -1, 1, 5])), FATAL - 1)
    serious, rest = divmod(scratches, SCRATCHES["serious"])
    light, rest = divmod(rest, SCRATCHES["light"])
    wounds = replace(condition.wounds, scratches=rest, light=light, serious=serious)
    after = replace(condition, wounds=wounds, hero_points=condition.hero_points + points)
    return after, {"points": points, "scratches": scratches - balances["scratches"]}


def _l5r_correction(condition, balances, rng):
    amounts = {"wounds": rng.randint(-8, 4), "void": rng.randint(-3, 1), "fired pistol": rng.randint(-3, 0)}
    amounts = {account: max(amount, -balances[account]) for account, amount in amounts.items()}
    after = {account: balances[account] + amount for account, amount in amounts.items()}
    fired = {"pistol": after["fired pistol"]}
    return replace(condition, wounds=after["wounds"], void_spent=after["void"], fired=fired), amounts


@move
def look_again_at_a_wound(game):
    looks = [
        (who, option.value)
        for who in game.present
        for option in history.second_looks(game.fresh(who))
        if option.value in SCRATCHES
    ]
    if not looks:
        return False
    who, level = game.rng.choice(looks)
    game.books.overrule_wound(who, level)
    with game.locked():
        accepted(history.take_second_look(game.fresh(who), level, "A thick coat"))
    return True


@move
def overrule(game):
    results = history.results(game.fight, ALL_SEEING)
    if not results:
        return False
    moment, _story = game.rng.choice(results)
    undo = _go_back(game, moment)
    option, instead = game.rng.choice(list(history.other_outcomes(game.fight, moment, undo).items()))
    with game.locked():
        history.rewind(game.fight, moment, "It was dark", instead, undo)
        if option.value == "escape":
            game.books.read(game.fight)
            ruled = max(number for number, kind, _data in game.books.results if kind == "struggle_ended")
            game.books.overrule_escape(moment.event.fighter, ruled)
    return True


@move
def rewind(game):
    points = history.rewind_points(game.fight)
    if not points:
        return False
    moment = game.rng.choice(points)
    undo = _go_back(game, moment)
    with game.locked():
        history.rewind(game.fight, moment, "The door was shut", undo=undo)
    return True


def _go_back(game, moment):
    """Takes the books back, now and then with a correction undone too, and gives the numbers of those."""
    fight = game.fight
    reasons = {c.number: fight.words[c.reason.words] for c in history.carried_back(fight, moment).kept if c.reason}
    undone = {n: why for n, why in reasons.items() if why.startswith("Correction") and game.rng.random() < 0.25}
    game.books.go_back(moment.number, undone.values())
    return list(undone)


@move
def reinforce(game):
    returning = [game.fresh(who) for who in game.players if who not in game.present]
    character, side = (returning[0], "a") if returning else (game.creature(), "b")
    game.books.open(character)
    with game.locked():
        fights.reinforce(game.fight, {character: side})
    return True


@move
def remove(game):
    with game.locked():
        rulings.take_out(game.fight, game.rng.choice(game.present), "fled")
    return True


@move
def modify(game):
    standing = game.state.modifiers
    with game.locked():
        if standing and game.rng.random() < 0.7:
            return not rulings.remove_modifier(game.fight, standing[0].fighter, standing[0].words)
        return not rulings.modify(game.fight, game.rng.choice(game.present), "fog", game.rng.choice([-3, 3]), None)


@move
def change_features(game):
    """Gives someone an item that plans can tick, and sets or clears a condition on them."""
    character = game.fresh(game.rng.choice(game.present))
    charm = Feature("Charm", "item", bonuses=(Bonus("attack", Amount(2), chosen=True),), limit="item")
    dazed = Feature("Dazed", "condition", bonuses=(Bonus("attack", Amount(-1)),), lasts="rounds", rounds=2)
    with game.locked():
        accepted(items.note(character, game.gm_member, charm, ()))
        if find(character.sheet.features, dazed.key):
            conditions.clear_condition(character, dazed, game.gm_member)
        else:
            conditions.set_condition(game.campaign, [character], dazed, game.gm_member)
    return True


@move
def refuse_a_claim(game):
    standing = claims.refusable(game.fight)
    if not standing:
        return False
    claimed = game.rng.choice(standing)
    if claimed.back_to:
        game.books.go_back(claimed.back_to.number, ())
    with game.locked():
        claims.refuse(game.fight, claimed, "Not so")
    return True


@move
def lay_out_a_map(game):
    places = {who: (game.rng.randint(0, 8), game.rng.randint(0, 8)) for who in game.present}
    with game.locked():
        rulings.lay_out(game.fight, Mapped(Map(20, 20), places), game.rng.choice(["", "The floor gives"]), "")
    return True


@move
def pause(game):
    """Stops the fight's clock, the campaign's or the scene, or else starts again whatever is stopped."""
    with game.locked() as campaign:
        if game.fight.paused_at or campaign.paused_at:
            deadlines.resume_campaign(campaign)
            deadlines.resume_fight(game.fight)
            return True
        match game.rng.choice(["fight", "campaign", "X-card"]):
            case "fight":
                deadlines.pause_fight(game.fight)
            case "campaign":
                deadlines.pause_campaign(campaign)
            case "X-card":
                x_card.set_x_card(game.fight.scene, True)
    sweep()
    return True


@move
def send_back(game):
    planned = [who for who in game.state.plans if who in game.players]
    with game.locked():
        return bool(planned) and not rulings.send_back(game.fight, game.rng.choice(planned), "You are tied up")


@move
def ask_for_rolls(game):
    """Asks the party for a check. One rolls it, and spends on it if they can; the other keeps the GM waiting."""
    party = [character for character in map(game.fresh, game.players) if not character.is_dead]
    if not party:
        return False
    values = random_values(game.system.checks.request_form([party[0].sheet]), game.rng, 0)
    # Hard enough in Kult to leave something for hero points to buy.
    values |= {"modifier": -6} if game.key == "kult" else {}
    asked = {"about": "the noise", "against": "", "hidden": False, "secret": False, "values": values}
    with game.locked():
        roll_requests.request_rolls(game.scene, party, asked, timezone.now() + timedelta(days=2))
    request = game.rng.choice(list(game.scene.questions.filter(fight=None).order_by("pk")))
    who = request.character.uid
    accepted(commands.roll_as_requested(game.keeper(who), game.scene, request.uid))
    check = Action.objects.filter(kind=Action.Kind.CHECK).latest("pk")
    for option in checks.second_chances(check, game.fresh(who)):
        game.books.note(who, "points", -int(option.value))
        accepted(commands.take_second_chance(game.keeper(who), check.entry, option.value))
    return True


@move
def go_away(game):
    """A player leaves, or comes back early."""
    who = game.rng.choice(list(game.players))
    game.set_absence(who, leaves=not game.fresh(who).player.is_away)
    return True


@move
def lend(game):
    who, other = game.rng.sample(list(game.players), 2)
    game.set_absence(who, leaves=True, stand_in=game.rng.choice([game.players[other], game.gm_member]))
    return True


@move
def edit_a_sheet(game):
    character = game.fresh(game.rng.choice(game.present))
    sheet = character.sheet
    edited = replace(sheet, stats=replace(sheet.stats, strength=game.rng.randint(2, 9)), biography=game.unique("Born"))
    shown = {"hidden": False} if character.hidden else {}
    with game.locked():
        sheets.edit_sheet(character, game.keeper(character.uid), edited, **shown)
    return True


@move
def let_a_deadline_pass(game):
    soonest = game.fight.questions.order_by("deadline").first()
    game.clock.move_to(max(soonest.deadline, timezone.now()) + timedelta(minutes=1))
    sweep()
    return True
