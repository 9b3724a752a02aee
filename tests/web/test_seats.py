"""Claiming, leaving, losing and handing over seats."""

from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from asalto.sweep import sweep
from campaigns.models import Campaign, Character, Member
from tests.at_once import at_once
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor
from tests.web.test_archives import leave as export_and_delete
from tests.web.test_drafts import save_draft
from tests.web.test_table import change
from tests.web.test_writing import photo


def invitation(table):
    return table.campaign.invitations.get(seat=None).get_absolute_url()


def send_archive(page, archive):
    return page.press("Import", {"archive": SimpleUploadedFile("c.zip", archive)})


def move(table):
    """Moves the campaign as if to another site, and gives the links to its seats by name."""
    archive = export_and_delete(table)
    send_archive(table.gm.open("/campaigns/new/").follow("Import a campaign"), archive)
    table.campaign = Campaign.objects.get()
    table.scene = table.campaign.scenes.get(uid=table.scene.uid)
    return {str(link.seat): link.get_absolute_url() for link in table.campaign.invitations.exclude(seat=None)}


def press_for(table, name, button):
    page = table.gm.open(table.url("table"))
    for panel in page.soup.select(f'section:not([aria-label="{name}"])'):
        panel.decompose()
    return page.press(button)


def test_one_who_joined_by_the_ordinary_link_claims_their_seat_and_loses_nothing(table):
    table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid])
    links = move(table)
    table.ana.open(invitation(table)).press("Join")
    newcomer = table.character("Nuria", Member.objects.get(user=table.ana.user))
    table.ana.open(table.scene.get_absolute_url() + "?as=me").press("Post", {"text": "[whisper=GM]RUBÍ[/whisper]"})
    assert "ZAFIRO" not in table.ana.open(table.scene).html

    page = table.ana.open(links["ana"])
    assert [page.press("Join").url for _ in range(2)] == [table.campaign.get_absolute_url()] * 2
    played = Character.objects.filter(player__user=table.ana.user)
    assert set(played.values_list("uid", flat=True)) == {table.ines.uid, newcomer.uid}
    assert table.gm.open(table.url("table")).text("section[aria-label] h2").split().count("ana") == 1
    assert table.outsider.open(links["ana"]).status == 404

    # And so it stays after another move.
    table.ana.open(move(table)["ana"]).press("Join")
    assert all(secret in table.ana.open(table.scene).text() for secret in ("ZAFIRO", "RUBÍ"))
    table.ana.send("/accounts/delete/", {"password": PASSWORD})
    assert not Member.objects.filter(former_name="ana").exists()


def test_claiming_a_seat_keeps_my_posts_editable_and_my_drafts_whole(table):
    link = move(table)["ana"]
    table.ana.open(invitation(table)).press("Join")
    table.ana.open(table.scene).press("Post", {"text": "Helo"})
    save_draft(table.ana.open(table.scene).follow("Edit"), text="Hello, at length")
    save_draft(table.ana.open(table.scene), text="Look", picture=photo())
    table.ana.open(link).press("Join")

    assert "Hello, at length" in table.ana.open(table.scene).follow("Edit").press("Save").text(".post")
    picture = table.ana.open(table.scene).press("Post").soup.select_one(".post .prose img")["src"]
    assert table.gm.open(picture).status == 200


def test_the_gm_is_warned_of_unclaimed_seats_and_can_remove_them(table):
    table.start_fight()
    table.gm.open(table.url("campaign_settings")).press("Pause the campaign")
    links = move(table)
    assert "The seats of ana and bea are unclaimed" in table.gm.open(table.campaign).text()
    assert "link to your own seat" in table.ana.open(invitation(table)).text()
    press_for(table, "bea", "Remove")
    assert table.bea.open(links["bea"]).status == 404
    assert "The seat of ana is unclaimed" in table.gm.open(table.campaign).press("Resume").text()

    press_for(table, "bea", "Let back in")
    for name, visitor in (("ana", table.ana), ("bea", table.bea)):
        visitor.open(table.campaign.invitations.get(seat__former_name=name)).press("Join")
    assert "unclaimed" not in table.gm.open(table.campaign).text()


