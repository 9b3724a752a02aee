"""Changes to a character that a running fight must hear of."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils import timezone

from campaigns import history
from campaigns.locking import needs_lock
from campaigns.models import Character, Member
from combat import absences
from combat.advance import save_and_advance
from combat.fallen import call_off_rolls_if_fallen
from combat.journal import Journal
from combat.models import Fight
from quotas import kinds, limits
from rules_core.codec import dump
from rules_core.events import CONFIRMATION, PLAN, Event, Recast, Withdrawn
from rules_core.growth.features import Features
from rules_core.system import AnyFight


def fight_of(character: Character) -> Fight | None:
    return character.campaign.fights.filter(engagements__character=character).first()


@needs_lock
def change_character(character: Character, sheet: Any, **identity: Any) -> None:
    for name, value in identity.items():
        setattr(character, name, value)
    character.stored_sheet = dump(sheet)
    character.death_confirmed &= character.is_dead
    character.save()
    call_off_rolls_if_fallen(character)
    if fight := fight_of(character):
        journal = Journal(fight)
        if events := _news_for(journal, character):
            journal.append(events)
            save_and_advance(journal)


@needs_lock
def edit_sheet(character: Character, by: Member, sheet: Any, **identity: Any) -> None:
    """Makes a person's change to a sheet, and records it. Changes since the GM's approval are kept apart."""
    if sheet != character.sheet:
        limits.spend(by.user_id, kinds.EDITS)
        versions = {"before": character.stored_sheet, "after": dump(sheet)}
        if character.approved:
            character.edits.create(by=by, **versions)
        else:
            history.record(character, by, history.EDITED, **versions)
    change_character(character, sheet, **identity, has_sheet=True)


@needs_lock
def change_features(character: Character, features: Features) -> None:
    change_character(character, replace(character.sheet, features=features))


@needs_lock
def reassign(character: Character, player: Member | None) -> None:
    """Gives a character to a player, or makes it an NPC. Whoever now plays it is told of its open questions."""
    shown = {"hidden": False, "veiled": False, "in_bestiary": False} if player else {}
    if player:
        shown |= {"has_sheet": True, "is_extra": False, "is_known_dead": False}
    change_character(character, character.sheet, player=player, stand_in=None, **shown)
    character.questions.update(mail_at=timezone.now(), announced=False)
    absences.recall([character])


def reactions_withdrawn(state: AnyFight) -> list[Event]:
    """The events that withdraw open reactions. After a change their options may differ, so the rules ask again."""
    reactions = (q for q in state.questions if q.fighter and q.kind not in (PLAN, CONFIRMATION))
    return [Withdrawn(question.number) for question in reactions]


def _news_for(journal: Journal, character: Character) -> Sequence[Event]:
    state = journal.state
    events = list(journal.system.conditions.carry_in(character.sheet, state, character.uid))
    if events:
        events += reactions_withdrawn(state)
    return [*events, *recast(state, character)]


def recast(state: AnyFight, character: Character) -> Sequence[Event]:
    """The events that bring a fighter in line with who plays its character, and with what players may know of it."""
    fighter = state.fighter(character.uid)
    cast = (character.is_npc, character.hidden, character.veiled)
    if (fighter.npc, fighter.hidden, fighter.veiled) == cast:
        return ()
    return [Recast(character.uid, *cast, revealed=fighter.hidden and not character.hidden)]
