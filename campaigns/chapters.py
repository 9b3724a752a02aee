"""A campaign's chapters: changing them, and the story's outline as one reader may know it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Chapter, Scene
from campaigns.viewer import Viewer

MAX_CHAPTERS = 100


@dataclass(frozen=True)
class Part:
    """A chapter with its scenes, or the scenes that are in none."""

    chapter: Chapter | None
    number: int
    """It counts only the chapters that the reader knows of."""
    scenes: list[Scene]

    @property
    def heading(self) -> str:
        if self.chapter is None:
            return ""
        return _("Chapter %(number)d · %(title)s") % {"number": self.number, "title": self.chapter.title}


def chapters_of(campaign: Campaign) -> list[Chapter]:
    """All of them, secret or not, in the story's order."""
    return list(campaign.chapters.order_by("position", "pk"))


def outline(viewer: Viewer, scenes: Iterable[Scene] | None = None) -> list[Part]:
    """The story in order, from the scenes in no chapter on. `scenes` are the reader's, if read already."""
    readable = viewer.scenes() if scenes is None else scenes
    story = sorted((scene for scene in readable if not scene.is_off_topic), key=lambda each: (each.position, each.pk))
    in_use = {scene.chapter_id for scene in story}
    known = [chapter for chapter in chapters_of(viewer.campaign) if viewer.is_gm or chapter.pk in in_use]
    loose = [scene for scene in story if scene.chapter_id is None]
    parts = [Part(None, 0, loose)] if loose else []
    for number, chapter in enumerate(known, 1):
        parts.append(Part(chapter, number, [scene for scene in story if scene.chapter_id == chapter.pk]))
    return parts


@needs_lock
def add_chapter(campaign: Campaign, title: str) -> Chapter:
    earlier = chapters_of(campaign)
    return campaign.chapters.create(title=title, position=earlier[-1].position + 1 if earlier else 0)


@needs_lock
def edit_chapter(chapter: Chapter, title: str, scenes: Iterable[str]) -> None:
    """Renames a chapter, and gives it just these scenes, by id."""
    chapter.title = title
    chapter.save(update_fields=["title"])
    chapter.scenes.update(chapter=None)
    chapter.campaign.scenes.filter(uid__in=scenes, is_off_topic=False).update(chapter=chapter)


@needs_lock
def move_chapter(chapter: Chapter, *, later: bool) -> None:
    chapters = chapters_of(chapter.campaign)
    at = chapters.index(chapter)
    chapters.insert(max(0, at + (1 if later else -1)), chapters.pop(at))
    for position, each in enumerate(chapters):
        each.position = position
    Chapter.objects.bulk_update(chapters, ["position"])


@needs_lock
def delete_chapter(chapter: Chapter) -> None:
    """Takes the heading away. Its scenes stay, in no chapter."""
    chapter.delete()
