"""The GM's changes to a running fight. Each is a new log entry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from django.utils.translation import gettext as _

from campaigns.locking import needs_lock
from campaigns.models import Character, Scene, new_uid
from campaigns.notices import post_notice
from campaigns.whereabouts import latest_scene_of, who_knows
from combat import refusals
from combat.advance import save_and_advance
from combat.journal import Journal
from combat.models import Fight
from combat.sheets import change_character, fight_of, reactions_withdrawn
from rules_core.events import (
    REVIEW,
    Answered,
    Event,
    Left,
    Mapped,
    Modified,
    Overruled,
    SentBack,
    Unmodified,
    WayOutSet,
)
from rules_core.forms import Refusal
from rules_core.growth.features import Bonus, Feature


def keep_words(fight: Fight, text: str) -> str:
    """Stores prose in the fight, and gives its id, which is all that an event may hold."""
    fight.words[uid := new_uid()] = text
    return uid


@needs_lock
def rule(fight: Fight, events: Sequence[Event], *, ask_again: bool = True) -> None:
    journal = Journal(fight)
    fight.last_human_round = journal.state.round
    journal.append([*(reactions_withdrawn(journal.state) if ask_again else ()), *events])
    save_and_advance(journal)


@needs_lock
def correct(character: Character, sheet: Any, reason: str, more: Sequence[Event] = ()) -> None:
    """Corrects a character's sheet. Players read the reason: in the fight, or else in the scene that last moved."""
    if fight := fight_of(character):
        correct_in(fight, character, sheet, Overruled(character.uid, keep_words(fight, reason)), more)
        return
    if scene := scene_to_tell(character):
        post_notice(scene, "corrected", who_knows(character, scene), about=[character.uid], reason=reason)
    change_character(character, sheet)


def scene_to_tell(character: Character) -> Scene | None:
    """Where a correction outside a fight is told: the scene that last moved, among those that the character is in."""
    return latest_scene_of(character)


@needs_lock
def correct_in(fight: Fight, character: Character, sheet: Any, reason: Overruled, more: Sequence[Event] = ()) -> None:
    """Corrects a sheet, and gives the reason in a fight that the character is in, or was."""
    changes = list(more)
    if fight == fight_of(character):
        changes += fight.campaign.system.conditions.carry_in(sheet, fight.state(), character.uid)
    rule(fight, [replace(reason, changes=len(changes)), *changes])
    change_character(character, sheet)


@needs_lock
def hold_rounds(fight: Fight, held: bool) -> None:
    """Sets whether rounds wait for the GM's review. Turning that off releases a round that is waiting."""
    fight.is_held = held
    released = [] if held else [question for question in fight.state().questions if question.kind == REVIEW]
    rule(fight, [Answered(question.number, None, "all", "gm") for question in released], ask_again=False)


@needs_lock
def act_for_silent(fight: Fight, acts: bool) -> None:
    """Sets whether a deadline answers for the silent, or only tells the GM."""
    fight.acts_for_silent = acts
    rule(fight, [], ask_again=False)


@needs_lock
def set_way_out(fight: Fight, is_open: bool) -> None:
    """Sets whether anyone can flee."""
    if fight.state().has_way_out != is_open:
        rule(fight, [WayOutSet(is_open)], ask_again=False)


@needs_lock
def decide(fight: Fight, number: int, choice: str) -> Refusal | None:
    """Answers a question put to the GM: a review, a ruling or the wait for narration."""
    question = fight.state().question(number)
    if question is None or question.fighter is not None or choice not in (question.options or ("",)):
        return refusals.question_closed()
    rule(fight, [Answered(number, None, choice, "gm")], ask_again=False)
    return None


@needs_lock
def modify(
    fight: Fight, who: str, name: str, amount: int, tn: int | None, bonus: Bonus | None = None
) -> Refusal | None:
    """Changes a fighter's attacks for this round, by an amount or by setting the number to roll, or gives a bonus."""
    if fight.state().stage == "between":
        return Refusal("", _("Open the next round first."))
    feature = Feature(name, "modifier", bonuses=(bonus,)) if bonus else None
    rule(fight, [Modified(who, keep_words(fight, name), amount, tn, feature)], ask_again=False)
    return None


@needs_lock
def remove_modifier(fight: Fight, who: str, words: str) -> Refusal | None:
    """Takes a modifier off the attacks still to come. `words` is the id of its name."""
    if not any(modifier.words == words for modifier in fight.state().modifiers_of(who)):
        return Refusal("", _("That modifier is already gone."))
    rule(fight, [Unmodified(who, words)], ask_again=False)
    return None


@needs_lock
def send_back(fight: Fight, who: str, reason: str) -> Refusal | None:
    state = fight.state()
    if state.stage != "planning" or who not in state.plans:
        return Refusal("", _("There is no waiting plan to send back."))
    rule(fight, [SentBack(who, keep_words(fight, reason))])
    return None


@needs_lock
def take_out(fight: Fight, who: str, how: Literal["fled", "surrendered", "withdrawn"]) -> None:
    rule(fight, [Left(who, how)])


@needs_lock
def lay_out(fight: Fight, layout: Mapped, reason: str, background: str) -> None:
    """Sets the fight's ground anew. `background` is the id of an upload, or empty."""
    fight.background = background
    explanation = [Overruled(None, keep_words(fight, reason), changes=1)] if reason else []
    rule(fight, [*explanation, layout])
