"""The traits and skills on a sheet's page, each a link that starts its check."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import F, Max

from campaigns.models import Character, Scene
from campaigns.viewer import Viewer, readable_by
from combat.fallen import is_helpless
from combat.models import Fight
from rules_core.forms import folded
from rules_core.shortcuts import QuickCheck


@dataclass(frozen=True)
class Tile:
    check: QuickCheck
    address: str
    """Empty if the reader cannot roll it now."""


@dataclass(frozen=True)
class Tiles:
    traits: list[Tile]
    skills: list[Tile]
    scene: Scene | None
    """Where a tap leads."""


def tiles_of(viewer: Viewer, character: Character, fight: Fight | None) -> Tiles | None:
    """None if the game system lists no checks."""
    checks = viewer.campaign.system.shortcuts.quick_checks(character.sheet)
    if not checks:
        return None
    can_roll = character in viewer.voices and not is_helpless(character)
    scene = _scene_to_roll_in(viewer, character, fight) if can_roll else None

    def tile(check: QuickCheck) -> Tile:
        query = urlencode({"as": character.uid, "check": check.key})
        return Tile(check, f"{scene.get_absolute_url()}?{query}#act" if scene else "")

    skills = sorted((check for check in checks if check.kind == "skill"), key=lambda check: folded(check.label))
    return Tiles([tile(check) for check in checks if check.kind == "trait"], list(map(tile, skills)), scene)


def _scene_to_roll_in(viewer: Viewer, character: Character, fight: Fight | None) -> Scene | None:
    """The scene of the character's fight, or else the one of theirs with the latest post that the reader can see."""
    scenes = viewer.scenes().filter(is_off_topic=False, is_archived=False)
    if fight:
        scenes = scenes.filter(pk=fight.scene_id)
    latest = Max("entries__pk", filter=readable_by(viewer.reader, "entries__audience") or None)
    for scene in scenes.annotate(latest=latest).order_by(F("latest").desc(nulls_last=True), "-pk"):
        if viewer.may_post_in(scene) and (character.is_npc or character in viewer.party_in(scene)):
            return scene
    return None
