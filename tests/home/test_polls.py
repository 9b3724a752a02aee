"""A post that puts a choice to the table."""

import pytest

from campaigns.models import Entry
from play import commands
from polls.models import Poll
from tests.channels.steps import mails_to
from tests.home.steps import ask, poll_in
from tests.visitor import Visitor


@pytest.fixture
def table(clock, table):
    return table


def vote(table, visitor, option):
    return visitor.open(table.scene).press(option)


def result(table):
    return table.ana.open(table.scene).text(".site-notice:last-of-type")


def test_a_vote_can_change_until_the_last_player_has_voted(table):
    poll_in(table, options="1. Up\n\n- Down \r\n• Stay")
    assert Poll.objects.get().options == ["Up", "Down", "Stay"]
    assert "Which way?" in table.ana.open("/").text(".urgent")

    vote(table, table.ana, "Up")
    late = vote(table, table.ana, "Down")
    assert late.text(".option") == "Up 0 Down your vote 1 · ana Stay 0"
    assert "Which way?" not in table.ana.open("/").html

    vote(table, table.bea, "Down")
    assert result(table) == "The vote on “Which way?” is over. The table chooses: Down."
    assert "already over" in late.press("Up").text(".error")
    assert set(Poll.objects.get().votes.values()) == {1}


@pytest.mark.parametrize(("votes", "said"), [((), "nobody voted"), (("Up", "Down"), "ends in a tie: Up / Down.")])
def test_the_deadline_closes_it(clock, table, votes, said):
    poll_in(table)
    for visitor, option in zip((table.gm, table.ana), votes, strict=False):
        vote(table, visitor, option)

    clock.skip(hours=47)
    assert not Poll.objects.get().is_closed
    clock.skip(hours=2)
    clock.skip(hours=2)

    assert said in result(table)
    assert Entry.objects.filter(kind="notice").count() == 1


@pytest.mark.parametrize("pause", ["campaign", "x_card"])
def test_a_pause_costs_it_no_time(clock, table, pause):
    poll_in(table)
    url = table.url("pause_campaign") if pause == "campaign" else table.url("x_card", table.scene.uid)
    clock.skip(hours=24)
    table.gm.send(url)
    clock.skip(days=5)
    table.gm.send(url, {"resume": "1", "lower": "1"})

    clock.skip(hours=23)
    assert not Poll.objects.get().is_closed
    clock.skip(hours=2)
    assert Poll.objects.get().is_closed


def test_players_are_asked_once_and_only_the_silent_are_reminded(clock, table):
    def subjects(name):
        return [mail.subject for mail in mails_to(name) if "vote in" in mail.subject]

    poll_in(table)
    assert "Which way?\n• Up\n• Down" in mails_to("ana")[0].body
    vote(table, table.ana, "Up")
    clock.skip(hours=40)

    assert subjects("ana") == ["[Asalto] A vote in The Asylum"]
    assert subjects("bea") == [*subjects("ana"), "[Asalto] Reminder: a vote in The Asylum"]
    assert subjects("gm") == []


def test_nobody_waits_for_someone_away(table):
    table.bea.open(table.url("away")).press("Save", {"until": "2027-03-09"})
    poll_in(table)

    vote(table, table.ana, "Up")

    assert Poll.objects.get().is_closed


def test_a_whispered_vote_stays_with_its_readers_through_an_edit(table):
    post = poll_in(table, recipients=[table.ines.uid]).entry

    assert table.bea.send(table.url("vote", post.uid), {"option": "0"}).status == 404
    url, data = table.gm.open(table.url("edit_post", post.uid)).form("Save", {"text": "Well?"})
    table.gm.send(url, data | {"recipients": []})
    assert "Whisper to Inés" in vote(table, table.ana, "Up").text(".post")

    assert "The table chooses: Up" in result(table)
    assert "Which way" not in table.bea.open(table.scene).html
    searches = [each.open(f"{table.url('search')}?q=way").text(".help") for each in (table.ana, table.bea)]
    assert searches == ["1 match", "0 matches"]


def test_hiding_the_post_hides_its_vote_and_its_result(table):
    ask(table, table.bea, "Something vile?")
    assert commands.close_poll(table.ana_member, Entry.objects.get()).message.startswith("Only the GM")
    table.bea.open(table.scene).press("Close the vote now")

    table.gm.open(table.scene).press("Hide")

    assert "vile" not in table.ana.open(table.scene).html
    assert result(table) == "A vote is over."


def test_a_spectator_sees_the_votes_and_no_button(table):
    poll_in(table)
    vote(table, table.ana, "Up")
    table.gm.open(table.url("edit_campaign")).press("Save", {"is_open": "on"})

    page = Visitor().open(table.scene)

    assert (page.text(".option"), page.soup.select(".poll button")) == ("Up 1 · ana Down 0", [])


def test_an_open_page_hears_of_a_vote_and_is_otherwise_left_alone(table, django_assert_max_num_queries):
    poll_in(table)
    news = table.bea.open(table.scene).soup.select_one("#poll")["hx-get"]
    with django_assert_max_num_queries(3):
        assert table.bea.open(news).status == 204

    vote(table, table.ana, "Up")

    assert "Up 1 · ana" in table.bea.open(news).text(".option")


@pytest.mark.parametrize(
    ("question", "options", "box", "cause"),
    [
        ("", "Up\nDown", "question", "Write the question"),
        ("Where?", "Up, down", "options", "each on its own line"),
        ("Where?", "\n".join("abcdefghijk"), "options", "from 2 to 10"),
        ("Where?", "Sótano\nSOTANO", "options", "are the same"),
        ("Where?", f"Up\n{'x' * 101}", "options", "at most 100"),
        ("[whisper=Inés]Him?[/whisper]", "Up\nDown", "question", "cannot hold a whisper"),
    ],
)
def test_a_refused_vote_keeps_all_that_was_typed(table, question, options, box, cause):
    refused = ask(table, table.ana, question, options, text="I ask.")

    assert cause in refused.error_beside(f"poll-{box}")
    assert [refused.value(name) for name in ("text", "action", "poll-options")] == ["I ask.", "poll", options]
    assert not Entry.objects.exists()


def test_a_vote_being_written_is_kept_as_a_draft(table):
    _url, data = table.ana.open(table.scene).form("Post", {"action": "poll", "poll-question": "Which way?"})
    table.ana.send(table.url("draft", table.scene.uid), data)

    page = table.ana.open(table.scene)

    assert (page.value("action"), page.value("poll-question"), page.text(".error")) == ("poll", "Which way?", "")


def test_the_gm_and_whoever_asked_hear_the_result(clock, table):
    ask(table, table.ana)
    vote(table, table.ana, "Up")
    vote(table, table.bea, "Up")

    told = [name for name in ("gm", "ana", "bea") if any("A vote is over" in mail.subject for mail in mails_to(name))]
    assert told == ["gm", "ana"]
    assert "The table chooses: Up." in table.gm.open(table.campaign).text(".call")


def test_a_post_that_is_only_a_whisper_does_not_narrow_its_vote_unasked(table):
    refused = ask(table, table.gm, text="[whisper=Inés]Go left.[/whisper]")

    assert "others could not vote" in refused.error_beside("text")
