"""Checks that the GM asks for outside a fight's order."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from campaigns import timeline
from campaigns.locking import needs_lock
from campaigns.models import Character, Entry, Member, Scene
from campaigns.notices import post_notice
from combat import checks
from combat.effects import Consequence, Effects
from combat.models import Action, OpenQuestion
from dice.seals import Mix
from rules_core.audience import EVERYONE, GM_ONLY, Audience
from rules_core.codec import load
from rules_core.forms import Option
from rules_core.growth import ticks
from rules_core.growth.kit import Kit

CHECK = "check"


@needs_lock
def roll_as_asked(
    scene: Scene,
    author: Member,
    character: Character,
    asked: dict[str, Any],
    mix: Mix | None,
    invoke: Sequence[str] = (),
) -> None:
    """Rolls what the GM asked for. `invoke` names the features that the roller ticks."""
    requested = scene.campaign.system.checks.requested_check
    opponent = scene.campaign.characters.filter(uid=asked["against"]).first()
    if opponent and opponent.is_dead:
        # They have fallen since the roll was asked for, so it is unopposed.
        opponent = None
    against = (opponent, requested(opponent.sheet, asked["values"], asked["hidden"])) if opponent else None
    audience = GM_ONLY if asked["secret"] else EVERYONE
    post = timeline.append(scene, Entry.Kind.POST, audience, author=author, character=character)
    check = requested(character.sheet, asked["values"], asked["hidden"])
    if invoke:
        check = replace(check, invoke=tuple(invoke))
    effects = Effects(on_failure=load(Consequence, asked["on_failure"])) if asked.get("on_failure") else None
    checks.declare_action(post, Action.Kind.CHECK, check, mix, against, conceal=asked["hidden"], effects=effects)


def ticks_on_offer(character: Character) -> tuple[Option, ...]:
    """The features that a character may tick for a requested roll."""
    growth = character.campaign.system.growth
    if growth is None:
        return ()
    able = ticks.tickable(Kit(character.sheet.features), ticks.targets_in_a_check(growth.scope))
    return ticks.tick_options(growth.scope, able)


@needs_lock
def request_rolls(scene: Scene, characters: Sequence[Character], asked: dict[str, Any], deadline: datetime) -> None:
    """Asks each character's player for the same check."""
    _announce(scene, characters, asked, EVERYONE)
    for character in characters:
        scene.questions.create(kind=CHECK, character=character, deadline=deadline, asked=asked)


@needs_lock
def roll_at_once(scene: Scene, gm: Member, characters: Sequence[Character], asked: dict[str, Any]) -> None:
    """Rolls the same check for each character, without waiting for their players."""
    _announce(scene, characters, asked, GM_ONLY if asked["secret"] else EVERYONE)
    for character in characters:
        roll_as_asked(scene, gm, character, asked, None)


def _announce(scene: Scene, characters: Sequence[Character], asked: dict[str, Any], audience: Audience) -> None:
    about = [character.uid for character in characters]
    post_notice(scene, "rolls_asked", audience, about=about, reason=asked["about"])


def find_request(scene: Scene, uid: str) -> OpenQuestion | None:
    """An open request for a roll or a post, by its id."""
    if not uid.isalnum():
        return None
    return scene.questions.filter(fight=None, uid=uid).select_related("character").first()


@needs_lock
def close_request(request: OpenQuestion) -> None:
    request.delete()
