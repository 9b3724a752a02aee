"""Checks that the GM asks for outside a fight's order."""

from typing import Any

from campaigns import timeline
from campaigns.models import Character, Entry, Member, Scene
from combat import checks
from combat.models import Action
from dice.seals import Mix
from rules_core.audience import EVERYONE, GM_ONLY

CHECK = "check"


def roll_as_asked(scene: Scene, author: Member, character: Character, asked: dict[str, Any], mix: Mix | None) -> None:
    requested = scene.campaign.system.checks.requested_check
    opponent = scene.campaign.characters.filter(uid=asked["against"]).first()
    against = (opponent, requested(opponent.sheet, asked["values"], asked["hidden"])) if opponent else None
    audience = GM_ONLY if asked["secret"] else EVERYONE
    post = timeline.append(scene, Entry.Kind.POST, audience, author=author, character=character)
    check = requested(character.sheet, asked["values"], asked["hidden"])
    checks.declare_action(post, Action.Kind.CHECK, check, mix, against, conceal=asked["hidden"])
