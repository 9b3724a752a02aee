"""Items, the stash, gifts and loot."""

import pytest

from growth.item_line import read_item
from growth.stash import stash_of
from rules_core.growth.features import MAX_FEATURES, Feature
from tests.growth.steps import ROPE, fresh, give_features, option, quantities, refused, set_state
from web.text import clean_line


@pytest.mark.parametrize(
    ("line", "name", "quantity"),
    [
        *(
            (line, "vendas", 3)
            for line in ("3 vendas", "3x vendas", "3 × vendas", "x3 vendas", "+3 vendas", "３ vendas")
        ),
        *((line, "vendas", 3) for line in ("vendas x3", "vendas X 3", "vendas×3", "vendas (3)", "vendas (x3)")),
        ("- 3\u00a0vendas ", "vendas", 3),
        ("• cuerda", "cuerda", 1),
        ("1.500 yenes", "yenes", 1500),
        ("12 balas del .38", "balas del .38", 12),
        ("9 mm Beretta", "9 mm Beretta", 1),
        ("2 mapas", "mapas", 2),
        ("2 xilófonos", "xilófonos", 2),
        *((line, line, 1) for line in ("Llave 12", "9mm Parabellum", "1,5 kg de arroz", "Rolex 3", "Red de 3x3")),
    ],
)
def test_a_line_is_read_as_people_write_it(line, name, quantity):
    assert read_item(clean_line(line)) == Feature(name, "item", quantity=quantity)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Say what it is"),
        ("3", "Say what it is"),
        ("0 ropes", "from 1 to"),
        ("−2 ropes", "from 1 to"),
        ("999999 rope", "more than 999999"),
        ("a" * 61, "at most 60"),
    ],
)
def test_a_bad_line_is_refused_beside_its_box(table, line, cause):
    give_features(table, table.ines, ROPE)
    assert cause in refused(table.ana.open(table.ines), "Add", {"item": line}, "item")


def test_noting_adds_to_its_like_and_using_counts_down(table):
    table.write("Rain.")
    table.ana.open(table.ines).press("Add", {"item": "Bengala"})
    page = table.ana.open(table.ines).press("Add", {"item": "1 bengala"})
    assert quantities(table.ines) == {"Bengala": 2}
    tab = table.ana.open(table.ines)
    sent = page.form("Use one")
    table.ana.send(*sent)
    table.ana.send(*sent).press("Use one")
    assert quantities(table.ines) == {}
    assert "has none of that left" in tab.press("Use one").text()
    assert "uses an item: Bengala" in table.gm.open(table.scene).text()
    assert "Bengala" not in table.bea.open(table.scene).text()


def test_a_full_sheet_takes_no_more(table):
    give_features(table, table.ines, *(Feature(f"Coin {n}", "item") for n in range(MAX_FEATURES)))
    assert "Remove one first" in refused(table.ana.open(table.ines), "Add", {"item": "Rope"}, "item")


def hand(table, visitor, source, start, to, **more):
    page = visitor.open(table.url("give", source.uid) if source else table.url("take_from_stash"))
    return page.press("Hand it over", {"thing": option(page, "thing", start), "to": getattr(to, "uid", to)} | more)


def test_a_gift_is_between_the_two_and_nobody_gives_what_they_lack(table):
    table.write("Rain.")
    carla = table.join(table.outsider.user)
    table.character("Rosa", carla)
    give_features(table, table.ines, ROPE)
    tab = table.ana.open(table.ines).follow("Give")
    assert "more than there are: 3" in refused(
        tab, "Hand it over", {"to": table.marga.uid, "quantity": "4"}, "quantity"
    )
    assert "Choose who gets it" in refused(tab, "Hand it over", {}, "to")

    hand(table, table.ana, table.ines, "Rope", table.marga, quantity="3")

    assert (quantities(table.ines), quantities(table.marga)) == ({}, {"Rope": 3})
    assert "no longer there" in refused(tab, "Hand it over", {"to": table.marga.uid}, "thing")
    assert "Inés gives to Marga: Rope ×3." in table.bea.open(table.scene).text()
    assert "Inés gives to Marga" in table.bea.open(table.marga).text()
    assert "Rope" not in table.outsider.open(table.scene).text()


