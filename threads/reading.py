"""What a member has yet to read. An entry is read once a thread's page has shown it to them, and not before."""

from typing import Any

from django.db import IntegrityError
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Bookmark, Entry
from campaigns.viewer import Viewer, readable_by
from threads.gaps import after_showing, in_gaps
from web.faults import unless_disk_is_full

MAX_COUNTED = 99
"""The most unread posts that a thread's page counts, so that a long scene opens as fast as a short one."""


def mark_read(viewer: Viewer, bookmark: Bookmark, shown: list[Entry]) -> None:
    """Notes that these entries were shown, usually in one statement. `bookmark` keeps its values from before."""
    if viewer.is_passive:
        return
    withheld = {entry.number for entry in shown if entry.is_hidden and not viewer.is_gm}
    numbers = {entry.number for entry in shown} - withheld
    stored: Bookmark | None = bookmark
    with unless_disk_is_full():
        while stored and not _move(stored, numbers, withheld):
            # Another tab got there first, and what it showed must stay read.
            stored = Bookmark.objects.filter(member=bookmark.member_id, scene=bookmark.scene_id).first()


def _move(bookmark: Bookmark, numbers: set[int], withheld: set[int]) -> bool:
    """Stores the bookmark with these numbers read. It is False if the stored one is no longer like this one."""
    read_to, gaps = after_showing(bookmark.read_to, bookmark.gaps, numbers, withheld)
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


def unread_filter(member: Any, is_gm: bool, read_to: Any, gaps: Q) -> Q:
    """The filter for what a member has not been shown, but for their own posts and the headings of rounds.

    A hidden post is news until its place has been reached. Its text then waits in a gap until it is shown again.
    """
    passed = gaps if is_gm else gaps & Q(is_hidden=False)
    return (Q(number__gt=read_to) | passed) & ~Q(author=member) & ~Q(kind=Entry.Kind.ROUND)


def unread_by(viewer: Viewer, bookmark: Bookmark) -> Q:
    """`unread_filter` for one scene, with a lower bound at which the database can start its walk."""
    start = bookmark.gaps[0][0] if bookmark.gaps else bookmark.read_to
    is_new = unread_filter(viewer.member.pk, viewer.is_gm, bookmark.read_to, in_gaps(bookmark.gaps))
    return Q(number__gte=start) & is_new


def is_unread(viewer: Viewer, bookmark: Bookmark, entry: Entry) -> bool:
    """Whether an entry that the reader may see is among `unread_in`."""
    if viewer.is_passive or entry.author_id == viewer.member.pk or entry.kind == Entry.Kind.ROUND:
        return False
    is_in_gap = any(first <= entry.number <= last for first, last in bookmark.gaps)
    return entry.number > bookmark.read_to or (is_in_gap and (viewer.is_gm or not entry.is_hidden))


def unread_in(viewer: Viewer, bookmark: Bookmark) -> QuerySet[Entry]:
    """One scene's unread posts, results and notices, in order."""
    if viewer.is_passive:
        return Entry.objects.none()
    return viewer.entries(bookmark.scene).filter(unread_by(viewer, bookmark)).order_by("number")


def unread(viewer: Viewer, kind: Entry.Kind = Entry.Kind.POST) -> QuerySet[Entry]:
    """Other people's unread posts, or unread entries of another kind, across the campaign.

    A GM who looks as a player gets none: who has been reading would point to who raised an X-card.
    """
    if viewer.is_passive:
        return Entry.objects.none()
    bookmarks = Bookmark.objects.filter(member=viewer.member)
    passed = in_gaps([])
    for scene, gaps in bookmarks.exclude(gaps=[]).values_list("scene", "gaps"):
        passed |= Q(scene=scene) & in_gaps(gaps)
    read_to = Coalesce(Subquery(bookmarks.filter(scene=OuterRef("scene")).values("read_to")), 0)
    posts = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes(), kind=kind)
    return posts.alias(read_to=read_to).filter(unread_filter(viewer.member.pk, viewer.is_gm, F("read_to"), passed))


def unread_counts(viewer: Viewer) -> dict[int, int]:
    return dict(unread(viewer).values_list("scene").annotate(count=Count("pk")))