def test_the_owner_who_tries_a_seats_link_does_not_spend_it(table):
    link = move(table)["ana"]
    assert "Send this link to the player" in table.gm.open(link).text()
    table.gm.send(link)
    assert table.ana.open(link).press("Join").status == 200


def test_an_import_sent_twice_gives_one_campaign_and_no_failure(table):
    archive = export_and_delete(table)
    pages = [Visitor(table.gm.user).open("/campaigns/new/").follow("Import a campaign") for _ in range(2)]
    url, data = pages[0].form("Import")
    data.pop("csrfmiddlewaretoken")

    def send(visitor):
        return visitor.send(url, data | {"archive": SimpleUploadedFile("c.zip", archive)})

    results = [*at_once(*(partial(send, page.visitor) for page in pages)), send(pages[0].visitor)]
    assert {(page.status, page.url) for page in results} == {(200, f"/c/{Campaign.objects.get().slug}/table/")}
    # Another day's attempt is no repeat, and must not pass for a restore.
    assert "already on this site" in send_archive(pages[1], archive).error_beside("archive")


def test_a_removed_player_is_told_why_an_invitation_fails(table):
    change(table, table.gm, table.bea_member, "remove")
    page = table.bea.open(invitation(table))
    assert ("You were removed" in page.text(), page.soup.select("main button")) == (True, [])
    assert "You were removed" in table.bea.send(page.url).text()


def test_a_player_leaves_is_not_waited_for_and_may_come_back(table):
    table.start_fight()
    table.guard(table.ana)
    page = table.bea.open(table.url("campaign_settings")).follow("Leave the campaign")
    assert "You have left The Asylum" in page.press("Leave").text()
    assert (page.press("Leave").url, table.bea.open(table.scene).status) == ("/", 404)
    sweep()
    assert table.fight.state().round == 2
    assert "chose to leave" in change(table, table.gm, table.bea_member, "readmit").text()
    table.bea.open(invitation(table)).press("Join")
    assert table.bea.open(table.url("edit_character", table.marga.uid)).status == 200


WAYS_OUT = {
    "leaving": lambda table: table.ana.open(table.url("campaign_settings")).follow("Leave the campaign").press("Leave"),
    "removal": lambda table: change(table, table.gm, table.ana_member, "remove"),
    "deletion": lambda table: table.ana.send("/accounts/delete/", {"password": PASSWORD}),
}


def ask_everyone(table):
    both = {"characters": [table.ines.uid, table.marga.uid]}
    table.gm.open(table.url("ask_for_posts", table.scene.uid)).press("Ask", both)
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", both | {"about": "A noise"})


@pytest.mark.parametrize("way", WAYS_OUT)
def test_requests_go_with_the_player(table, way):
    ask_everyone(table)
    WAYS_OUT[way](table)
    assert (table.ines.questions.count(), table.marga.questions.count()) == (0, 2)


def test_requests_stay_for_as_long_as_a_stand_in_does(table):
    ask_everyone(table)
    Character.objects.filter(pk=table.ines.pk).update(stand_in=table.bea_member)
    for member, left_open in ((table.ana_member, 2), (table.bea_member, 0)):
        change(table, table.gm, member, "remove")
        assert table.ines.questions.count() == left_open


def test_one_who_left_has_still_left_after_a_move_and_can_be_given_their_seats_link(table):
    WAYS_OUT["leaving"](table)
    assert "ana" not in move(table)
    assert "has left" in table.gm.open(table.url("table")).text('section[aria-label="ana"]')
    press_for(table, "ana", "Let back in")
    table.ana.open(table.campaign.invitations.get(seat__former_name="ana")).press("Join")
    assert Character.objects.get(uid=table.ines.uid).player.user == table.ana.user


