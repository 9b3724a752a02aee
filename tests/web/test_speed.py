"""What makes a thread fast: few queries, and the released `keep` tag."""

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from campaigns.models import Bookmark, Entry
from campaigns.viewer import Viewer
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
