"""A campaign's scenes as its front page lists them: latest first, each with its last post and unread count."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery

from campaigns.chapters import outline
from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer, readable_by
from campaigns.writing.passages import excerpt_of
from combat.models import Fight
from threads.blocks import Post, Thread, as_shown
from threads.reading import unread_counts


@dataclass(frozen=True)
class Row:
    scene: Scene
    unread: int
    last: Post | None

    @property
    def excerpt(self) -> str:
        last = self.last
        if last is None:
            return ""
        told = (card.text for card in last.cards)
        return excerpt_of(last.html or last.notes_html) or (last.poll.question if last.poll else next(told, ""))


@dataclass(frozen=True)
class Section:
    heading: str
    rows: list[Row]
    is_unfolded: bool


@dataclass(frozen=True)
class StoryList:
    sections: list[Section]
    off_topic: list[Row]


def story_list(viewer: Viewer) -> StoryList:
    rows = _rows(viewer)
    sections: list[Section] = []
    for part in reversed(outline(viewer, rows)):
        latest_first = sorted(part.scenes, key=lambda scene: (scene.is_archived, -scene.position, -scene.pk))
        listed = [rows[scene] for scene in latest_first]
        is_latest = not any(section.rows for section in sections)
        is_live = any(row.unread or getattr(row.scene, "has_fight", False) for row in listed)
        sections.append(Section(part.heading, listed, is_unfolded=is_latest or is_live))
    return StoryList(sections, [row for scene, row in rows.items() if scene.is_off_topic])


def _rows(viewer: Viewer) -> dict[Scene, Row]:
    posts = Entry.objects.filter(readable_by(viewer.reader), kind=Entry.Kind.POST, is_hidden=False)
    scenes = viewer.scenes().annotate(
        last_post=Subquery(posts.filter(scene=OuterRef("pk")).order_by("-number").values("pk")[:1]),
        has_fight=Exists(Fight.objects.filter(scene=OuterRef("pk"), is_over=False)),
    )
    by_post = {scene.last_post: scene for scene in scenes}
    entries = list(as_shown(Entry.objects.filter(pk__in=by_post)))
    for entry in entries:
        entry.scene = by_post[entry.pk]
    last = {block.entry.scene: block for block in Thread(viewer, entries, []).blocks() if isinstance(block, Post)}
    counts = unread_counts(viewer)
    return {scene: Row(scene, counts.get(scene.pk, 0), last.get(scene)) for scene in scenes}