def test_one_who_left_can_be_kept_out_and_the_owner_cannot_leave(table):
    table.bea.open(table.url("campaign_settings")).follow("Leave the campaign").press("Leave")
    press_for(table, "bea", "Remove")
    assert "You were removed" in table.bea.open(invitation(table)).text()
    page = table.gm.open(table.url("campaign_settings")).follow("Leave the campaign")
    assert "Hand it over" in table.gm.send(page.url, {"leave": "1"}).text()
    assert not Member.objects.get(is_owner=True).removed


def test_a_hand_over_is_confirmed_first(table):
    page = press_for(table, "ana", "Hand the campaign over")
    assert Member.objects.get(is_owner=True) == table.gm_member
    done = page.press("Hand it over to ana")
    assert Member.objects.get(is_owner=True) == table.ana_member
    assert "ana now owns the campaign" in done.text()
    offers = ["More options" in done.text(f'section[aria-label="{name}"]') for name in ("gm", "ana", "bea")]
    assert offers == [False, False, True]


def test_a_campaign_is_not_handed_to_one_who_cannot_sign_in(table):
    page = press_for(table, "ana", "Hand the campaign over")
    User.objects.filter(username="ana").update(is_active=False)
    assert "ana cannot sign in" in page.press("Hand it over").text()
    assert Member.objects.get(is_owner=True) == table.gm_member


def test_a_player_who_was_made_the_owner_is_told_how_to_claim_their_seat(table):
    link = move(table)["ana"]
    table.ana.open(invitation(table)).press("Join")
    change(table, table.gm, Member.objects.get(user=table.ana.user), "owner")
    assert "hand the campaign over first" in table.ana.open(link).text()
    change(table, table.ana, Member.objects.get(user=table.gm.user), "owner")
    table.ana.open(link).press("Join")
    assert Character.objects.get(uid=table.ines.uid).player.user == table.ana.user


def test_a_stale_table_page_undoes_nobodys_change(table):
    change(table, table.gm, table.ana_member, "remove")
    assert "not at the table" in change(table, table.gm, table.ana_member, "gm").text()
    stale = table.gm.open(table.url("table"))
    for what in ("readmit", "gm"):
        change(table, table.gm, table.ana_member, what)
    stale.press("Let back in")
    assert Member.objects.get(pk=table.ana_member.pk).is_gm


def test_only_the_sheet_that_the_gm_read_is_approved(table):
    stale = table.gm.open(table.ines)
    table.ana.open(table.url("edit_character", table.ines.uid)).press("Save", {"sheet-ego": "18"})
    page = stale.press("Approve the sheet")
    assert not Character.objects.get(pk=table.ines.pk).approved
    page.press("Approve the sheet")
    assert Character.objects.get(pk=table.ines.pk).approved


def test_stale_campaign_settings_keep_both_changes_or_show_the_clash(table):
    first, second, third = (table.gm.open(table.url("edit_campaign")) for _ in range(3))
    first.press("Save", {"title": "First", "is_open": "on"})
    second.press("Save", {"pitch": "Second"})
    assert Campaign.objects.values_list("title", "pitch", "is_open").get() == ("First", "Second", True)
    assert "First" in third.press("Save", {"title": "Third"}).error_beside("title")


def test_a_stale_profile_keeps_the_other_tabs_change(site):
    visitor = Visitor(UserFactory())
    first, second = (visitor.open("/accounts/profile/") for _ in range(2))
    first.press("Save", {"time_zone": "Europe/Madrid"})
    second.press("Save", {"language": "es"})
    assert User.objects.values_list("time_zone", "language").get() == ("Europe/Madrid", "es")


@pytest.mark.parametrize(("pitch", "campaigns"), [("", 1), ("Another story", 2)])
def test_a_new_campaign_saved_again_after_back_makes_no_twin(site, pitch, campaigns):
    visitor = Visitor(UserFactory())
    for typed in ("", pitch):
        visitor.open("/campaigns/new/").press("Create", {"title": "The Asylum", "pitch": typed})
    assert Campaign.objects.count() == campaigns
