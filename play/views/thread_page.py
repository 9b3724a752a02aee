"""Drawing a scene's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.models import Scene
from campaigns.timeline import Page
from campaigns.viewer import Viewer
from campaigns.views.access import page
from combat.models import Fight
from combat.tracker import Tracker
from rules_core.audience import Audience
from threads.blocks import RoundMark, Thread
from threads.composer import Composer
from threads.stage import questions_in
from web.phrases import listed


def draw_thread(
    request: HttpRequest, composer: Composer, fights: list[Fight], shown: Page, refused: bool = False, read_to: int = 0
) -> HttpResponse:
    """The whole page. `read_to` is the number of the last entry that the reader had seen before."""
    viewer, scene = composer.viewer, composer.scene
    blocks = Thread(viewer, shown.entries, fights).blocks()
    unread = (block for block in blocks if block.entry.number > read_to and block.entry.author_id != viewer.member.pk)
    story_only = "story" in request.GET
    is_for_all = Audience.parse(scene.audience).is_everyone
    return page(
        request,
        viewer,
        "thread/scene.html",
        refused,
        page=shown,
        blocks=blocks,
        composer=composer,
        latest=next((block for block in reversed(blocks) if not isinstance(block, RoundMark)), None),
        first_unread=next(unread, None) if read_to else None,
        present=None if is_for_all else listed(character.name for character in viewer.party_in(scene)),
        last=shown.entries[-1] if shown.entries else None,
        story_only=story_only,
        # All that a block's template reads besides the block.
        cache_context=(viewer.campaign.slug, viewer.is_gm, viewer.is_spectator, story_only),
        **state_of_play(viewer, scene, fights),
    )


def state_of_play(viewer: Viewer, scene: Scene, fights: list[Fight]) -> dict[str, Any]:
    """The context of the tracker, and of the panels that say who is awaited."""
    fight = fights[-1] if fights and not fights[-1].is_over else None
    # A page is read without the lock, so a fight may have started since `fights` was.
    questions = [question for question in questions_in(scene) if question.fight_id in (None, fight and fight.pk)]
    for question in questions:
        question.fight = fight if question.fight_id else None
        question.character = next((c for c in viewer.everyone.values() if c.pk == question.character_id), None)
    return {
        "scene": scene,
        "tracker": Tracker(viewer, fight) if fight else None,
        "soonest": next((question for question in questions if question.fight), None),
        "requests": [question for question in questions if not question.fight],
        "dying": [character for character in viewer.cast if viewer.controls(character) and character.is_dying],
    }
