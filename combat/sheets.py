"""Changes to a character that a running fight must hear of. The caller holds the campaign's lock."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Character
from combat.advance import save_and_advance
from combat.journal import Journal
from combat.models import Fight
from rules_core.codec import dump
from rules_core.events import PLAN, Event, SecrecyChanged, Withdrawn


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


def _news_for(journal: Journal, character: Character) -> Sequence[Event]:
    state = journal.state
    events = list(journal.system.conditions.carry_in(character.sheet, state, character.uid))
    if events:
        # The options of a reaction may have changed; the rules will ask it again.
        events += [Withdrawn(q.number) for q in state.questions if q.fighter and q.kind != PLAN]
    if state.fighter(character.uid).hidden != character.hidden:
        events.append(SecrecyChanged(character.uid, character.hidden))
    return events
