"""The second half of every write: decide, roll, append. It never refuses, and is safe to repeat."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.locking import locked, needs_lock
from campaigns.models import Campaign
from combat import automatic_plans, deadlines, unseen
from combat.fight_dice import FightDice, NeedsSeal
from combat.journal import Journal
from combat.models import Fight
from combat.taken_back import taken_back
from dice.chain import Chain
from rules_core import runner
from rules_core.events import PLAN, Question, RoundBegan, RoundEnded
from rules_core.table import Table

ROUNDS_WITHOUT_PEOPLE = 2


@needs_lock
def save_and_advance(journal: Journal) -> None:
    """Ends an accepted write. If advancing fails, the fight stays due and the sweep tries again."""
    journal.save(due_now=True)
    fight = journal.fight
    transaction.on_commit(lambda: advance(fight.campaign_id, fight.pk), robust=True)


@needs_lock
def look_again(fight: Fight) -> None:
    """Has a fight played on after something outside its log has changed, such as who is away."""
    save_and_advance(Journal(fight))


def advance(campaign_id: int, fight_id: int) -> None:
    # The campaign may have been deleted since the fight was found due.
    with suppress(Campaign.DoesNotExist):
        _play_while_due(campaign_id, fight_id)


def _play_while_due(campaign_id: int, fight_id: int) -> None:
    while True:
        with locked(campaign_id) as campaign:
            fight = campaign.fights.select_related("scene").filter(pk=fight_id, due_at__lte=timezone.now()).first()
            if fight is None:
                return
            if fight.scene.is_stopped:
                campaign.fights.filter(pk=fight_id).update(due_at=None)
                return
            journal = Journal(fight)
            try:
                if not _play(journal):
                    return
            except NeedsSeal as need:
                # Nothing decided so far was stored. The next pass decides it again, with the same dice.
                # Whoever else may yet roll gets a seal now, or the round would be played over once for each.
                state, can_act = journal.state, journal.system.rounds.can_act
                need.declare(fight, [fighter for fighter in state.fighters if can_act(state, fighter.id)])


@needs_lock
def answer_by_default(journal: Journal, question: Question) -> None:
    character = journal.characters.get(question.fighter or "")
    orders = character.orders if character else None
    journal.append([runner.default_answer(journal.system, journal.state, question, orders)])


def _play(journal: Journal) -> bool:
    """Plays until someone is awaited or a round ends; true if there may be more to do."""
    fight = journal.fight
    before = journal.state
    missed_by = _pass_deadlines(journal)
    orders = {who: character.orders for who, character in journal.characters.items()}
    with Chain(journal.campaign.ledger) as chain:
        dice = FightDice(chain, fight)
        table = Table(dice, orders, narration=fight.narration_hours > 0, held=fight.is_held, rulings=True)
        round_ended = False
        while not round_ended:
            unseen.number_the_noticed(fight, journal.state)
            if events := runner.step(journal.system, journal.state, table):
                if isinstance(events[-1], RoundBegan):
                    # Since an absent player's plan was made, their orders or their enemies may have changed.
                    journal.append(automatic_plans.plans_from_new_orders(journal, orders))
                journal.append(events)
                round_ended = isinstance(events[-1], RoundEnded)
            elif not _skip_the_absent(journal):
                break
        dice.settle(close_all=round_ended or journal.state.stage == "over")
    journal.save(due_now=round_ended)
    journal.campaign.members.filter(pk__in=missed_by).update(missed_rounds=F("missed_rounds") + 1)
    state = journal.state
    # A round that has only just opened has had no plans, unless it was rewound.
    may_have_had_plans = state.round == before.round or fight.voided
    if state.stage == "planning" and state.asked > before.asked and may_have_had_plans:
        _say_why_sent_back(fight, state.round)
    if state.stage == "planning" and state.round - fight.last_human_round > ROUNDS_WITHOUT_PEOPLE:
        deadlines.pause_fight(fight, abandoned=True)
    return round_ended


def _say_why_sent_back(fight: Fight, round_: int) -> None:
    for who, taken in taken_back(fight, round_).items():
        fight.questions.filter(kind=PLAN, character__uid=who).update(sent_back=taken.reason)


def _pass_deadlines(journal: Journal) -> set[int]:
    """Answers the overdue questions by default, and gives the members who have missed a round."""
    passed = deadlines.timed_questions(journal.fight).filter(deadline__lte=timezone.now())
    overdue = set(passed.values_list("number", flat=True))
    missed_by = set()
    for question in (question for question in journal.state.questions if question.number in overdue):
        character = journal.characters.get(question.fighter or "")
        if question.kind == PLAN and journal.state.stage == "planning" and character and character.keeper:
            missed_by.add(character.keeper.pk)
        answer_by_default(journal, question)
    return missed_by


def _skip_the_absent(journal: Journal) -> bool:
    """Answers by default for those who are away, and says whether it did.

    Nobody waits for someone who is away, unless all are: then rounds keep to their deadlines.
    """
    state, can_act = journal.state, journal.system.rounds.can_act
    keepers = {who: character.keeper for who, character in journal.characters.items()}
    away = {who for who, keeper in keepers.items() if keeper and keeper.is_away}
    present = any(keeper and who not in away and can_act(state, who) for who, keeper in keepers.items())
    skipped = [q for q in state.questions if q.fighter in away and (present or state.stage != "planning")]
    for question in skipped:
        answer_by_default(journal, question)
    return bool(skipped)
