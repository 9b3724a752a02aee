"""An open page learns of whatever changes it, and of nothing secret."""

import pytest

from campaigns.models import Scene


class OpenPage:
    """A page that polls as its script would."""

    def __init__(self, visitor, place):
        self.visitor = visitor
        self.url = visitor.open(place).soup.select_one("#poll")["hx-get"]

    def poll(self):
        answer = self.visitor.open(self.url)
        if poll := answer.soup.select_one("#poll"):
            self.url = poll["hx-get"]
        return answer

    def news(self, selector):
        """What a poll brings, which the next must not bring again."""
        text = self.poll().text(selector)
        assert self.poll().status == 204
        return text


@pytest.fixture
def post(table):
    table.post(table.ana, text="First words.")
    return table.scene.entries.get()


def test_an_edit_and_hiding_reach_an_open_page(table, post, django_assert_max_num_queries):
    table.write("Second.")
    page = OpenPage(table.bea, table.scene)
    table.ana.open(table.scene).follow("Edit").press("Save", {"text": "Other words."})
    assert page.news(".prose") == "Other words. Second."
    table.gm.send(table.url("hide_post", post.uid), {"hidden": "1"})
    assert page.news(".post > .help, .prose").split() == ["The", "GM", "has", "hidden", "this", "post.", "Second."]
    with django_assert_max_num_queries(3):
        assert page.poll().status == 204
    table.gm.send(table.url("hide_post", post.uid), {"hidden": "0"})
    assert page.news(".prose") == "Other words. Second."


def test_a_page_goes_on_after_its_last_post_becomes_a_whisper_to_others(table, post):
    page = OpenPage(table.bea, table.scene)
    table.ana.open(table.scene).follow("Edit").press("Save", {"recipients": ["gm"]})
    table.write("Second.")
    assert page.news(".prose") == "Second."


@pytest.mark.parametrize("closing", ["is_locked", "is_archived"])
def test_closing_and_reopening_reach_an_open_page(table, post, closing):
    was_open = OpenPage(table.bea, table.scene)
    Scene.objects.update(**{closing: True})
    assert was_open.news("#closed") == "This scene is closed to new posts."
    was_closed = OpenPage(table.bea, table.scene)
    assert was_closed.poll().status == 204
    Scene.objects.update(**{closing: False})
    assert was_open.poll().soup.select_one("#closed").get_text().strip() == ""
    assert was_closed.poll().response["HX-Refresh"] == "true"


def test_a_pause_and_a_fights_start_reach_an_open_page_and_an_earlier_one(table):
    for n in range(30):
        table.write(f"post {n}")
    last = OpenPage(table.bea, table.scene)
    earlier = OpenPage(table.bea, table.scene.get_absolute_url() + "?start")
    table.start_fight()
    assert last.news("#your-turn a, .round") == "Round 1 Your turn ↓"
    assert earlier.news("#your-turn a, .round") == "Your turn ↓"
    table.gm.open(table.url("campaign_settings")).press("Pause the campaign")
    assert "Paused" in last.news(".tracker")


def test_the_story_alone_gains_only_story(table, post):
    page = OpenPage(table.bea, table.scene.get_absolute_url() + "?story")
    table.post(table.ana, text="I run.", notes="brb", action="roll", dice="d6")
    assert page.news(".prose, .notes, .card") == "I run."
    assert "2 unread" in table.bea.open(table.campaign).text()


def test_secrets_change_neither_the_poll_nor_its_address(table, post):
    lurker = table.character("Lurker", hidden=True)
    table.start_fight(lurker)
    page = OpenPage(table.bea, table.scene)
    table.guard(table.gm, lurker)
    table.post(table.gm, lurker, action="check")
    whisper = table.write("secret", recipients=[table.ines.uid])
    table.gm.send(table.url("hide_post", whisper.uid), {"hidden": "1"})
    assert page.poll().status == 204
    assert OpenPage(table.bea, table.scene).url == page.url


def test_a_poll_that_names_only_its_last_entry_gets_what_follows(table, post):
    url = f"{table.url('scene_news', table.scene.uid)}?after={post.uid}"
    assert table.bea.open(url).status == 204
    table.write("Second.")
    assert table.bea.open(url).text(".prose") == "Second."
    assert table.bea.open(url + "%00x").status == 404
