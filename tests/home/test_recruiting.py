"""The list of games, applications, the waiting list and profiles."""

import pytest

from accounts.models import User
from campaigns.measured_pace import measure
from campaigns.models import Entry
from play.erasing import erase_account
from recruiting import applying
from recruiting.models import Application, Listing, Message, Profile
from tests.channels.steps import mails_to
from tests.factories import GmFactory
from tests.home.steps import applicant, list_game, open_scene, upload
from tests.visitor import Visitor


@pytest.fixture
def table(clock, table):
    return table


@pytest.fixture
def listed(table):
    list_game(table, seats="3", language="en")
    return table


def answer(table, application, button, **boxes):
    return table.gm.open(application.url_for_gm).press(button, boxes)


def titles(query=""):
    return Visitor().open(f"/games/?{query}").text(".game h2")


def test_a_campaign_is_unlisted_until_its_gm_lists_it_and_its_players_are_told(table):
    assert (titles(), Visitor().open(table.url("game")).status) == ("", 404)
    table.gm.open(table.url("look")).press("Save", {"picture": upload()})

    list_game(table, content_notes="Needles", is_for_adults="on")
    list_game(table)

    tile = Visitor().open("/").follow("Find a game").soup.select_one(".game")
    assert "2 open seats Adults only Content notes: Needles" in " ".join(tile.get_text(" ").split())
    assert Visitor().open(tile.img["src"]).status == 200
    assert table.outsider.open(table.campaign).status == 404
    assert "public list of games" in table.ana.open(table.campaign).text(".call")
    assert [mail.subject for mail in mails_to("ana")] == ["[Asalto] The Asylum is more public now"]

    list_game(table, is_listed=[])
    assert (titles(), Visitor().open(tile.img["src"]).status) == ("", 404)
    assert "public list" not in table.ana.open(table.campaign).text()


def test_the_welcome_page_leads_into_a_game_that_is_both_listed_and_open(table):
    table.gm.open(table.url("edit_campaign")).press("Save", {"is_open": "on"})
    assert "opened this campaign to spectators" in mails_to("bea")[0].body
    assert "The Asylum" not in Visitor().open("/").html

    list_game(table, is_for_adults="on")

    front = Visitor().open("/").follow("The Asylum")
    assert "for adults only" in front.text(".notice")
    assert "Sign up to apply" in front.follow("Join this table").text()
    assert "public list" in table.outsider.open(table.campaign.invitations.get()).text()


def test_each_filter_narrows_the_list(listed):
    other = GmFactory(title="Rings", system_key="l5r").campaign
    Listing.objects.create(campaign=other, is_listed=True, language="es", is_for_adults=True)
    list_game(listed, seats="2")
    for number in range(5):
        listed.write(f"Post {number}")

    assert titles() == titles("system=none&pace=%00") == "Rings The Asylum"
    for query in ("system=l5r", "language=es", "seats=on", "pace=new"):
        assert titles(query) == "Rings", query
    for query in ("system=kult", "language=en", "all_ages=on", "pace=steady"):
        assert titles(query) == "The Asylum", query
    assert titles("readable=on") == titles("pace=fast") == ""


def test_the_pace_counts_only_what_is_for_everyone(clock, table):
    def pace():
        found = measure([table.campaign])[table.campaign.pk]
        return found.of_posts, found.of_rounds

    table.write("A whisper", recipients=[table.ines.uid])
    open_scene(table, "Roof", [table.ines], text="Wind.")
    assert pace() == ("not begun", "")

    table.orders(table.ghoul, action="guard")
    table.start_fight()
    for _round in range(3):
        clock.traveller.shift(30 * 3600)
        for visitor in (table.ana, table.bea):
            table.guard(visitor, text="I wait.")
    assert pace() == ("6 posts a week", "a round every 1.3 days")
    clock.traveller.shift(29 * 24 * 3600)
    assert pace()[0] == "no post in four weeks"


def test_an_applicant_talks_with_the_gm_alone_and_is_seated(listed):
    eva, application = applicant(listed, "eva")
    assert "I would play a nurse." in mails_to("gm")[-1].body
    listed.gm.open("/").follow("An application from eva").press("Send", {"text": "How often?"})
    assert "How often?" in mails_to("eva")[-1].body
    assert "receipt" not in mails_to("eva")[-1].body
    eva.open("/").follow("The Asylum").press("Send", {"text": "Daily."})

    for other in (listed.ana, listed.outsider):
        assert [other.open(url).status for url in (application.url_for_gm, application)] == [404, 404]
    assert "nurse" not in "".join(mail.body for mail in mails_to("ana"))
    assert eva.open(listed.campaign).status == 404

    stale = listed.gm.open(application.url_for_gm)
    answer(listed, application, "Accept", text="Welcome.")
    assert "You need a character" in eva.open(application).follow("Go to the campaign").text()
    late = stale.press("Decline", {"text": "Sorry."})
    assert ("was settled" in late.text(".error"), late.value("text")) == (True, "Sorry.")
    assert "full" in Visitor().open("/games/").text(".marks")


