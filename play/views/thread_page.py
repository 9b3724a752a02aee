"""Drawing a scene's page."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.models import Bookmark, Entry, Scene
from campaigns.timeline import Page
from campaigns.viewer import Viewer
from campaigns.views.access import page
from combat.desk import roll_requests
from combat.models import Fight, OpenQuestion
from combat.tracker import Tracker
from rules_core.audience import Audience
from rules_core.forms import Option
from threads import paging, reading, watching
from threads.blocks import Block, Post, RoundMark, Thread
from threads.composer import Composer
from threads.news_above import NewsAbove
from threads.results import first_whole
from threads.stage import questions_in
from threads.watching import Watch
from web.phrases import listed


def draw_thread(
    request: HttpRequest,
    composer: Composer,
    fights: list[Fight],
    shown: Page,
    refused: bool = False,
    bookmark: Bookmark | None = None,
) -> HttpResponse:
    """The whole page. `bookmark` is the reader's from before this page, and without it nothing is marked as new."""
    viewer, scene = composer.viewer, composer.scene
    thread = Thread(
        viewer, shown.entries, fights, first_whole(shown.entries, partial(_is_wanted, request, viewer, bookmark))
    )
    blocks = thread.blocks()
    story_only = "story" in request.GET
    play = state_of_play(viewer, scene, fights, composer.tracker)
    is_earlier = shown.has_later or (shown.has_earlier and not shown.entries)
    watch = Watch(story=story_only, earlier=is_earlier, closed=not composer.is_open)
    is_for_all = Audience.parse(scene.audience).is_everyone
    return page(
        request,
        viewer,
        "thread/scene.html",
        refused,
        page=shown,
        blocks=blocks,
        lens=thread.lens,
        composer=composer,
        latest=_latest(blocks),
        present=None if is_for_all else listed(character.name for character in viewer.party_in(scene)),
        last=shown.entries[-1] if shown.entries else None,
        # Whoever writes under an earlier page is warned of what is posted from here on.
        newest=viewer.entries(scene).order_by("-number").first() if is_earlier else None,
        watch=watch_of(viewer, shown.entries, fights, play, watch),
        story_only=story_only,
        **(_unread_marks(viewer, bookmark, shown, blocks) if bookmark else {}),
        **play,
    )


def _is_wanted(request: HttpRequest, viewer: Viewer, bookmark: Bookmark | None, entry: Entry) -> bool:
    """Whether the reader has come for an entry: they are paging through, the address names it, or it is new to them."""
    if not request.GET.keys().isdisjoint(("start", "before", "after")):
        return True
    return entry.uid == request.GET.get("at") or bool(bookmark and reading.is_unread(viewer, bookmark, entry))


def _latest(blocks: list[Block]) -> Block | None:
    return next((block for block in reversed(blocks) if not isinstance(block, RoundMark)), None)


def _unread_marks(viewer: Viewer, bookmark: Bookmark, shown: Page, blocks: list[Block]) -> dict[str, Any]:
    unread = [block for block in blocks if reading.is_unread(viewer, bookmark, block.entry)]
    has_unread_before = paging.has_unread_before(viewer, bookmark, shown)
    marks = {
        # On a first visit everything is new, and a line would say nothing.
        "first_unread": unread[0] if unread and bookmark.read_to else None,
        "newly_read": " ".join(entry.uid for entry in shown.entries if reading.is_unread(viewer, bookmark, entry)),
        "has_unread_before": has_unread_before,
        "has_unread_after": paging.has_unread_after(viewer, bookmark, shown),
    }
    if has_unread_before:
        posts = paging.count_unread_posts(viewer, bookmark, shown)
        address = f"{bookmark.scene.get_absolute_url()}?unread#unread"
    elif unread:
        posts = sum(isinstance(block, Post) for block in unread)
        address = "#unread" if bookmark.read_to else "#entries"
    else:
        return marks
    latest = _latest(blocks)
    is_latest_new = bool(unread) and unread[-1] is latest
    posts_above_latest = posts - (is_latest_new and isinstance(latest, Post))
    has_news_above_latest = has_unread_before or unread[0] is not latest
    return marks | {
        "news_above_form": NewsAbove(posts, address),
        "news_above_latest": NewsAbove(posts_above_latest, address) if has_news_above_latest else None,
    }


def watch_of(viewer: Viewer, entries: list[Entry], fights: list[Fight], play: dict[str, Any], watch: Watch) -> Watch:
    """The watch of a page of the same kind as `watch`, once it shows these entries and this state of play."""
    return replace(
        watch,
        first=entries[0].uid if entries else "",
        after=entries[-1].uid if entries else "",
        posts=watching.posts_digest(viewer, entries, fights),
        play=watching.play_digest(play),
        quiet=watching.quiet_digest(play, entries),
    )


def state_of_play(viewer: Viewer, scene: Scene, fights: list[Fight], tracker: Tracker | None = None) -> dict[str, Any]:
    """The context of the tracker, and of the panels that say who is awaited. `tracker` saves making it again."""
    fight = fights[-1] if fights and not fights[-1].is_over else None
    # A page is read without the lock, so a fight may have started since `fights` was.
    questions = [question for question in questions_in(scene) if question.fight_id in (None, fight and fight.pk)]
    for question in questions:
        question.fight = fight if question.fight_id else None
        question.character = next((c for c in viewer.everyone.values() if c.pk == question.character_id), None)
    tracker = (tracker or Tracker(viewer, fight)) if fight else None
    return {
        "scene": scene,
        "is_closed_to_me": not viewer.may_post_in(scene),
        "latest_fight": fights[-1] if fights else None,
        "tracker": tracker,
        "soonest": tracker and tracker.most_pressing(question for question in questions if question.fight),
        "questions": questions,
        "requests": [(question, _ticks_for(viewer, question)) for question in questions if not question.fight],
        "dying": [character for character in viewer.cast if viewer.controls(character) and character.is_dying],
    }


def _ticks_for(viewer: Viewer, request: OpenQuestion) -> tuple[Option, ...]:
    """What a member may tick for a requested roll."""
    roller = request.character
    if roller is None or request.kind != roll_requests.CHECK or not viewer.controls(roller):
        return ()
    return roll_requests.ticks_on_offer(roller)
