"""What a member has yet to read."""

from typing import Any

from django.db import IntegrityError
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Bookmark, Entry, Scene
from campaigns.viewer import Viewer, readable_by


def _store(viewer: Viewer, scene: Scene, **fields: Any) -> None:
    if not viewer.is_passive:
        row = Bookmark(member=viewer.member, scene=scene, **fields)
        Bookmark.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["member", "scene"], update_fields=list(fields)
        )


def mark_read(viewer: Viewer, bookmark: Bookmark, shown: list[Entry]) -> None:
    """Moves the bookmark to the last entry shown, in one statement, where `_store` would add a transaction."""
    if viewer.is_passive or not shown or shown[-1].number <= bookmark.read_to:
        return
    if bookmark.pk:
        Bookmark.objects.filter(pk=bookmark.pk).update(read_to=shown[-1].number)
        return
    try:
        Bookmark.objects.create(member=viewer.member, scene=bookmark.scene, read_to=shown[-1].number)
    except IntegrityError:
        # Another tab made it first.
        _store(viewer, bookmark.scene, read_to=shown[-1].number)


def unread(viewer: Viewer) -> QuerySet[Entry]:
    """Other people's posts, across the campaign."""
    if viewer.is_spectator:
        return Entry.objects.none()
    marks = Bookmark.objects.filter(member=viewer.member, scene=OuterRef("scene")).values("read_to")
    posts = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes(), kind=Entry.Kind.POST)
    return posts.alias(read_to=Coalesce(Subquery(marks), 0)).filter(~Q(author=viewer.member), number__gt=F("read_to"))


def unread_counts(viewer: Viewer) -> dict[int, int]:
    return dict(unread(viewer).values_list("scene").annotate(count=Count("pk")))
