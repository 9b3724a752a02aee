"""What surrounds a sample's story: its look, its first chapter, its pages, a vote and a listing that stays off."""

import io
from copy import copy
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from campaigns import actions, chapters, characters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character, Member, Scene
from campaigns.writing import posts, uploads
from lore import attachments, editing, revealing
from play import commands
from recruiting.games import set_listing
from rules_core.audience import EVERYONE, GM_ONLY, Audience

_PAPER, _INK, _MARK, _SHADOW = "#efe6cf", "#3b3327", "#a3281c", "#14110e"
_PLAN_SIZE, _SCALE = (90, 50), 10


class SampleHome:
    def __init__(
        self, home: dict[str, Any], gm: Member, members: dict[str, Member], cast: dict[str, Character]
    ) -> None:
        self.home, self.gm, self.members, self.cast = home, gm, members, cast

    def begin(self, campaign: Campaign, title: str, language: str) -> Scene:
        """Sets up all that comes before the story, and opens its scene. The caller holds the lock."""
        home = self.home
        actions.set_look(campaign, home["mood"], cover="")
        set_listing(campaign, is_listed=False, language=language, **home["listing"])
        blank = campaign.system.types.sheet()
        for key, face in home["faces"].items():
            self.cast[key] = characters.create_character(campaign, None, blank, has_sheet=False, veiled=True, **face)
            characters.set_portrait(self.cast[key], self.gm, _saved(_silhouette(home["backdrops"][key]), "WEBP"))

        first, second = (chapters.add_chapter(campaign, title) for title in home["chapters"])
        prologue = scenes.open_scene(campaign, home["prologue"]["title"], chapter=first)
        scenes.place_scene(prologue, first, uploads.store(self.gm, _saved(_drawn(**home["prologue"]["plan"]), "WEBP")))
        for post in home["prologue"]["posts"]:
            written = posts.prepare(post["text"], "", [], [])
            posts.write_post(prologue, self.members[post["by"]], self.cast.get(post.get("speaker", "")), written)
        scene = scenes.open_scene(campaign, title, chapter=second)
        scenes.open_scene(campaign, home["prepared"], is_for_gm=True, chapter=second)
        return scene

    def write_pages(self, slug: str) -> None:
        """Adds the pages. Their pictures are addressed by `slug`, which the campaign gets once it is whole."""
        with locked(self.gm.campaign_id) as campaign:
            finished = copy(campaign)
            finished.slug = slug
            for given in self.home["pages"]:
                text, plan = given["text"], _drawn(**given["plan"]) if "plan" in given else None
                if plan:
                    text += "\n\n" + uploads.tag(finished, uploads.store(self.gm, _saved(plan, "WEBP")))
                page = editing.create_page(self.gm, given["title"], text, given["kind"], is_editable="edit" in given)
                revealing.reveal(page, self._readers(given.get("for", [])), campaign.scenes.get(position=1))
                if plan:
                    attachments.attach(page, self.gm, given["title"], _saved(plan, "PDF"))
                if edit := given.get("edit"):
                    editing.rewrite(page, self.members[edit["by"]], page.title, f"{text}\n{edit['adds']}")

    def _readers(self, named: str | list[str]) -> Audience:
        if named == "all":
            return EVERYONE
        return Audience.of(self.cast[key].uid for key in named) if named else GM_ONLY

    def hold_vote(self) -> None:
        """Puts a choice to the table off topic, and leaves it waiting for one player."""
        vote = self.home["vote"]
        off_topic = self.gm.campaign.scenes.get(is_off_topic=True)
        poll = commands.DeclarePoll(vote["question"], vote["options"], hours=7 * 24)
        posted = commands.post(self.gm, off_topic, commands.Story(vote["text"]), poll)
        if isinstance(posted, commands.Refusal):
            raise ValueError(f"A sample's vote was refused: {posted}")
        commands.vote(self.members[vote["voter"]], posted.post, 0)


def _drawn(rooms: list[list[int]], cross: list[int]) -> Image.Image:
    """A floor plan, from each room's corners and the place that is marked."""
    plan = Image.new("RGB", (_PLAN_SIZE[0] * _SCALE, _PLAN_SIZE[1] * _SCALE), _PAPER)
    pen = ImageDraw.Draw(plan)
    for room in rooms:
        pen.rectangle([side * _SCALE for side in room], outline=_INK, width=4)
    x, y = (side * _SCALE for side in cross)
    for slope in (1, -1):
        pen.line([x - 16, y - 16 * slope, x + 16, y + 16 * slope], fill=_MARK, width=7)
    return plan


def _silhouette(backdrop: str) -> Image.Image:
    """A head and shoulders against the light."""
    glow = ImageOps.colorize(Image.radial_gradient("L"), backdrop, _INK).resize((1000, 1200))
    pen = ImageDraw.Draw(glow)
    pen.ellipse([330, 220, 670, 660], fill=_SHADOW)
    pen.rectangle([420, 600, 580, 800], fill=_SHADOW)
    pen.ellipse([60, 730, 940, 1600], fill=_SHADOW)
    return glow.reduce(2)


def _saved(picture: Image.Image, kind: str) -> bytes:
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()
