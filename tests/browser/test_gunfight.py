from playwright.sync_api import expect

from tests.browser.steps import fill, press, revisit, unfold
from tests.factories import CharacterFactory
from tests.table import Table

SMG = {
    "name": "smg",
    "skill": "guns",
    "damage": "0k2",
    "kind": "firearm",
    "range": 60,
    "magazine": 3,
    "specials": ["burst"],
}
GUNNER = {"stats": {"skills": {"guns": 1}, "weapons": [SMG]}}


def tap(page, x, y):
    spot = unfold(page.locator(".map svg")).evaluate(
        """(map, [x, y]) => {
            map.scrollIntoView();
            const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )
    page.mouse.click(*spot)


def test_a_gunfight_on_a_map_with_a_burst_a_reload_and_void_spent_on_damage(site, window, look, loaded_dice):
    table = Table("l5r")
    lucia = CharacterFactory(campaign=table.campaign, name="Lucía", player=table.ana_member, sheet=GUNNER)
    sniper = CharacterFactory(campaign=table.campaign, name="Sniper", sheet=GUNNER)
    table.ines.delete()
    table.orders(lucia, void="ask")
    scene = table.scene.get_absolute_url()
    gm, ana = window(table.gm, 1280), window(table.ana)

    gm.goto(scene)
    press(gm, "Start a fight")
    sides = {
        f"side_{sniper.uid}": "Enemies",
        f"side_{table.ghoul.uid}": "Enemies",
        f"side_{table.marga.uid}": "Not in this fight",
    }
    fill(gm, sides | {"narration_hours": 0})
    gm.get_by_label("Next, set out a map").check()
    press(gm, "Start the fight")
    for character, spot in ((lucia, (20, 30)), (sniper, (70, 26)), (table.ghoul, (70, 34))):
        gm.locator(f'[name="at_{character.uid}"]').focus()
        tap(gm, *spot)
    look(gm, "ground")
    press(gm, "Save")
    table.post(table.gm, table.ghoul, plan_do="wait")

    ana.goto(scene)
    ana.locator(".target", has_text="Sniper").click()
    expect(ana.locator("#odds")).to_contain_text("TN 15")
    unfold(ana.locator(f'[name="plan-also"][value="{table.ghoul.uid}"]')).check()
    tap(ana, 25, 30)
    ana.locator(".map svg").press("ArrowRight")
    expect(ana.get_by_label("Destination")).to_have_value("30, 30")
    expect(ana.locator("#odds")).to_contain_text("TN 20")
    look(ana, "burst")
    initiative = [5, 5, 1, 9, 9, 1, 2, 2, 1]
    loaded_dice.extend([*initiative, 10, 2, 9, 1, 5, 5, 9, 8, 1, 9, 9])
    press(ana, "Post")
    look(ana, "void-asked")
    press(ana, "Spend Void: damage 8")
    results = ana.locator(".results").last
    expect(results).to_contain_text("Sniper takes 10 wounds. Ghoul takes 5 wounds.")
    expect(results).to_contain_text("Lucía spends a Void point. Lucía takes 8 wounds.")
    expect(ana.locator(".tracker .own")).to_contain_text("smg 0/3")
    assert table.fight.state().positions[lucia.uid] == (30, 30)

    expect(ana.locator('[name="plan-do"]')).to_have_value("reload")
    fill(ana, {"plan-do": "Attack"})
    expect(ana.locator("#summary")).to_contain_text("reload it")
    for npc in (sniper, table.ghoul):
        table.post(table.gm, npc, plan_do="wait")
    revisit(ana, scene)
    fill(ana, {"plan-do": "Reload"})
    press(ana, "Post")
    expect(ana.locator(".tracker .own")).to_contain_text("smg 3/3")
