"""What a thread's page reads, in few queries."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Exists, FilteredRelation, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.http import Http404

from campaigns import timeline
from campaigns.models import Bookmark, Entry, Scene
from campaigns.viewer import Viewer, holding_any, keys_of
from combat.models import Fight, OpenQuestion
from dice.models import Record
from threads.blocks import as_shown
from threads.gaps import in_gaps
from threads.reading import MAX_COUNTED, unread_by, unread_filter
from web.compiled import by_key, fetch

_MOST_COMPILED_GAPS = 8


class _RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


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


@by_key
def _scene_by_fight(campaign: Any, uid: Any, member: Any) -> QuerySet[Scene]:
    """A row for each of its fights, or one if it has none."""
    scenes: QuerySet[Any] = Scene.objects.filter(campaign=campaign, uid=uid).annotate(
        awaits_anyone=Exists(OpenQuestion.objects.filter(scene=OuterRef("pk"))),
        a_fight=FilteredRelation("fights"),
        own_bookmark=FilteredRelation("bookmarks", condition=Q(bookmarks__member=member)),
    )
    return scenes.select_related("a_fight", "own_bookmark", "prepared_fight").order_by("a_fight__pk")


@by_key
def _with_latest_record(ledger: Any, *place: Any) -> QuerySet[Scene]:
    latest = Record.objects.filter(ledger=ledger).order_by("-seq").values("body")[:1]
    return _scene_by_fight(*place).annotate(latest_record=Subquery(latest))


def last_page(viewer: Viewer, scene: Scene, bookmark: Bookmark | None = None) -> timeline.Page:
    """Each entry also has the scene's `first_unread_number` and `unread_posts` for the bookmark, to save queries."""
    read_to, gaps = (bookmark.read_to, bookmark.gaps) if bookmark else (0, [])
    keys = keys_of(viewer.reader)
    if bookmark and len(gaps) > _MOST_COMPILED_GAPS:
        found = list(_newest(scene.pk, keys, unread_by(viewer, bookmark)))
    else:
        found = fetch(_query_for(len(gaps)), scene.pk, viewer.member.pk, read_to, *chain(*gaps), *keys)
    for entry in found:
        entry.scene = scene
    return timeline.page_ending(found)


@cache
def _query_for(gap_count: int) -> Callable[..., QuerySet[Entry]]:
    """Each number of gaps has its own SQL, so that the usual reader, with none, gets the shortest."""

    def _last_entries(scene: Any, member: Any, read_to: Any, *bounds_and_keys: Any) -> QuerySet[Entry]:
        bounds, keys = bounds_and_keys[: 2 * gap_count], bounds_and_keys[2 * gap_count :]
        # The bounds are placeholders, so they cannot go to `in_gaps`, which measures each gap.
        gaps = in_gaps([])
        for first, last in zip(bounds[::2], bounds[1::2], strict=True):
            gaps |= Q(number__gte=first, number__lte=last)
        start = bounds[0] if bounds else read_to
        return _newest(scene, keys, Q(number__gte=start) & unread_filter(member, not keys, read_to, gaps))

    return _last_entries


def _newest(scene: Any, keys: Sequence[Any], is_unread: Q) -> QuerySet[Entry]:
    visible = Entry.objects.filter(holding_any(keys), scene=scene)
    unread = visible.filter(is_unread).order_by("number")
    first_unread = Subquery(unread.values("number")[:1])
    # Two more than is told: one to know that there are more, and one for the latest, which is not above itself.
    posts = _RowCount(unread.filter(kind=Entry.Kind.POST).values("number")[: MAX_COUNTED + 2])
    return timeline.newest(as_shown(visible).annotate(first_unread_number=first_unread, unread_posts=posts))


def questions_in(scene: Scene) -> list[OpenQuestion]:
    """A scene's open questions, soonest first. A scene from `stage` knows if there are none."""
    questions = fetch(_questions, scene.pk) if getattr(scene, "awaits_anyone", True) else []
    for question in questions:
        question.scene = scene
    return questions


@by_key
def _questions(scene: Any) -> QuerySet[OpenQuestion]:
    return OpenQuestion.objects.filter(scene=scene).order_by("deadline")
