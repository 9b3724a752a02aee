import io

import pytest
from PIL import Image

from tests.table import Table


@pytest.fixture
def table(site):
    return Table("l5r")


def lay_out(table, **fields):
    return table.gm.open(table.url("ground", table.fight.uid)).press("Save", fields)


def test_a_sheet_takes_weapons_from_the_armoury_and_reads_either_notation(table):
    fields = {
        "name": "Aiko",
        "sheet-stamina": "3",
        "sheet-armoury": ["katana"],
        "sheet-skills-0-name": "kenjutsu",
        "sheet-skills-0-value": "3",
        "sheet-skills-0-emphases": "katana; bokken",
        "sheet-weapons-0-name": "bokken",
        "sheet-weapons-0-skill": "Kenjutsu",
        "sheet-weapons-0-damage": "0 G 2",
    }
    form = table.ana.open(table.url("new_character"))
    assert "such as 3k2" in form.press("Save", fields | {"sheet-weapons-0-damage": "2d6"}).error_beside(
        "sheet-weapons-0-damage"
    )
    page = form.press("Save", fields)
    for shown in ("Earth 2", "Insight 103", "katana Attack 5k2 · Damage 6k2", "bokken Attack 5k2 · Damage 2k2"):
        assert shown in page.text()
    assert page.follow("Edit the sheet").press("Save").text() == page.text()


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"check_trait": "agility"}, "12 against TN 15 Agility 2k2 dice kept 17 wounds −5"),
        ({"check_trait": "intelligence"}, "17 against TN 15 Intelligence 2k2 dice kept 17 rolled"),
        ({"check_trait": "awareness", "check_social": "on"}, "19 against TN 15 Awareness 2k2 dice kept 17 Air +2"),
        ({"check_trait": "agility", "check_void": "ignore_wounds"}, "succeeds. Inés spends a Void point."),
    ],
)
def test_wounds_lower_only_physical_checks_and_air_helps_social_ones(table, loaded_dice, fields, shown):
    table.gm.open(table.url("condition", table.ines.uid)).press("Save", {"wounds": "15", "reason": "A fall"})
    loaded_dice.extend([9, 8])
    assert shown in table.post(table.ana, action="check", check_tn="15", **fields).text(".card")


def test_meditation_restores_a_point_and_sleep_all_of_them(table, loaded_dice):
    table.gm.open(table.url("condition", table.ines.uid)).press(
        "Save", {"wounds": "7", "void": "0", "reason": "A fall"}
    )
    loaded_dice.extend([10, 10])
    table.post(table.ana, action="check", check_kind="meditate")
    assert table.sheet(table.ines).condition.void_spent == 1
    assert "heals 5 wounds" in table.post(table.ana, action="check", check_kind="rest").text()
    condition = table.sheet(table.ines).condition
    assert (condition.void_spent, condition.wounds) == (0, 2)
    table.start_fight()
    assert table.ana.open(table.scene).options("check-kind") == ["A roll"]


def test_the_form_the_card_and_the_signed_record_agree_on_the_pool(table):
    table.start_fight()
    changes = {"plan-void": "roll", "plan-increased_damage": "1"}
    page = table.ana.open(table.scene).press("What will this roll?", changes)
    assert "Attack 6k3 TN 20, before their stance 82 %" in page.text("#odds")
    table.post(table.gm, table.ghoul, plan_do="wait")
    table.post(table.bea, plan_do="wait")
    assert "Attack 6k3" in page.press("Post").text(".results")
    terms = next(
        o["terms"] for o in table.ledger(table.bea)["openings"] if o.get("terms", {}).get("purpose") == "attack"
    )
    assert (terms["count"], terms["keep"], terms["tn"]) == (6, 3, 20)


def test_a_pulled_blow_is_signed_as_one_and_shows_no_odds_of_the_highest_dice(table):
    table.start_fight()
    changes = {"plan-keep_low": ["attack", "damage"], "plan-void": "contest"}
    page = table.ana.open(table.scene).press("What will this roll?", changes)
    assert page.text("#odds") == "Attack 5k2 Damage 2k2"
    table.post(table.gm, table.ghoul, plan_do="wait")
    table.post(table.bea, plan_do="wait")
    plan = page.press("Post").text("article")
    assert "Keep the lowest dice: Damage · Void: +1k1 to Strength" in plan
    terms = [opening.get("terms", {}) for opening in table.ledger(table.bea)["openings"]]
    assert {each["lowest"] for each in terms if each.get("purpose") == "attack"} == {True}


def test_the_preview_does_not_tell_an_opponents_stance(table):
    table.start_fight()
    before = table.ana.open(table.scene).text("#odds, .tracker")
    table.post(table.gm, table.ghoul, plan_stance="defense", plan_do="wait", plan_void="tn")
    assert table.ana.open(table.scene).text("#odds, .tracker") == before


def test_against_a_hidden_tn_only_the_pools_own_spread_is_shown(table):
    table.start_fight()
    table.gm.open(table.url("edit_character", table.ghoul.uid)).press("Save", {"hidden": "on"})
    odds = table.ana.open(table.scene).text("#odds")
    assert ("20+:" in odds, "TN" in odds) == (True, False)


def test_an_option_that_is_not_available_says_why(table):
    table.start_fight()
    assert "Reload (nothing to load)" in table.ana.open(table.scene).text("option[disabled]")
    assert "The GM can lift this" in table.post(table.ana, plan_increased_damage="3").error_beside(
        "plan-increased_damage"
    )


def test_distances_with_no_map_give_range_and_company(table):
    table.start_fight()
    page = lay_out(table, mode="distances", feet_1="60")
    state = table.fight.state()
    assert (state.distance(table.ines.uid, table.ghoul.uid), state.distance(table.ines.uid, table.marga.uid)) == (60, 0)
    assert not page.soup.select(".map")
    assert table.ana.open(table.scene).options("plan-target")[0] == "Ghoul · 60 ft"


def test_a_destination_is_typed_and_checked(table):
    table.start_fight()
    assert "on the map" in lay_out(table, **{f"at_{table.ines.uid}": "500, 5"}).error_beside(f"at_{table.ines.uid}")
    lay_out(table, **{f"at_{table.ines.uid}": "(10; 10)"})
    for typed, cause in (("north", "two numbers"), ("40 10", "30 ft away, and this plan lets you move 10 ft")):
        assert cause in table.post(table.ana, plan_move="to", plan_to=typed).error_beside("plan-to")


def test_a_hidden_fighter_has_no_token_and_the_background_is_for_members(table):
    lurker = table.character("Onibaba", hidden=True)
    table.start_fight(lurker)
    Image.new("RGB", (3000, 1500)).save(picture := io.BytesIO(), "JPEG")
    picture.name = "map.jpg"
    picture.seek(0)
    lay_out(table, background=picture)
    page = table.ana.open(table.scene)
    assert (len(page.soup.select(".token")), lurker.uid in page.html) == (3, False)
    url = page.soup.select_one(".map image")["href"]
    assert Image.open(io.BytesIO(table.ana.client.get(url).getvalue())).size == (1600, 800)
    assert table.outsider.open(url).status == 404
