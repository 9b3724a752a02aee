"""A turn mail's recap, and its links that answer with no login."""

import pytest

from accounts.models import User
from campaigns import actions
from campaigns.models import Character, Scene
from tests.at_once import at_once
from tests.channels.steps import hit_ines, last_mail, links_in, plans_of
from tests.moments.steps import ghoul_attacks_ines
from tests.stored import everything_stored
from tests.visitor import Visitor

CLOSED = "That question is no longer open."


@pytest.fixture
def links(table, loaded_dice):
    hit_ines(table, loaded_dice)
    loaded_dice.extend([1] * 5)
    return links_in(last_mail("ana"))


def answers(table):
    return [row.event["data"]["choice"] for row in table.fight.log.filter(event__kind="answered")]


def test_a_reaction_is_answered_from_the_mail_with_no_login(table, links):
    assert list(links) == ["Dodge at 12", "Take the blow"]
    page = Visitor().open(links["Dodge at 12"])
    assert len(page.soup.select("button")) == 1
    assert "Done: Dodge at 12." in page.press("Dodge at 12").text()
    assert answers(table) == ["dodge"]
    assert page.visitor.open(table.scene).url.startswith("/accounts/login/")


def test_looking_changes_nothing_and_shows_only_what_the_mail_did(table, links):
    mailed = " ".join(last_mail("ana").body.split())
    Character.objects.update(name="Renamed")
    before = everything_stored()
    page = Visitor().open(links["Take the blow"])
    assert everything_stored() == before
    shown = [page.text(part) for part in (".kicker", "h1", ".lead", "main button")]
    assert [words for words in shown if not words or words not in mailed] == []
    assert ("Renamed" in page.html, "no-store" in page.response["Cache-Control"]) == (False, True)


def test_a_link_does_its_one_thing_once(table, links):
    first, second = (Visitor().open(links[label]) for label in ("Dodge at 12", "Take the blow"))
    url, _data = first.form("Dodge")
    pages = at_once(*[lambda: Visitor().send(url, {"choice": "none"})] * 2)
    assert ["Done" in page.text() for page in pages] == [True, True]
    refused = second.press("Take the blow")
    assert (refused.status, CLOSED in refused.text(), answers(table)) == (409, True, ["dodge"])
    closed = Visitor().open(links["Take the blow"])
    assert (CLOSED in closed.text(), "Ghoul" in closed.html, closed.soup.select("button")) == (True, False, [])


@pytest.mark.parametrize("change", ["removed", "given away", "inactive", "x-card", "mistyped"])
def test_a_link_stops_working_when_its_reader_could_not_answer_on_the_site(table, links, change):
    link = links["Dodge at 12"]
    if change == "removed":
        with table.locked():
            actions.set_removed(table.ana_member, True)
    elif change == "given away":
        Character.objects.filter(pk=table.ines.pk).update(player=table.bea_member)
    elif change == "inactive":
        User.objects.filter(username="ana").update(is_active=False)
    elif change == "x-card":
        Scene.objects.update(is_stopped=True)
    else:
        link = link[:-3] + "/"
    page = Visitor().send(link)
    assert (page.status, "Nothing was chosen" in page.text(), answers(table)) == (
        404 if change == "mistyped" else 409,
        True,
        [],
    )


def test_the_mail_has_the_recap_and_the_same_plan_again(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    table.post(table.gm, text="Blood on the floor. [whisper=Marga]ZAFIRO[/whisper]")
    sent = last_mail("bea")
    for part in (sent.body, sent.alternatives[0][0]):
        said = ("Results of round 1: 1 attack, 1 injury", "serious wound", "Blood on the floor.", "On guard; On guard")
        assert ([words for words in said if words not in part], "ZAFIRO" in part) == ([], False)
    Visitor().open(links_in(sent)["Same plan again"]).press("Same plan again")
    assert plans_of(table, table.marga) == [("player", "wait")] * 2


def test_a_plan_that_is_not_the_last_one_is_not_called_the_same(table):
    table.start_fight()
    assert list(links_in(last_mail("ana"))) == ["Take this plan"]


def test_a_link_never_replaces_a_plan_and_a_plan_sent_back_gets_none(table):
    table.start_fight()
    page = Visitor().open(links_in(last_mail("ana"))["Take this plan"])
    table.guard(table.ana)
    assert (page.press("Take this plan").status, plans_of(table, table.ines)) == (409, [("player", "wait")])
    table.gm.open(table.url("send_back", table.fight.uid, table.ines.uid)).press("Send back", {"reason": "No."})
    assert (page.press("Take this plan").status, links_in(last_mail("ana"))) == (409, {})


def test_an_early_plan_is_confirmed_from_the_mail_that_brings_the_narration(table):
    table.start_fight(narration_hours=12)
    for visitor in (table.ana, table.bea, table.ana):
        table.guard(visitor)
    table.post(table.gm, text="The lights go out.")
    sent = last_mail("ana")
    assert "The lights go out." in sent.body
    Visitor().open(links_in(sent)["Keep the plan"]).press("Keep the plan")
    assert not table.ines.questions.exists()


def test_the_page_is_in_the_language_of_the_mail(table):
    User.objects.update(language="es")
    table.start_fight()
    (link,) = links_in(last_mail("ana")).values()
    page = Visitor(language="en").open(link)
    assert (page.soup.html["lang"], "Abrir la escena" in page.text()) == ("es", True)


def test_whoever_waits_for_the_narration_is_told_that_it_is_to_come_and_then_given_it(table):
    table.start_fight(narration_hours=12)
    table.guard(table.ana)
    table.guard(table.bea)
    assert "The GM has yet to narrate." in last_mail("ana").body
    table.post(table.gm, text="The lights go out.")
    table.post(table.gm, text="Sorry for the delay.")
    assert "The lights go out.\n\nSorry for the delay." in last_mail("ana").body


def test_a_blow_that_waits_for_its_answer_is_not_called_harmless(table, links):
    assert ("Defend?" in last_mail("ana").body, "hurts nobody" in last_mail("ana").body) == (True, False)