def test_a_second_pitch_joins_the_first_and_none_is_lost(listed):
    tabs = [listed.outsider.open(listed.url("game")) for _tab in range(3)]

    for tab, pitch in zip(tabs, ("A nurse.", "A nurse.", "Or a priest."), strict=True):
        talk = tab.press("Apply", {"text": pitch})

    assert (talk.text(".prose"), Application.objects.count()) == ("A nurse. Or a priest.", 1)


def test_an_adults_only_game_asks_and_keeps_the_pitch(listed):
    list_game(listed, is_for_adults="on")

    refused = listed.outsider.open(listed.url("game")).press("Apply", {"text": "A nurse."})

    assert (refused.error_beside("is_adult"), refused.value("text")) == ("This game is for adults only.", "A nurse.")
    assert refused.press("Apply", {"is_adult": "on"}).status == 200


def test_someone_declined_waits_a_month_and_someone_removed_cannot_apply(clock, listed):
    eva, application = applicant(listed, "eva")
    answer(listed, application, "Decline")
    assert "declined" in eva.open("/").text()
    assert not eva.open(application).soup.select("main form")
    assert "apply again 30 days" in eva.send(listed.url("game"), {"text": "Please"}).text()
    clock.skip(days=31)
    assert "waiting for an answer" in eva.open(listed.url("game")).press("Apply", {"text": "Please"}).text()

    listed.gm.send(listed.url("change_member", listed.bea_member.uid), {"change": "remove"})
    assert "You were removed" in listed.bea.send(listed.url("game"), {"text": "Please"}).text()
    assert "already at this table" in listed.ana.send(listed.url("game"), {"text": "Please"}).text()
    assert Application.objects.count() == 1


@pytest.fixture
def waiting(listed):
    """A full table with two people on its waiting list. Then Bea leaves."""
    list_game(listed, seats="2")
    people = [applicant(listed, name) for name in ("eva", "leo")]
    for _visitor, application in people:
        answer(listed, application, "Put on the waiting list")
    assert "A place is free" not in listed.gm.open(listed.campaign).text()
    listed.bea.open(listed.url("leave_campaign")).press("Leave")
    listed.gm.open(listed.campaign).follow("Offer it").press("Offer it", {"character": listed.marga.uid})
    return [visitor.open(application) for visitor, application in people]


def test_an_orphaned_character_goes_to_the_first_who_takes_it(listed, waiting):
    eva, leo = waiting
    assert "You would play Marga." in eva.text()
    assert "offers a place" in mails_to("leo")[-1].body

    leo.press("Take the place")
    too_late = eva.press("Take the place")

    listed.marga.refresh_from_db()
    assert listed.marga.player.user.username == "leo"
    assert "no longer stands" in too_late.text(".error")
    assert (eva.visitor.open(listed.campaign).status, eva.visitor.user.applications.get().state) == (404, "waiting")


@pytest.mark.parametrize("meanwhile", ["returns", "retired"])
def test_an_offer_lapses_with_its_character(listed, waiting, meanwhile):
    if meanwhile == "returns":
        listed.bea.open(listed.campaign.invitations.get()).press("Join")
    else:
        listed.gm.send(listed.url("retire", listed.marga.uid), {"do": "delete"}).press("Retire")

    page = waiting[0].press("Take the place")

    assert "no longer free" in page.text()
    assert page.visitor.open(listed.campaign).status == 404


def test_passing_keeps_ones_place_and_an_invitation_settles_an_application(listed, waiting):
    eva, leo = waiting
    eva.press("Not this time")
    leo.visitor.open(listed.campaign.invitations.get()).press("Join")

    assert listed.gm.open(listed.url("applications")).text(".panel .who > a") == "eva"
    listed.gm.send(listed.url("change_member", leo.visitor.user.memberships.get().uid), {"change": "remove"})
    assert "was settled" in leo.press("Take the place").text(".error")
    assert leo.visitor.open(listed.campaign).status == 404


def test_an_offer_shows_nothing_of_a_character_that_has_become_a_secret(listed, waiting):
    listed.gm.open(listed.url("reassign", listed.marga.uid)).press("Save", {"player": ""})
    listed.gm.open(listed.url("edit_face", listed.marga.uid)).press("Save", {"name": "Traitor", "hidden": "on"})

    assert "Traitor" not in waiting[0].visitor.open(waiting[0].url).html + mails_to("eva")[-1].body


