"""Hidden creatures can be told apart, and their names count none that is still unnoticed."""

import pytest

MISS = 19


def names(table):
    return [name.get_text() for name in table.ana.open(table.scene).soup.select(".tracker li b")]


def strike(table, lurker):
    table.guard(table.gm, lurker, plan_do1="attack")
    table.guard(table.ana)
    table.guard(table.bea)


@pytest.mark.parametrize(("alias", "shown"), [("", "Something unseen"), ("A shadow", "A shadow")])
def test_hidden_creatures_are_numbered_as_they_are_noticed(table, loaded_dice, alias, shown):
    loaded_dice.extend([*range(1, 8), *[MISS] * 10])
    lurkers = [table.character(f"Lurker {n}", hidden=True, alias=alias) for n in range(4)]
    for npc in (table.ghoul, *lurkers):
        table.orders(npc, action="guard")
    table.start_fight(*lurkers)
    strike(table, lurkers[3])
    assert names(table) == [shown]
    strike(table, lurkers[1])
    assert sorted(names(table)) == [f"{shown} 1", f"{shown} 2"]
    page = table.ana.open(table.scene)
    told = table.ana.open(page.url + "?start").text(".results")
    assert told.index(f"{shown} 1 attacks") < told.index(f"{shown} 2 attacks")
    assert {f"{shown} 1", f"{shown} 2"} <= {label.split(" (")[0] for label in page.options("plan-target1")}
    table.post(table.gm, lurkers[1], text="Hiss.", action="")
    assert f"{shown} 2" in table.ana.open(table.scene).soup.select(".post")[-1].get_text()

    table.gm.open(table.url("edit_character", lurkers[3].uid)).press("Save", {"hidden": ""})
    assert names(table) == [f"{shown} 2"]
