"""The commands that answer without a story: a reaction, plans from the desk, a requested roll, a second chance."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from combat import answers, checks, presence, refusals
from combat.desk import roll_requests
from combat.fallen import refusal_if_fallen
from combat.fights import visible_fights
from combat.models import Action, Fight
from dice.seals import Mix
from play.commands import guards
from play.commands.declarations import DeclarePlan
from rules_core.forms import Refusal


@dataclass(frozen=True)
class Accepted:
    is_repeat: bool = False


def answer(
    member: Member, fight: Fight, question: int, choice: str, *, mix: Mix | None = None, token: str = ""
) -> Accepted | Refusal:
    """Answers a reaction, such as whether to dodge, by its question's number. A GM may answer for anyone."""
    return _run(member, "answer", fight, token, partial(_answer, fight.uid, question, choice, mix))


def give_plans(
    member: Member, fight: Fight, plans: Mapping[str, DeclarePlan], *, mix: Mix | None = None, token: str = ""
) -> Accepted | Refusal:
    """Stores plans with no post, by fighter's id: all of them or none. A GM may plan for anyone."""
    return _run(member, "give_plans", fight, token, partial(_give_plans, fight.uid, plans, mix))


def roll_as_requested(
    member: Member, scene: Scene, request: str, *, mix: Mix | None = None, token: str = "", invoke: Sequence[str] = ()
) -> Accepted | Refusal:
    """Rolls a check that the GM asked for. `request` is the id of its `OpenQuestion`, and `invoke` names ticks."""
    return _run(member, "roll_as_requested", scene, token, partial(_roll_as_requested, scene.uid, request, invoke, mix))


def take_second_chance(member: Member, post: Entry, choice: str, *, token: str = "") -> Accepted | Refusal:
    """Spends what can still change a post's check, such as hero points, on the same dice."""
    return _run(member, "take_second_chance", post, token, partial(_take_second_chance, post.uid, choice))


def _run(
    member: Member, command: str, place: Fight | Scene | Entry, token: str, act: Callable[[Viewer], Refusal | None]
) -> Accepted | Refusal:
    with guards.seated(member) as viewer:
        if viewer is None:
            return guards.no_access()
        if guards.first_result(viewer.member, command, place.uid, token) is not None:
            return Accepted(is_repeat=True)
        if refusal := act(viewer):
            return refusal
        guards.remember(viewer.member, command, place.uid, token)
        return Accepted()


def _answer(fight_uid: str, number: int, choice: str, sent_mix: Mix | None, viewer: Viewer) -> Refusal | None:
    fight = visible_fights(viewer).filter(uid=fight_uid).first()
    if fight is None:
        return guards.no_access()
    question = fight.state().question(number)
    character = viewer.everyone.get(question.fighter or "") if question else None
    if question is None or character is None:
        return refusals.question_closed()
    if refusal := answers.refusal_of_answer(fight, viewer.member, character, question, choice):
        return refusal
    mix = guards.checked_mix(viewer, fight.scene, sent_mix)
    if isinstance(mix, Refusal):
        return mix
    answers.submit_answer(fight, viewer.member, character, question, choice, mix)
    return None


def _give_plans(
    fight_uid: str, plans: Mapping[str, DeclarePlan], sent_mix: Mix | None, viewer: Viewer
) -> Refusal | None:
    fight = visible_fights(viewer).filter(uid=fight_uid).first()
    if fight is None:
        return guards.no_access()
    if not viewer.may_post_in(fight.scene):
        return guards.scene_closed()
    state = fight.state()
    words: dict[str, str] = {}
    for who, declared in plans.items():
        if who not in viewer.everyone or not viewer.controls(viewer.everyone[who]):
            return refusals.not_your_character()
        if refusal := declared.refusal_for(fight, who, state):
            return refusal
        if any(words.get(uid, text) != text for uid, text in declared.words.items()):
            return refusals.words_taken()
        words |= declared.words
    mix = guards.checked_mix(viewer, fight.scene, sent_mix)
    if isinstance(mix, Refusal):
        return mix
    if given := [(viewer.everyone[who], declared.plan, declared.words) for who, declared in plans.items()]:
        answers.submit_plans(fight, viewer.member, given, mix)
    return None


def _roll_as_requested(
    scene_uid: str, request: str, invoke: Sequence[str], sent_mix: Mix | None, viewer: Viewer
) -> Refusal | None:
    scene = viewer.scenes().filter(uid=scene_uid).first()
    if scene is None:
        return guards.no_access()
    question = roll_requests.find_request(scene, request)
    character = question.character if question and question.kind == roll_requests.CHECK else None
    if question is None or character is None or not viewer.controls(character):
        return refusals.question_closed()
    if fallen := refusal_if_fallen(character):
        return fallen
    if not set(invoke) <= {option.value for option in roll_requests.ticks_on_offer(character)}:
        return refusals.option_gone("invoke")
    mix = guards.checked_mix(viewer, scene, sent_mix)
    if isinstance(mix, Refusal):
        return mix
    roll_requests.roll_as_asked(scene, viewer.member, character, question.asked, mix, list(dict.fromkeys(invoke)))
    roll_requests.close_request(question)
    presence.note_activity(viewer.member, None)
    return None


def _take_second_chance(post_uid: str, choice: str, viewer: Viewer) -> Refusal | None:
    action = Action.objects.filter(entry__uid=post_uid, entry__scene__in=viewer.scenes()).first()
    if action is None or not viewer.may_read(action.entry.audience):
        return guards.no_access()
    character = action.entry.character
    if character is None or not viewer.controls(character):
        return refusals.not_your_character()
    return None if checks.take_second_chance(action, character, choice) else refusals.option_gone()
