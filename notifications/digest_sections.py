"""One campaign's part of a digest, at whatever length there is room for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.conf import settings
from django.utils.text import Truncator

from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer
from campaigns.writing import markup
from combat.models import Fight
from notifications import undigested
from notifications.result_lines import ResultLine, line_of, lines_of
from threads.blocks import Notice, Post, Results, Thread

_MAX_SKIPPED_SCENES = 20
"""How many scenes get a link to what is left out. With no limit, a campaign might never fit."""


@dataclass(frozen=True)
class SceneNews:
    scene: Scene
    posts: list[Post]
    notices: list[Notice]
    actions: list[tuple[Entry, ResultLine]]


_Item = tuple[Entry, Post | Notice | ResultLine]


class Section:
    def __init__(self, viewer: Viewer, max_entries: int, found: undigested.Undigested | None = None) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
        self.found = found or undigested.find(viewer)
        self._too_old = self.found.entries[:-max_entries]
        self._latest = self.found.entries[-max_entries:]

    @property
    def has_news(self) -> bool:
        return bool(self._too_old or self.items)

    @cached_property
    def items(self) -> list[_Item]:
        """The posts, notices and results of the latest entries, oldest first."""
        by_scene = groupby(sorted(self._latest, key=lambda entry: entry.scene_id), lambda entry: entry.scene)
        items = [item for scene, entries in by_scene for item in self._items_in(scene, list(entries))]
        return sorted(items, key=lambda item: item[0].pk)

    @cached_property
    def _fights(self) -> list[Fight]:
        return list(Fight.objects.filter(scene__in={entry.scene_id for entry in self._latest}))

    def _items_in(self, scene: Scene, entries: list[Entry]) -> Iterator[_Item]:
        thread = Thread(self.viewer, entries, [fight for fight in self._fights if fight.scene_id == scene.pk])
        for block in thread.blocks():
            if isinstance(block, Notice):
                yield block.entry, block
            if (
                isinstance(block, Post)
                and (block.html or block.notes_html or block.poll)
                and block.entry.author != self.viewer.member
            ):
                yield block.entry, block
            if isinstance(block, Post):
                yield from ((block.entry, line_of(card)) for card in block.cards)
            if isinstance(block, Results):
                yield from ((block.entry, line) for line in lines_of(block, thread.lens))

    @cached_property
    def _texts(self) -> dict[int, str]:
        posts = [item for _entry, item in self.items if isinstance(item, Post)]
        return {p.entry.pk: markup.text_for_mail(p.html + p.notes_html, settings.SITE_URL) for p in posts}

    @cached_property
    def _standing(self) -> list[tuple[str, str]]:
        show = self.campaign.system.conditions.show_condition
        return [(character.name, " · ".join(show(character.sheet))) for character in self.viewer.playing]

    def context(self, max_items: int, post_length: int) -> dict[str, Any]:
        """The latest items, and for each scene with more, the first entry that is left out."""
        kept = self.items[-max_items:]
        left_out = [*self._too_old, *(entry for entry, _item in self.items[:-max_items])]
        skipped: dict[int, Entry] = {}
        for entry in left_out:
            skipped.setdefault(entry.scene_id, entry)
        linked = list(skipped.values())[:_MAX_SKIPPED_SCENES]
        scenes = {entry.scene_id: entry.scene for entry in (*linked, *(entry for entry, _item in kept))}
        return {
            "campaign": self.campaign,
            "scenes": [self._scene(scenes[pk], kept, skipped.get(pk), post_length) for pk in sorted(scenes)],
            "has_more_scenes": not skipped.keys() <= scenes.keys(),
            "standing": self._standing,
        }

    def _scene(self, scene: Scene, items: list[_Item], skipped: Entry | None, post_length: int) -> dict[str, Any]:
        here = [(entry, item) for entry, item in items if entry.scene_id == scene.pk]
        news = SceneNews(
            scene,
            posts=[item for _entry, item in here if isinstance(item, Post)],
            notices=[item for _entry, item in here if isinstance(item, Notice)],
            actions=[(entry, item) for entry, item in here if isinstance(item, ResultLine)],
        )
        posts = [(post, self._opening(post, post_length)) for post in news.posts]
        return vars(news) | {"posts": posts, "skipped": skipped}

    def _opening(self, post: Post, length: int) -> str | None:
        """The start of a post that is too long, as plain text. None for one that goes whole."""
        if len(post.html) + len(post.notes_html) <= length:
            return None
        return Truncator(self._texts[post.entry.pk]).chars(length)
