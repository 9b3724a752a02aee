import pytest

from dice.models import Record, Seal
from tests.factories import UserFactory
from tests.table import Table
from tests.visitor import Visitor


def change(table, visitor, member, what):
    return visitor.send(table.url("change_member", member.uid), {"change": what})


def test_a_co_gm_runs_the_game_but_only_the_owner_chooses_gms(table):
    change(table, table.gm, table.ana_member, "gm")
    assert table.ana.open(table.url("new_npc")).status == 200
    for member, what in ((table.gm_member, "remove"), (table.bea_member, "gm")):
        assert "Only the campaign's owner" in change(table, table.ana, member, what).text()
    change(table, table.gm, table.ana_member, "owner")
    change(table, table.ana, table.gm_member, "player")
    assert table.gm.open(table.url("new_npc")).status == 404


def test_a_removed_player_is_out_at_once_and_a_revoked_link_is_dead(table):
    link = table.campaign.invitations.get().get_absolute_url()
    change(table, table.gm, table.bea_member, "remove")
    assert (table.bea.open(table.scene).status, table.bea.send(link).status) == (404, 404)
    table.gm.open(table.url("table")).press("Revoke")
    assert table.outsider.open(link).status == 404


def test_the_gm_sees_exactly_what_a_player_sees_and_changes_nothing_meanwhile(table):
    table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid])
    table.gm.open(table.url("table")).press("See the campaign as bea")
    page = table.gm.open(table.scene)
    assert page.text() == table.bea.open(table.scene).text()
    assert "Nothing can be changed" in page.press("Post", {"text": "Boo"}).text()
    assert "ZAFIRO" in page.press("Be the GM again").follow("The Cellar").text()


def test_a_gm_page_opened_while_looking_as_a_player_offers_the_way_back(table):
    table.gm.open(table.url("table")).press("See the campaign as bea")
    page = table.gm.open(table.url("house_rules"))
    assert ("Only the GM can open that page" in page.text(), page.url) == (True, table.campaign.get_absolute_url())
    page.press("Be the GM again")
    assert table.gm.open(table.url("house_rules")).url == table.url("house_rules")


def test_scenes_are_locked_reordered_and_archived(table):
    table.gm.open(table.url("new_scene")).press("Open", {"title": "Roof"})
    table.gm.open(table.campaign).follow("Chapters and order").press("↓")
    assert table.ana.open(table.campaign).text("#scenes a[href*=latest]") == "The Cellar Roof Off topic"
    stale = table.ana.open(table.scene)
    table.gm.open(table.scene).follow("Scene settings").press("Save", {"is_archived": "on"})
    page = stale.press("Post", {"text": "Too late"})
    assert ("closed to new posts" in page.text(), page.value("text")) == (True, "Too late")
    assert table.ana.open(table.campaign).text("#scenes a[href*=latest]") == "Roof The Cellar Off topic"


def test_a_hidden_post_leaves_a_trace_and_its_roll(table):
    table.post(table.ana, text="Something vile", action="roll", dice="1d20")
    table.gm.open(table.scene).press("Hide")
    page = table.bea.open(table.scene)
    assert ("vile" in page.html, "has hidden this post" in page.text(), "rolls 1d20" in page.text()) == (
        False,
        True,
        True,
    )


def test_edits_after_approval_show_as_a_history(table):
    edit = table.url("edit_character", table.ines.uid)
    table.ana.open(edit).press("Save", {"sheet-ego": "11"})
    table.gm.open(table.ines).press("Approve the sheet")
    table.ana.open(edit).press("Save", {"sheet-ego": "18"})
    assert table.gm.open(table.ines).text("#since-approval li") == "Ego: 11 → 18"


def test_house_rules_reach_the_rules_page_and_spare_a_running_fight(table):
    table.start_fight()
    form = table.gm.open(table.url("house_rules"))
    assert "Row 1: there is a gap at d20 11" in form.press("Save", {"damage_table": "1+;1-10;12-20"}).error_beside(
        "damage_table"
    )
    form.press("Save", {"threshold": "13", "damage_table": "1+\t1–10\t11-19\t\t20"})
    rules = table.ana.open(table.url("campaign_rules")).text()
    assert ("Agility above 13" in rules, "1+ 1–10 11–19 – 20" in rules) == (True, True)
    assert table.fight.state().board.rules.initiative_threshold == 12


def test_the_gm_edits_the_armoury(site):
    table = Table("l5r")
    table.gm.open(table.url("house_rules")).press("Save", {"weapons-0-name": "tanto", "weapons-0-damage": "1g1"})
    assert "tanto 1k1" in table.ana.open(table.url("new_character")).text()


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_every_ready_made_sheet_passes_its_own_form(site, system):
    table = Table(system)
    for key, made in table.campaign.system.ready_made().items():
        page = table.gm.open(table.url("new_npc" if made.npc else "new_character") + f"?from={key}").press("Save")
        assert (page.status, page.text("h1")) == (200, made.name)


def test_the_admin_is_behind_the_sites_login_and_never_shows_a_seed(table):
    table.post(table.ana, action="roll", dice="1d20")
    table.start_fight()
    assert Visitor().open("/admin/").url.startswith("/accounts/login/")
    assert table.gm.open("/admin/").status == 403
    operator = Visitor(UserFactory(is_staff=True, is_superuser=True))
    lists = ("accounts/user", "campaigns/campaign", "notifications/mail", "combat/logentry", "dice/record")
    pages = [operator.open(f"/admin/{path}/") for path in lists]
    pages += [operator.open(f"/admin/dice/record/{record.pk}/change/") for record in Record.objects.all()]
    assert {page.status for page in pages} == {200}
    assert not any(seal.seed in page.html for seal in Seal.objects.all() for page in pages)
    assert operator.send(pages[-1].url, {"body": "x"}).status == 403
