"""The GM's changes to a running fight. Each is a new log entry. The caller holds the campaign's lock."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Character, new_uid
from campaigns.notices import post_notice
from combat.advance import save_and_advance
from combat.journal import Journal
from combat.models import Fight
from combat.sheets import change_character, fight_of, reactions_withdrawn
from rules_core.audience import EVERYONE, GM_ONLY
from rules_core.events import Event, Overruled


def keep_words(fight: Fight, text: str) -> str:
    """Events hold no prose, only this id."""
    fight.words[uid := new_uid()] = text
    return uid


def rule(fight: Fight, events: Sequence[Event], *, ask_again: bool = True) -> None:
    journal = Journal(fight)
    fight.last_human_round = journal.state.round
    journal.append([*(reactions_withdrawn(journal.state) if ask_again else ()), *events])
    save_and_advance(journal)


def correct(character: Character, sheet: Any, reason: str, more: Sequence[Event] = ()) -> None:
    """Players read the reason: in the fight, or else in the scene that last moved."""
    if fight := fight_of(character):
        rule(fight, [Overruled(character.uid, keep_words(fight, reason)), *more])
    elif not character.in_bestiary:
        latest = character.campaign.scenes.filter(
            audience=str(EVERYONE), is_off_topic=False, entries__isnull=False
        ).order_by("-entries__pk")
        if scene := latest.first():
            post_notice(
                scene, "corrected", GM_ONLY if character.hidden else EVERYONE, about=[character.uid], reason=reason
            )
    change_character(character, sheet)
