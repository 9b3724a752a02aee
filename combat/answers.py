"""The first half of a write in a fight: store what was declared."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone

from campaigns.locking import needs_lock
from campaigns.models import Character, Entry, Member
from combat import legality, refusals
from combat.advance import save_and_advance
from combat.automatic_plans import on_standing_orders
from combat.fight_dice import roll_audience
from combat.journal import Journal
from combat.models import Action, Fight
from combat.presence import note_activity
from dice import seals
from dice.chain import Chain
from dice.models import Seal
from dice.seals import Mix
from rules_core import runner
from rules_core.audience import Audience
from rules_core.codec import dump
from rules_core.dice import Terms
from rules_core.events import CONFIRMATION, PLAN, Answered, Planned, Question, Source
from rules_core.forms import Refusal


class NotAllowed(ValueError):
    """A plan or an answer that should have been refused first, as `play.commands` does. Nothing was stored."""


@needs_lock
def submit_plan(
    fight: Fight,
    member: Member,
    character: Character,
    plan: Any,
    words: Mapping[str, str],
    mix: Mix | None,
    post: Entry | None = None,
) -> None:
    """Stores a plan, with the post that carries it. Raises `NotAllowed`."""
    journal = Journal(fight)
    _judge_plan(journal, member, character, plan, words)
    note_activity(member, fight)
    _add_plan(journal, member, character, plan, words, mix, post)
    save_and_advance(journal)


@needs_lock
def submit_plans(
    fight: Fight, member: Member, plans: Sequence[tuple[Character, Any, Mapping[str, str]]], mix: Mix | None
) -> None:
    """Stores several characters' plans, each with its words, and saves the fight once. Raises `NotAllowed`."""
    journal = Journal(fight)
    for character, plan, words in plans:
        _judge_plan(journal, member, character, plan, words)
    note_activity(member, fight)
    for character, plan, words in plans:
        _add_plan(journal, member, character, plan, words, mix)
        # A seal serves one declaration; the server seals the rest.
        mix = None
    save_and_advance(journal)


def _judge_plan(journal: Journal, member: Member, character: Character, plan: Any, words: Mapping[str, str]) -> None:
    if not _controls(journal.fight, member, character):
        raise NotAllowed(refusals.not_your_character().message)
    if refusal := legality.refusal_of_plan(journal.fight, character.uid, plan, words, journal.state):
        raise NotAllowed(refusal.message)


def _add_plan(
    journal: Journal,
    member: Member,
    character: Character,
    plan: Any,
    words: Mapping[str, str],
    mix: Mix | None,
    post: Entry | None = None,
) -> None:
    fight, state, who = journal.fight, journal.state, character.uid
    ledger = fight.campaign.ledger
    # A replaced plan that has rolled stays sealed until the round ends, or opponents could read its rest.
    if unused := [seal for seal in seals.open_seals(ledger, fight.uid) if seal.roller == who and not seal.rolls]:
        with Chain(ledger) as chain:
            seals.close(chain, unused)
    seal = _declare(journal, member, who, mix, journal.system.planning.plan_terms(state, plan))
    if post:
        Entry.objects.filter(pk=post.pk).update(round=state.round)
        me = state.fighter(who)
        allies = [] if me.hidden else [f.id for f in state.fighters if f.side == me.side]
        Action.objects.create(
            entry=post,
            kind=Action.Kind.PLAN,
            declared=dump(plan),
            seal=seal,
            fight=fight,
            audience=str(Audience.of([member.uid, *allies])),
        )
    fight.words |= words
    journal.append([Planned(who, plan, _source(member, character))])


@needs_lock
def submit_answer(
    fight: Fight, member: Member, character: Character, question: Question, choice: str, mix: Mix | None
) -> None:
    """Stores a reaction. Raises `NotAllowed`."""
    if refusal := refusal_of_answer(fight, member, character, question, choice):
        raise NotAllowed(refusal.message)
    note_activity(member, fight)
    journal = Journal(fight)
    # A plan that is confirmed keeps the seal that it was declared under.
    if question.kind != CONFIRMATION:
        _declare(journal, member, character.uid, mix, {"question": question.kind, "choice": choice})
    journal.append([Answered(question.number, character.uid, choice, _source(member, character))])
    save_and_advance(journal)


def refusal_of_answer(
    fight: Fight, member: Member, character: Character, question: Question, choice: str
) -> Refusal | None:
    """Why a member may not give this reaction for a character."""
    is_open = question in fight.state().questions and question.kind != PLAN
    if not (is_open and question.fighter == character.uid and _controls(fight, member, character)):
        return refusals.question_closed()
    return None if choice in question.options else refusals.option_gone()


@needs_lock
def mark_narrated(fight: Fight, round_: int) -> None:
    """Records that the GM has told a round, so that the next need wait no longer."""
    journal = Journal(fight)
    fight.narrated_round = max(fight.narrated_round, journal.state.round if fight.is_over else round_)
    if round_ == journal.state.narrated and (awaited := journal.state.narration):
        journal.append([Answered(awaited.number, None, "", "gm")])
        journal.append(runner.ask_to_confirm(journal.state, _early_planners(journal)))
        fight.questions.filter(kind=PLAN).update(announced=False, mail_at=timezone.now())
    save_and_advance(journal)


def _early_planners(journal: Journal) -> list[str]:
    """The fighters whose players have planned the round that was waiting for the narration."""
    state = journal.state
    if state.stage != "planning":
        return []
    automatic = on_standing_orders(journal.fight, state)
    keepers = {who: journal.characters[who].keeper for who in state.plans if who not in automatic}
    return [who for who, keeper in keepers.items() if keeper and not keeper.is_gm]


def _controls(fight: Fight, member: Member, character: Character) -> bool:
    """Whether a member may act for a character. It asks the database, as the caller's objects may be out of date."""
    seat = Member.objects.filter(pk=member.pk, campaign=fight.campaign_id, removed=False)
    return seat.filter(Q(is_gm=True) | Q(characters=character) | Q(borrowed=character)).exists()


def _declare(journal: Journal, member: Member, who: str, mix: Mix | None, terms: Terms) -> Seal:
    fight = journal.fight
    return seals.declare(
        journal.campaign.ledger,
        mix,
        holder=member.uid,
        scope=fight.uid,
        roller=who,
        audience=roll_audience(fight.scene, journal.state.fighter(who).hidden),
        terms={**terms, "actor": who, "fight": fight.uid, "round": journal.state.round},
    )


def _source(member: Member, character: Character) -> Source:
    if member.pk in (character.player_id, character.stand_in_id):
        return "player"
    return "gm" if character.is_npc else "for_player"
