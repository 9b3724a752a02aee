"""A post is read only when it was shown."""

import re

import pytest

from campaigns.models import Bookmark
from campaigns.viewer import Viewer
from threads import reading


@pytest.fixture
def posts(table):
    """Bea has read the first of 61."""
    first = table.write("post 0")
    table.bea.open(table.scene)
    return [first, *(table.write(f"post {n}") for n in range(1, 61))]


def shown(page):
    return [int(n) for n in re.findall(r"post (\d+)", page.text(".post .prose"))]


def count(table, visitor=None):
    """The number of unread posts, on which the campaign's page and News must agree."""
    pages = [(visitor or table.bea).open(place) for place in (table.campaign, "/news/")]
    front, news = (re.findall(r"(\d+) unread", page.text()) for page in pages)
    assert front == news
    return int(front[0]) if front else 0


WAYS_IN = {
    "the last page": lambda table, posts: table.bea.open(table.scene),
    "a mail": lambda table, posts: table.bea.open(posts[30]),
    "news": lambda table, posts: table.bea.open("/news/").follow("Narrator"),
    "search": lambda table, posts: table.bea.open(table.url("search") + "?q=post+33").follow("Narrator"),
    "quote": lambda table, posts: table.bea.open(f"{table.scene.get_absolute_url()}?reply={posts[0].uid}&quote"),
    "posting": lambda table, posts: table.post(table.bea, text="Here I am."),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_what_a_page_did_not_show_stays_unread_and_is_linked(table, posts, way):
    page = WAYS_IN[way](table, posts)
    assert count(table) == 35
    assert shown(table.bea.open(page.url)) == shown(page)
    assert count(table) == 35
    assert shown(page.follow("First unread"))[0] == 1
    assert count(table) == 10


def test_reloading_the_first_unread_page_does_not_skip_to_the_next(table, posts):
    page = table.bea.open(table.campaign).follow("The Cellar")
    assert shown(page) == shown(table.bea.open(page.url)) == list(range(1, 26))
    assert count(table) == 35
    last = page.follow("Later").follow("Later")
    assert (count(table), "First unread" in last.text()) == (0, False)


def test_a_reader_may_choose_to_skip_the_earlier_pages(table, posts):
    page = table.bea.open(table.scene)
    table.write("post 61")
    assert "on an earlier page" not in page.press("Mark as read").text()
    assert count(table) == 1


def test_the_story_alone_keeps_to_itself_from_page_to_page_and_marks_nothing(table, posts):
    page = table.bea.open(table.scene.get_absolute_url() + "?story&start")
    for link in ("Later", "Earlier", "To the end", "From the beginning"):
        page = page.follow(link)
        assert "Show dice and notes too" in page.text(), link
    assert count(table) == 60


@pytest.mark.parametrize("query", ["?story", "?story&start", "?start"])
def test_every_view_warns_of_a_post_that_crossed_mine_and_of_no_other(table, posts, query):
    url = table.scene.get_absolute_url() + query
    page = table.bea.open(url)
    table.write("Crossing")
    assert "Others posted while you were writing" in page.press("Post", {"text": "Mine"}).text()
    assert table.bea.open(url).press("Post", {"text": "Mine"}).status == 200


def test_a_post_that_was_withheld_is_unread_once_it_can_be_read(table):
    read = table.write("Read before it was hidden")
    table.bea.open(table.scene)
    unseen = table.write("Hidden at once")
    table.post(table.ana, text="For the GM", recipients=["gm"])
    table.write("For all")
    for hidden, unread in (("1", 0), ("0", 1)):
        for post in (read, unseen):
            table.gm.send(table.url("hide_post", post.uid), {"hidden": hidden})
        if hidden == "1":
            table.bea.open(table.scene)
        assert count(table) == unread
    table.ana.open(table.scene).follow("Edit").press("Save", {"recipients": [table.marga.uid]})
    assert count(table) == 2
    assert table.bea.open(table.campaign).follow("The Cellar").text("#unread + .post .prose") == "Hidden at once"
    assert count(table) == 0


@pytest.mark.parametrize("whispers", [1, 12])
def test_whispers_to_others_on_earlier_pages_bring_no_link_and_cost_no_query(
    table, django_assert_num_queries, whispers
):
    for n in range(40):
        table.write(f"post {n}")
        if n < whispers:
            secret = table.write("secret", recipients=[table.ines.uid])
    page = table.bea.open(table.scene.get_absolute_url() + "?start").follow("To the end")
    assert "First unread" not in page.text()
    with django_assert_num_queries(6):
        assert "First unread" not in table.bea.open(table.scene).text()
    table.scene.entries.filter(pk=secret.pk).update(audience="*")
    assert "First unread" in table.bea.open(table.scene).text()


def test_a_page_that_nobody_looks_at_marks_nothing(table):
    table.write("post 1")
    url = table.scene.get_absolute_url()
    table.bea.client.head(url)
    table.bea.client.get(url, headers={"Sec-Purpose": "prefetch;prerender"})
    assert count(table) == 1


def test_a_bookmark_with_no_gaps_has_read_all_before_it(table, posts):
    Bookmark.objects.filter(member=table.bea_member).update(read_to=posts[50].number)
    assert count(table) == 10
    assert "First unread" not in table.bea.open(table.scene).text()


def test_two_tabs_that_load_at_once_both_count(table, posts):
    viewer, bookmark = Viewer(table.bea_member), table.bea_member.bookmarks.get()
    reading.mark_read(viewer, bookmark, posts[50:])
    reading.mark_read(viewer, bookmark, posts[1:10])
    assert list(reading.unread(viewer).order_by("number")) == posts[10:50]


def test_view_as_looks_the_same_whoever_has_been_reading(table, posts):
    scene = table.scene.get_absolute_url()

    def as_bea():
        table.gm.send(table.url("view_as"), {"member": table.bea_member.uid})
        pages = [table.gm.open(place) for place in (table.campaign, scene, f"{scene}?unread", f"{scene}?start")]
        assert not any("unread" in page.text() or page.soup.select(".unread") for page in pages)
        return [page.text() for page in [*pages, table.gm.open("/"), table.gm.open("/news/")]]

    table.ana.open(table.scene).press("Raise the X-card")
    table.gm.open(table.scene).press("Go on with the scene")
    before = as_bea()
    assert count(table) == 60
    table.bea.open(scene + "?start").follow("Later").follow("Later")
    table.bea.send(table.url("draft", table.scene.uid), {"text": "I cannot go on"})
    assert as_bea() == before


def test_a_whisper_block_added_by_an_edit_is_unread_for_its_reader_alone(table):
    thread = table.post(table.gm, text="The door opens.")
    for text, unread in (("[whisper=Marga]RUN[/whisper]", 1), ("[whisper=Marga]RUN![/whisper]", 0)):
        table.ana.open(table.scene)
        table.bea.open(table.scene)
        thread.follow("Edit").press("Save", {"text": f"The door opens. {text}"})
        assert (count(table), count(table, table.ana)) == (unread, 0)


@pytest.mark.parametrize(
    ("new", "at_latest", "at_form"),
    [
        (0, "", ""),
        (1, "", "↑ 1 new post above"),
        (20, "↑ 19 new posts above", "↑ 20 new posts above"),
        (40, "↑ 39 new posts above", "↑ 40 new posts above"),
        (102, "↑ Many new posts above", "↑ Many new posts above"),
    ],
)
def test_whoever_enters_at_the_foot_is_led_to_the_first_new_post(table, new, at_latest, at_form):
    table.write("post 0")
    table.bea.open(table.scene)
    for n in range(new):
        table.write(f"post {n + 1}")
        table.write("secret", recipients=[table.ines.uid])

    page = table.bea.open(table.scene)
    assert (page.text("#latest + .above"), page.text("#act > .above:first-child")) == (at_latest, at_form)
    if new:
        address = page.soup.select_one("#act .above a")["href"]
        landed = page if address == "#unread" else table.bea.open(address)
        assert landed.text("#unread + .post .prose, #unread + #latest + .post .prose") == "post 1"
