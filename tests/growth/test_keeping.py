"""Growth in archives and books, and after an account is deleted."""

import io
import json

import pytest

from archives.format import Refused
from archives.importing import import_campaign
from campaigns.models import Campaign
from play.erasing import erase_account
from tests.growth.steps import AIM, ROPE, award, buy, counter, fresh, give_features, set_state
from tests.web.test_archives import arrive, leave, pack, unpack


@pytest.fixture
def grown(samurai):
    """A table that has used every part of growth."""
    table = samurai
    table.write("Rain.")
    give_features(table, table.ines, AIM, ROPE)
    table.gm.open(table.url("catalogue_entry")).press("Save", {"name": "Black scroll", "is_secret": "on"})
    table.gm.open(table.url("new_counter")).press("Save", {"name": "Debt", "decimals": "2", "start": "1.25"})
    award(table, 20)
    buy(table, table.ana, table.ines, "Knives")
    table.gm.open(table.url("counters")).press("Have purchases wait for me")
    buy(table, table.ana, table.ines, "Steady hand", "Ask the GM")
    table.ana.open(table.ines).follow("Give").press("Hand it over", {"to": "stash"})
    table.bea.open(table.marga).follow("Give").press("Hand it over", {"to": "stash"})
    table.ana.open(table.url("edit_character", table.ines.uid)).press("Save", {"sheet-agility": "3"})
    set_state(table, table.marga, wounds=9)
    table.post(table.ana, action="heal")
    asked = {"about": "Fear", "check-tn": "200", "failure-condition": "condition:shocked"}
    table.gm.open(table.url("ask_for_rolls", table.scene.uid)).press("Ask", asked)
    return table


def pages(table):
    sheet = table.url("character", table.ines.uid)
    urls = (sheet, table.url("character_history", table.ines.uid), table.url("catalogue"), table.url("stash"))
    return [visitor.open(url).text() for visitor in (table.gm, table.ana, table.bea) for url in urls]


def test_a_moved_campaign_has_all_of_it_and_goes_on(grown):
    before, notices = pages(grown), grown.ana.open(grown.scene).text(".site-notice")
    arrive(grown, leave(grown))
    assert (pages(grown), grown.ana.open(grown.scene).text(".site-notice")) == (before, notices)

    ines = grown.campaign.characters.get(uid=grown.ines.uid)
    grown.gm.open(grown.campaign).press("Approve")
    grown.ana.open(grown.scene).press("Roll")
    assert counter(ines) == 12
    assert [each.name for each in fresh(ines).sheet.features] == ["Dead aim", "Rope", "Steady hand", "Shocked"]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("campaign", {"stored_counters": [{"key": "a/b", "name": "Bad"}]}),
        ("campaign", {"stored_counters": [{"key": "a", "name": "Bad", "decimals": 9}]}),
        ("characters", {"counters": {"experience": "many"}}),
        ("history", {"code": "unheard of"}),
        ("history", {"facts": {}}),
        ("purchases", {"goods": {}}),
        ("catalogues", {"features": [{"name": "Bad", "bonuses": [{"to": "luck", "amount": {}}]}]}),
        ("stashes", {"gear": [{"kind": "weapon", "name": "Bad", "data": {"weapon": 3}}]}),
        ("questions", {"asked": dict.fromkeys(("about", "against", "hidden", "secret", "values", "on_failure"), 1)}),
        ("actions", {"effects": {"patient": "0" * 16}}),
    ],
)
def test_a_damaged_part_of_an_archive_is_refused_by_name(grown, name, change):
    document, files = unpack(leave(grown))
    document["tables"][name][0] |= change
    with pytest.raises(Refused, match=name):
        import_campaign(io.BytesIO(pack(document, files)), grown.gm.user)
    assert not Campaign.objects.exists()


def test_each_readers_book_has_what_they_may_see(grown):
    own, others = (visitor.open(grown.url("book")).html for visitor in (grown.ana, grown.bea))
    assert "When ticked: +1k0 to attack rolls." in own
    assert "Glory" in others
    assert not any(secret in others for secret in ("Dead aim", "Steady hand", "Black scroll", "Knives 3 → 4"))


def test_a_deleted_account_leaves_no_name_in_a_history(grown):
    assert erase_account(grown.ana.user)
    history = grown.gm.open(grown.url("character_history", grown.ines.uid)).text(".list")
    assert "a former player" in history
    assert "ana" not in history.split()
    assert '"ana"' not in json.dumps(unpack(leave(grown))[0])
