"""The second half of every write: decide, roll, append. It never refuses, and is safe to repeat."""

from django.db import transaction
from django.utils import timezone

from campaigns.locking import locked
from combat.fight_dice import FightDice, NeedsSeal
from combat.journal import Journal
from dice.chain import Chain
from rules_core import runner
from rules_core.events import Question, RoundEnded
from rules_core.table import Table


def save_and_advance(journal: Journal) -> None:
    """Ends an accepted write. If advancing fails, the fight stays due and the sweep tries again."""
    journal.save(due_now=True)
    fight = journal.fight
    transaction.on_commit(lambda: advance(fight.campaign_id, fight.pk), robust=True)


def advance(campaign_id: int, fight_id: int) -> None:
    while True:
        with locked(campaign_id) as campaign:
            fight = campaign.fights.select_related("scene").filter(pk=fight_id, due_at__lte=timezone.now()).first()
            if fight is None:
                return
            try:
                if not _play(Journal(fight)):
                    return
            except NeedsSeal as need:
                # Nothing decided so far was stored. The next pass decides it again, with the same dice.
                need.declare(fight)


def answer_by_default(journal: Journal, question: Question) -> None:
    character = journal.characters.get(question.fighter or "")
    orders = character.orders if character else None
    journal.append([runner.default_answer(journal.system, journal.state, question, orders)])


def _play(journal: Journal) -> bool:
    """Plays until someone is awaited or a round ends; true if there may be more to do."""
    fight = journal.fight
    overdue = set(fight.questions.filter(deadline__lte=timezone.now()).values_list("number", flat=True))
    for question in journal.state.questions:
        if question.number in overdue:
            answer_by_default(journal, question)
    orders = {who: character.orders for who, character in journal.characters.items()}
    with Chain(journal.campaign.ledger) as chain:
        dice = FightDice(chain, fight)
        table = Table(dice, orders, narration=fight.narration_hours > 0)
        round_ended = False
        while not round_ended and (events := runner.step(journal.system, journal.state, table)):
            journal.append(events)
            round_ended = isinstance(events[-1], RoundEnded)
        dice.settle(close_all=round_ended or journal.state.stage == "over")
    journal.save(due_now=round_ended)
    return round_ended
