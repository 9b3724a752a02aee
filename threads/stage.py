"""What a thread's page reads, in few queries."""

from typing import Any, NamedTuple

from django.db.models import Exists, FilteredRelation, OuterRef, Q, QuerySet, Subquery
from django.http import Http404

from campaigns import timeline
from campaigns.models import Bookmark, Entry, Scene
from campaigns.viewer import Viewer, holding_any, keys_of
from combat.models import Fight, OpenQuestion
from dice.models import Record
from threads.blocks import as_shown
from threads.gaps import Gaps
from threads.reading import news_to, not_shown
from web.compiled import fetch


class Stage(NamedTuple):
    scene: Scene
    fights: list[Fight]
    """The scene's fights, oldest first."""
    bookmark: Bookmark


def stage(viewer: Viewer, uid: str, *, witness: bool = False) -> Stage:
    """A scene with its fights and the reader's bookmark.

    It admits whoever `Viewer.scene` does. For a `witness`, the scene has the ledger's `latest_record`.
    """
    place = (viewer.campaign.pk, uid, 0 if viewer.is_passive else viewer.member.pk)
    rows = fetch(_with_latest_record, viewer.campaign.ledger_id, *place) if witness else fetch(_scene_by_fight, *place)
    if not rows or not viewer.may_enter(scene := rows[0]):
        raise Http404
    scene.campaign = viewer.campaign
    fights = [fight for row in rows if (fight := getattr(row, "a_fight", None))]
    for fight in fights:
        fight.campaign, fight.scene = viewer.campaign, scene
    bookmark = getattr(scene, "own_bookmark", None) or Bookmark(member=viewer.member)
    bookmark.scene = scene
    return Stage(scene, fights, bookmark)


def _scene_by_fight(campaign: Any, uid: Any, member: Any) -> QuerySet[Scene]:
    """A row for each of its fights, or one if it has none."""
    scenes: QuerySet[Any] = Scene.objects.filter(campaign=campaign, uid=uid).annotate(
        awaits_anyone=Exists(OpenQuestion.objects.filter(scene=OuterRef("pk"))),
        a_fight=FilteredRelation("fights"),
        own_bookmark=FilteredRelation("bookmarks", condition=Q(bookmarks__member=member)),
    )
    return scenes.select_related("a_fight", "own_bookmark", "prepared_fight").order_by("a_fight__pk")


def _with_latest_record(ledger: Any, *place: Any) -> QuerySet[Scene]:
    latest = Record.objects.filter(ledger=ledger).order_by("-seq").values("body")[:1]
    return _scene_by_fight(*place).annotate(latest_record=Subquery(latest))


def last_page(viewer: Viewer, scene: Scene, bookmark: Bookmark | None = None) -> timeline.Page:
    """Each entry also has the scene's `first_unread_number` for the bookmark, which saves a query."""
    values = (scene.pk, viewer.member.pk, bookmark.read_to if bookmark else 0, *keys_of(viewer.reader))
    if bookmark and bookmark.gaps:
        # The SQL differs with the gaps, so it cannot be written once.
        found = list(_last_entries(*values, gaps=bookmark.gaps))
    else:
        found = fetch(_last_entries, *values)
    for entry in found:
        entry.scene = scene
    return timeline.page_ending(found)


def _last_entries(scene: Any, member: Any, read_to: Any, *keys: Any, gaps: Gaps | None = None) -> QuerySet[Entry]:
    visible = Entry.objects.filter(holding_any(keys), scene=scene)
    unread = visible.filter(news_to(member, is_gm=not keys), not_shown(read_to, gaps or []))
    first_unread = Subquery(unread.order_by("number").values("number")[:1])
    return timeline.newest(as_shown(visible).annotate(first_unread_number=first_unread))


def questions_in(scene: Scene) -> list[OpenQuestion]:
    """A scene's open questions, soonest first. A scene from `stage` knows if there are none."""
    questions = fetch(_questions, scene.pk) if getattr(scene, "awaits_anyone", True) else []
    for question in questions:
        question.scene = scene
    return questions


def _questions(scene: Any) -> QuerySet[OpenQuestion]:
    return OpenQuestion.objects.filter(scene=scene).order_by("deadline")