def test_the_last_seat_ends_other_offers_and_an_unread_message_stays_new(listed):
    (eva, waiting), (_leo, pending) = applicant(listed, "eva"), applicant(listed, "leo")
    stale = listed.gm.open(waiting.url_for_gm)
    answer(listed, waiting, "Put on the waiting list")
    listed.gm.open(listed.url("offer_place")).press("Offer it")
    assert "changed while" in stale.press("Put on the waiting list").text(".error")
    offer = eva.open(waiting).press("Send", {"text": "Which days?"})

    answer(listed, pending, "Accept")

    assert "no longer stands" in offer.press("Take the place").text(".error")
    assert "An application from eva" in listed.gm.open("/").text()
    assert not [mail for mail in mails_to("eva") if "offers a place" in mail.body]


def test_a_decline_or_a_withdrawal_can_be_undone(listed):
    form = listed.outsider.open(listed.url("game"))
    form.press("Apply", {"text": "A nurse."}).press("Withdraw")
    assert "waiting for an answer" in form.press("Apply", {"text": "A nurse."}).text(".tag")

    answer(listed, Application.objects.get(), "Decline").press("Reconsider")

    assert Application.objects.get().state == "waiting"


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_OPEN_FOR_A_PERSON", "at most 1 open applications"),
        ("MAX_MESSAGES_AN_HOUR", "1 messages in an hour"),
    ],
)
def test_a_persons_limits_are_named_and_the_pitch_is_kept(listed, monkeypatch, limit, cause):
    other = GmFactory().campaign
    Listing.objects.create(campaign=other, is_listed=True, language="es")
    eva, _application = applicant(listed, "eva")
    monkeypatch.setattr(applying, limit, 1)

    refused = eva.send(f"/games/{other.slug}/", {"text": "A priest."})

    assert (cause in refused.text(".error"), refused.value("text")) == (True, "A priest.")


def test_a_games_and_a_talks_limits_are_named(listed, monkeypatch):
    eva, application = applicant(listed, "eva")
    monkeypatch.setattr(applying, "MAX_OPEN_FOR_A_GAME", 1)
    monkeypatch.setattr(applying, "MAX_MESSAGES", 1)

    assert "takes no more for now" in listed.outsider.open(listed.url("game")).text()
    assert "at most 1 messages" in eva.open(application).press("Send", {"text": "Hello?"}).text(".error")
    assert "at most 3000" in eva.open(application).press("Send", {"text": "x" * 3001}).text(".error")
    assert "withdraws" in eva.open(application).press("Withdraw").text()


def test_a_profile_shows_listed_games_and_no_others(listed):
    GmFactory(user=listed.ana.user, title="A private affair")

    assert Visitor().open("/people/ANA/").text(".kicker, .game h2") == "Plays in The Asylum"
    assert Visitor().open(listed.url("game")).follow("gm").text(".kicker, .game h2") == "Runs The Asylum"
    assert [Visitor().open(f"/people/{name}/").status for name in ("outsider", "nobody")] == [404, 404]

    own = listed.ana.open("/accounts/profile/").follow("My public profile")
    own.follow("Edit my profile").press("Save", {"about": "I like *rain*.", "shows_games": []})
    assert Visitor().open("/people/ana/").text(".prose, .game h2") == "I like rain ."


def test_a_username_that_is_an_address_is_never_shown_whole_to_strangers(listed):
    User.objects.filter(username="gm").update(username="gm@example.org")
    eva, application = applicant(listed, "eva")
    answer(listed, application, "Send", text="Hello.")

    listed.write("Dusk.")
    listed.gm.open(listed.url("edit_campaign")).press("Save", {"is_open": "on"})

    assert "example.org" not in "".join(eva.open(url).html for url in (listed.url("game"), application, listed.scene))
    assert eva.open("/people/gm@example.org/").status == 404


def test_deleting_an_account_or_a_campaign_takes_its_applications(listed):
    eva, application = applicant(listed, "eva")
    eva.open("/accounts/public/").press("Save", {"about": "A nurse."})
    answer(listed, application, "Send", text="Hello, Eva.")
    applicant(listed, "leo")

    assert erase_account(eva.user)
    assert (Profile.objects.count(), [each.author.username for each in Message.objects.all()]) == (0, ["leo"])

    listed.gm.open(listed.url("delete_campaign")).press("Delete", {"title": "The Asylum"})
    assert [model.objects.count() for model in (Application, Listing, Entry)] == [0, 0, 0]
    assert mails_to("eva") == []
    assert "The campaign has been deleted" in mails_to("leo")[-1].body


def test_one_who_left_can_apply_again_until_the_gm_keeps_them_out(listed):
    listed.bea.open(listed.url("leave_campaign")).press("Leave")
    listed.bea.open(listed.url("game")).press("Apply", {"text": "I am back."})
    answer(listed, Application.objects.get(), "Put on the waiting list")
    listed.gm.open(listed.url("offer_place")).press("Offer it")

    listed.gm.send(listed.url("change_member", listed.bea_member.uid), {"change": "remove"})

    assert "You were removed" in listed.bea.open(listed.url("my_application")).press("Take the place").text(".error")
