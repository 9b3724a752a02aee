"""What today's version stores still opens in a later one, which these tests make up."""

import io
from dataclasses import replace
from pathlib import Path

import pytest

from archives import format as archive_format
from archives import upgrades
from archives.format import TABLES, Refused
from archives.importing import import_campaign
from archives.writing import export_campaign
from campaigns.actions import create_campaign
from campaigns.models import Campaign
from combat.desk import history
from rules_core.fight import Fight
from rules_kult.house_rules import HouseRules
from rules_kult.orders import Orders
from rules_kult.sheet import Stats
from tests.factories import UserFactory

RELEASED_ARCHIVE = Path(__file__).parent.parent / "released" / "0.1.0" / "kult-demo.zip"


def add_a_version(monkeypatch, cls, step):
    monkeypatch.setattr(cls, "upgrades", {**cls.upgrades, cls.version: step})
    monkeypatch.setattr(cls, "version", cls.version + 1)


def add(cls, field, amount):
    """A step that would show if it ran twice."""
    return lambda data: data | {field: data.get(field, getattr(cls, field)) + amount}


def test_a_step_reaches_every_copy_of_its_class_once_and_the_fight_plays_on(table, monkeypatch):
    table.orders(table.ghoul, action="guard")
    table.start_fight()
    table.guard(table.ana)
    table.guard(table.bea)
    with table.locked():
        history.rewind(table.fight, history.rewind_points(table.fight)[0], "Again.")
    asked = table.fight.state().asked

    add_a_version(monkeypatch, Stats, add(Stats, "ego", 5))
    add_a_version(monkeypatch, Orders, add(Orders, "up_to", -3))
    add_a_version(monkeypatch, HouseRules, add(HouseRules, "initiative_threshold", 1))
    add_a_version(monkeypatch, Fight, add(Fight, "asked", 100))

    def assert_upgraded():
        table.ines.refresh_from_db()
        board = table.fight.state().board
        assert (table.ines.sheet.stats.ego, board.fighters[table.ines.uid].stats.ego) == (15, 15)
        assert (Campaign.objects.get().rules.initiative_threshold, board.rules.initiative_threshold) == (13, 13)
        assert table.ines.orders.up_to == 7

    assert_upgraded()
    assert table.fight.state().asked == asked + 100
    table.ana.open(table.url("orders", table.ines.uid)).press("Save")
    table.gm.open(table.url("house_rules")).press("Save")
    table.gm.open(table.url("desk", table.fight.uid)).press("Resolve")
    assert_upgraded()
    assert (table.fight.state().round, table.fight.stored_state["v"]) == (2, Fight.version)
    assert (table.ines.stored_sheet["stats"]["v"], table.ines.stored_orders["v"]) == (Stats.version, Orders.version)
    # The replay goes through the state inside the rewind, which is still stored as it was.
    assert table.rebuilt_state() == table.fight.stored_state


def test_a_new_campaign_is_not_taken_for_an_old_one(site, monkeypatch):
    add_a_version(monkeypatch, HouseRules, add(HouseRules, "initiative_threshold", 1))
    create_campaign(UserFactory(), "New", "kult")
    assert Campaign.objects.get().rules == HouseRules()


def test_every_earlier_archive_version_has_its_step():
    assert sorted(upgrades.STEPS) == list(range(1, archive_format.VERSION))


@pytest.fixture
def later_format(monkeypatch):
    """A version that also exports whether a member wants digests."""

    def add_the_column(tables):
        for member in tables["members"]:
            member["wants_digest"] = False

    members = TABLES["members"]
    monkeypatch.setitem(TABLES, "members", replace(members, columns=f"{members.columns} wants_digest"))
    monkeypatch.setitem(upgrades.STEPS, archive_format.VERSION, add_the_column)
    for module in ("archives.format", "archives.writing"):
        monkeypatch.setattr(f"{module}.VERSION", max(upgrades.STEPS) + 1)


def test_a_released_archive_gains_a_new_column_and_upgraded_sheets(site, later_format, monkeypatch):
    add_a_version(monkeypatch, Stats, lambda data: data | {"ego": 19})
    with RELEASED_ARCHIVE.open("rb") as file:
        campaign = import_campaign(file, UserFactory())
    assert set(campaign.members.values_list("wants_digest", flat=True)) == {False}
    assert {character.sheet.stats.ego for character in campaign.characters.all()} == {19}


def test_an_archive_whose_fight_is_older_than_a_field_still_equals_its_log(table):
    table.start_fight()
    state = table.fight.stored_state
    del state["winner"]
    table.campaign.fights.update(stored_state=state)
    export_campaign(table.campaign, archive := io.BytesIO())
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    assert import_campaign(archive, table.gm.user).fights.get().state().round == 1


def test_an_archive_of_the_current_version_takes_no_step(table, later_format):
    export_campaign(table.campaign, archive := io.BytesIO())
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    assert set(import_campaign(archive, table.gm.user).members.values_list("wants_digest", flat=True)) == {True}


def test_an_archive_with_a_later_sheet_is_refused_and_not_read_in_part(table, monkeypatch):
    with monkeypatch.context() as later:
        add_a_version(later, Stats, dict)
        table.character("From the future")
        export_campaign(table.campaign, archive := io.BytesIO())
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    with pytest.raises(Refused, match="from a later Asalto"):
        import_campaign(archive, table.gm.user)