def test_an_item_that_only_shares_a_name_is_kept_apart(table):
    give_features(table, table.ines, Feature("rope", "item", "Elven", quantity=2))
    give_features(table, table.marga, ROPE)
    for _gift in range(2):
        hand(table, table.ana, table.ines, "rope", table.marga)
    assert quantities(table.marga) == {"Rope": 3, "rope 2": 2}


def test_the_stash_is_for_all_and_its_last_thing_goes_to_one(table):
    table.write("Rain.")
    give_features(table, table.ines, ROPE)
    hand(table, table.ana, table.ines, "Rope", "stash")
    assert "From Inés to the party's stash: Rope." in table.bea.open(table.scene).text()
    for_ana, for_bea = (visitor.open(table.url("stash")).follow("Take") for visitor in (table.ana, table.bea))
    assert for_bea.options("to") == ["Marga"]
    for_bea.press("Hand it over")
    assert "no longer there" in refused(for_ana, "Hand it over", {}, "thing")
    assert (quantities(table.ines), quantities(table.marga)) == ({"Rope": 2}, {"Rope": 1})


def weapons(character):
    return [weapon.name for weapon in fresh(character).sheet.stats.weapons]


def test_a_weapon_changes_hands_but_not_during_a_fight(either):
    table = either
    hand(table, table.ana, table.ines, "knife", "stash")
    hand(table, table.bea, table.marga, "knife", "stash")
    hand(table, table.bea, None, "knife", table.marga)
    assert len(stash_of(table.campaign).gear) == 1
    hand(table, table.bea, None, "knife", table.marga)
    assert (weapons(table.ines), weapons(table.marga)) == ([], ["knife", "knife 2"])
    assert table.bea.open(table.url("edit_character", table.marga.uid)).press("Save").status == 200

    table.start_fight()
    page = table.bea.open(table.url("give", table.marga.uid))
    assert "Marga is in a fight" in refused(page, "Hand it over", {"to": "stash"}, "thing")


def test_only_the_arms_of_the_fallen_can_be_looted(table):
    give_features(table, table.ghoul, Feature("Diary", "item"))
    loot = table.url("give", table.ghoul.uid)
    assert table.ana.open(loot).status == 404
    assert "knife" not in table.ana.open(table.ghoul).text()

    set_state(table, table.ghoul, wounds={"dead": True})
    page = table.ana.open(table.ghoul).follow("Take")
    assert "Diary" not in page.html
    assert table.ana.send(loot, {"thing": "item:diary", "to": table.ines.uid}).status == 400
    page.press("Hand it over")
    assert (weapons(table.ghoul), weapons(table.ines)) == ([], ["knife", "knife 2"])
    hand(table, table.gm, table.ghoul, "Diary", table.ines)
    assert quantities(table.ines) == {"Diary": 1}


def test_nobody_can_give_to_a_creature_that_they_do_not_know_of(table):
    shadow = table.character("Shadow", hidden=True)
    page = table.ana.open(table.url("give", table.ines.uid))
    assert "Shadow" not in page.html
    assert "no longer available" in refused(page, "Hand it over", {"to": shadow.uid}, "to")


def test_a_gift_from_a_stranger_does_not_name_it(table):
    table.write("Rain.")
    archon = table.character("The Archon", known_in="f" * 16)
    hand(table, table.gm, archon, "knife", table.marga)
    for url in (table.scene, table.marga):
        seen = table.bea.open(url).text()
        assert "Marga gains an item: knife." in seen
        assert "Archon" not in seen


def test_what_is_thrown_away_is_in_the_history(table):
    give_features(table, table.ines, ROPE)
    assert "Inés throws away: Rope ×2." in hand(table, table.ana, table.ines, "Rope", "nobody", quantity="2").text()
    assert quantities(table.ines) == {"Rope": 1}
