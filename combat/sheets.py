"""Changes to a character that a running fight must hear of. The caller holds the campaign's lock."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Character
from combat.advance import save_and_advance
from combat.journal import Journal
from combat.models import Fight
from rules_core.codec import dump
from rules_core.events import PLAN, Event, Recast, Withdrawn
from rules_core.system import AnyFight


def fight_of(character: Character) -> Fight | None:
    return character.campaign.fights.filter(engagements__character=character).first()


def change_character(character: Character, sheet: Any, **identity: Any) -> None:
    for name, value in identity.items():
        setattr(character, name, value)
    character.stored_sheet = dump(sheet)
    character.death_confirmed &= character.is_dead
    character.save()
    if fight := fight_of(character):
        journal = Journal(fight)
        if events := _news_for(journal, character):
            journal.append(events)
            save_and_advance(journal)


def reactions_withdrawn(state: AnyFight) -> list[Event]:
    """After a change, a reaction's options may differ; the rules will ask it again."""
    return [Withdrawn(question.number) for question in state.questions if question.fighter and question.kind != PLAN]


def _news_for(journal: Journal, character: Character) -> Sequence[Event]:
    state, fighter = journal.state, journal.state.fighter(character.uid)
    events = list(journal.system.conditions.carry_in(character.sheet, state, character.uid))
    if events:
        events += reactions_withdrawn(state)
    cast = (character.is_npc, character.hidden, character.veiled)
    if (fighter.npc, fighter.hidden, fighter.veiled) != cast:
        events.append(Recast(character.uid, *cast, revealed=fighter.hidden and not character.hidden))
    return events
