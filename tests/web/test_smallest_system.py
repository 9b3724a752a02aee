"""A system that leaves out all that is optional can be played through the pages."""

from dataclasses import fields

import pytest

from rules_core import registry
from rules_core.system import System
from tests.rules.duel import DUEL
from tests.table import SHEETS, Table


@pytest.fixture
def table(site, monkeypatch):
    monkeypatch.setitem(registry._systems, "duel", DUEL)
    monkeypatch.setitem(SHEETS, "duel", {"life": 30})
    return Table("duel")


def test_a_check_a_round_and_every_page_that_the_defaults_fill(table):
    assert "Inés strikes." in table.post(table.ana, action="check").text(".card")
    table.start_fight()
    table.post(table.ana)
    assert table.post(table.bea).text("#tracker-title") == "Round 2"
    assert table.sheet(table.ghoul).life < 30

    fight, who = table.fight.uid, table.ines.uid
    for name, *ids in (("campaign_rules",), ("character", who), ("overrule", fight), ("second_look", who), ("dice",)):
        assert table.gm.open(table.url(name, *ids)).status == 200
    for name, *ids in (("house_rules",), ("orders", who), ("edit_character", who)):
        saved = table.gm.open(url := table.url(name, *ids)).press("Save")
        assert (saved.status, saved.url != url) == (200, True)
    table.gm.open(table.url("condition", who)).press("Save", {"life": "3", "reason": "A trap"})
    assert table.fight.state().board.life[who] == 3


def test_a_required_part_cannot_be_left_out():
    parts = {each.name: getattr(DUEL, each.name) for each in fields(System) if each.name != "record"}
    with pytest.raises(TypeError, match="lacks record"):
        System(**parts)
