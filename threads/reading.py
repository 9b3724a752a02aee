"""What a member has yet to read. An entry is read once a thread's page has shown it to them, and not before."""

from typing import Any

from django.db import IntegrityError
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Bookmark, Entry
from campaigns.viewer import Viewer, readable_by
from threads.gaps import Gaps, after_showing, in_gaps


def mark_read(viewer: Viewer, bookmark: Bookmark, shown: list[Entry]) -> None:
    """Notes that these entries were shown, usually in one statement. `bookmark` keeps its values from before."""
    if viewer.is_passive:
        return
    numbers = [entry.number for entry in shown if viewer.is_gm or not entry.is_hidden]
    stored: Bookmark | None = bookmark
    while stored and not _move(stored, numbers):
        # Another tab got there first, and what it showed must stay read.
        stored = Bookmark.objects.filter(member=bookmark.member_id, scene=bookmark.scene_id).first()


def _move(bookmark: Bookmark, numbers: list[int]) -> bool:
    """Stores the bookmark with these numbers read. It is False if the stored one is no longer like this one."""
    read_to, gaps = after_showing(bookmark.read_to, bookmark.gaps, numbers)
    if (read_to, gaps) == (bookmark.read_to, bookmark.gaps):
        return True
    if bookmark.pk:
        unchanged = Bookmark.objects.filter(pk=bookmark.pk, read_to=bookmark.read_to, gaps=bookmark.gaps)
        return bool(unchanged.update(read_to=read_to, gaps=gaps))
    try:
        Bookmark.objects.create(member_id=bookmark.member_id, scene_id=bookmark.scene_id, read_to=read_to, gaps=gaps)
    except IntegrityError:
        return False
    return True


def mark_read_up_to(viewer: Viewer, bookmark: Bookmark, last: Entry) -> None:
    """For a reader who chooses to skip all that they could have read so far."""
    skipped = unread_in(viewer, bookmark).filter(number__lte=last.number)
    mark_read(viewer, bookmark, list(skipped.only("scene", "number", "is_hidden")))


def news_to(member: Any, is_gm: bool) -> Q:
    """The filter for entries that can be unread: not one's own, a round's heading, or a post while it is hidden."""
    news = ~Q(author=member) & ~Q(kind=Entry.Kind.ROUND)
    return news if is_gm else news & Q(is_hidden=False)


def not_shown(read_to: Any, gaps: Gaps) -> Q:
    """The filter for the entries of a scene that a bookmark with these values has not been shown."""
    if not gaps:
        return Q(number__gt=read_to)
    # The lower bound lets the database start its walk there.
    return Q(number__gte=gaps[0][0]) & (Q(number__gt=read_to) | in_gaps(gaps))


def is_unread(viewer: Viewer, bookmark: Bookmark, entry: Entry) -> bool:
    """Whether an entry that the reader may see is among `unread_in`."""
    if viewer.is_passive or entry.author_id == viewer.member.pk or entry.kind == Entry.Kind.ROUND:
        return False
    if entry.is_hidden and not viewer.is_gm:
        return False
    return entry.number > bookmark.read_to or any(first <= entry.number <= last for first, last in bookmark.gaps)


def unread_in(viewer: Viewer, bookmark: Bookmark) -> QuerySet[Entry]:
    """One scene's unread posts, results and notices, in order."""
    if viewer.is_passive:
        return Entry.objects.none()
    news = viewer.entries(bookmark.scene).filter(news_to(viewer.member.pk, viewer.is_gm))
    return news.filter(not_shown(bookmark.read_to, bookmark.gaps)).order_by("number")


def unread(viewer: Viewer) -> QuerySet[Entry]:
    """Other people's unread posts, across the campaign.

    A GM who looks as a player gets none: who has been reading would point to who raised an X-card.
    """
    if viewer.is_passive:
        return Entry.objects.none()
    bookmarks = Bookmark.objects.filter(member=viewer.member)
    is_new = Q(number__gt=F("read_to"))
    for scene, gaps in bookmarks.exclude(gaps=[]).values_list("scene", "gaps"):
        is_new |= Q(scene=scene) & in_gaps(gaps)
    read_to = Coalesce(Subquery(bookmarks.filter(scene=OuterRef("scene")).values("read_to")), 0)
    posts = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes(), kind=Entry.Kind.POST)
    return posts.alias(read_to=read_to).filter(is_new, news_to(viewer.member.pk, viewer.is_gm))


def unread_counts(viewer: Viewer) -> dict[int, int]:
    return dict(unread(viewer).values_list("scene").annotate(count=Count("pk")))
