"""What a GM and strangers do around a campaign, through its pages."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Scene
from lore.models import Page
from polls.models import Poll
from recruiting.models import Application
from tests.factories import UserFactory
from tests.visitor import Visitor


def upload(kind="PNG", name="file", colour="red"):
    Image.new("RGB", (40, 20), colour).save(file := io.BytesIO(), kind)
    return SimpleUploadedFile(f"{name}.{kind.lower()}", file.getvalue())


def readers(to):
    """The boxes for "all", "gm" or a list of characters."""
    return {"readers": to} if isinstance(to, str) else {"readers": "some", "characters": [each.uid for each in to]}


def write_page(table, title="The map", text="A cross.", to="gm", **boxes):
    saved = table.gm.open(table.url("new_page")).press("Save", {"title": title, "text": text} | readers(to) | boxes)
    assert saved.status == 200, saved.text()
    return Page.objects.latest("pk")


def reveal(table, page, to, **boxes):
    return table.gm.open(table.url("reveal_page", page.uid)).press("Save", {"characters": []} | readers(to) | boxes)


def editor(table, visitor, page):
    return visitor.open(table.url("edit_page", page.uid))


def attach(table, page, file=None, visitor=None):
    form = (visitor or table.gm).open(table.url("attach_to_page", page.uid))
    return form.press("Attach", {"pdf": file or upload("PDF", "plan")})


def open_scene(table, title, to="all", chapter=None, **boxes):
    opened = table.gm.open(table.url("new_scene") + (f"?chapter={chapter.uid}" if chapter else "")).press(
        "Open", {"title": title} | readers(to) | boxes
    )
    assert opened.status == 200, opened.text()
    return Scene.objects.latest("pk")


def add_chapter(table, title, *scenes):
    ticks = {"scenes": [scene.uid for scene in scenes]} if scenes else {}
    table.gm.open(table.url("new_chapter")).press("Save", {"title": title} | ticks)
    return table.campaign.chapters.get(title=title)


def ask(table, visitor, question="Which way?", options="Up\nDown", **boxes):
    return table.post(visitor, action="poll", **{"poll-question": question, "poll-options": options} | boxes)


def poll_in(table, **boxes):
    assert ask(table, table.gm, **boxes).status == 200
    return Poll.objects.latest("pk")


def list_game(table, **boxes):
    return table.gm.open(table.url("listing")).press("Save", {"is_listed": "on"} | boxes)


def applicant(table, name, pitch="I would play a nurse."):
    """A stranger who has applied, and their application."""
    visitor = Visitor(UserFactory(username=name))
    visitor.open(table.url("game")).press("Apply", {"text": pitch})
    return visitor, Application.objects.get(user=visitor.user, campaign=table.campaign)
