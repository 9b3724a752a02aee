"""What makes a thread fast: few queries, and kept fragments that never show the wrong thing."""

import re

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaigns.models import Bookmark, Character, Entry
from campaigns.viewer import Viewer
from tests.visitor import Visitor
from threads import reading
from web import fragments


def queries(visitor, scene):
    with CaptureQueriesContext(connection) as made:
        assert visitor.open(scene).status == 200
    return len(made)


@pytest.mark.parametrize("posts", [2, 30])
@pytest.mark.parametrize(("fight", "player", "gm"), [(False, 6, 6), (True, 8, 8)])
def test_a_page_costs_the_same_queries_whatever_its_length(table, posts, fight, player, gm):
    url, form = table.ana.open(table.scene).form("Post", {"action": "roll", "dice": "1d20"})
    for at in range(posts):
        table.ana.client.post(url, form | {"text": f"Post {at}"})
    if fight:
        table.start_fight()
        table.guard(table.ana)
        table.guard(table.bea)
    for visitor, expected in ((table.bea, player), (table.gm, gm)):
        visitor.open("/")
        Bookmark.objects.all().delete()
        # A first visit also moves the bookmark.
        assert [queries(visitor, table.scene) for _ in range(2)] == [expected + 1, expected]


def test_an_expired_session_logs_nobody_in(clock, table, settings):
    assert table.ana.open(table.scene).url == table.scene.get_absolute_url()
    clock.traveller.shift(settings.SESSION_COOKIE_AGE + 60)
    assert table.ana.open(table.scene).url.startswith("/accounts/login/")


def test_two_tabs_may_both_make_the_first_bookmark(table):
    table.post(table.ana, text="Hello.")
    unsaved = Bookmark(member=table.ana_member, scene=table.scene)
    reading.mark_read(Viewer(table.ana_member), unsaved, [Entry(number=7)])
    assert Bookmark.objects.get(member=table.ana_member).read_to == 7


def test_kept_fragments_show_each_reader_what_a_fresh_page_would(table, monkeypatch):
    User.objects.filter(username="bea").update(time_zone="Asia/Tokyo")
    readers = [table.gm, table.ana, table.bea, Visitor(table.ana_member.user, "es")]

    def pages():
        url = table.scene.get_absolute_url()
        shown = [*(reader.client.get(url) for reader in readers), table.ana.client.get(url + "?story")]
        return [re.sub(r'(name="(csrfmiddleware)?token" value=")[^"]+', r"\1", page.text) for page in shown]

    def change(model, pk, **fields):
        return lambda: model.objects.filter(pk=pk).update(**fields)

    table.post(table.gm, table.ghoul, text="It waits. [whisper=Inés]It knows you.[/whisper]", action="roll", dice="1d6")
    table.post(table.ana, text="First words.", notes="A note.", action="check")
    table.post(table.gm, table.ghoul, action="check")
    post = Entry.objects.get(text="First words.")
    pages()
    steps = [
        lambda: table.ana.open(table.url("edit_post", post.uid)).press("Save", {"text": "Second words."}),
        change(Entry, post.pk, is_hidden=True),
        change(Character, table.ghoul.pk, veiled=True),
        change(Character, table.ghoul.pk, hidden=True, alias="A shape"),
        change(Character, table.ines.pk, name="Irene", portrait="a" * 32),
        change(User, table.ana_member.user_id, username="anita"),
        table.start_fight,
        lambda: table.guard(table.ana),
        lambda: table.guard(table.bea),
        change(Character, table.marga.pk, name="Margarita"),
        lambda: table.bea.send(table.url("draft", table.scene.uid), {"text": "Not sent yet."}),
    ]
    for step in steps:
        step()
        # Otherwise only the first of the two visits would mark what is new.
        Bookmark.objects.update(read_to=1000)
        kept = pages()
        with monkeypatch.context() as patch:
            patch.setattr(fragments._Keep, "render", lambda node, context: node.nodelist.render(context))
            for one, fresh in zip(kept, pages(), strict=True):
                assert set(one.splitlines()) ^ set(fresh.splitlines()) == set()
    gm, ana, bea, spanish, _story = kept
    assert ["It knows you." in page for page in (gm, ana, bea)] == [True, True, False]
    assert ["Not sent yet." in page for page in (gm, ana, bea)] == [False, False, True]
    assert not any(gone in bea for gone in ("First words.", "Second words.", "Ghoul"))
    assert ">Reply<" in ana
    assert ">Reply<" not in spanish


def test_a_fragment_is_kept_unless_it_is_long_or_holds_a_token(monkeypatch):
    template = Template("{% keep key %}{{ text }}{% endkeep %}")

    def draw(key, text):
        return template.render(Context({"key": key, "text": text}))

    assert [draw(1, "old"), draw(1, "new"), draw(2, "new")] == ["old", "old", "new"]
    for key, text in ((None, "off"), (3, "csrfmiddlewaretoken"), (4, "x" * (fragments.MAX_FRAGMENT_LENGTH + 1))):
        assert [draw(key, text), draw(key, "new")] == [text, "new"]
    for key in range(5, 5 + fragments.MAX_FRAGMENTS):
        draw(key, "")
    assert draw(1, "new") == "new"
