from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.steps import back, fill, press, revisit
from tests.table import Table


def wounds_of(name):
    return Character.objects.get(name=name).sheet.condition.wounds


def make_a_gunman(page, look):
    press(page, "Make my character")
    totals = page.locator("#totals")
    expect(totals).to_have_text("Points spent: 0 of 40")
    fill(page, {"name": "Lucía", "sheet-agility": 3, "sheet-reflexes": 4})
    fill(page, {"sheet-skills-0-name": "Firearms", "sheet-skills-0-value": 3})
    page.get_by_label("Steady hand").check()
    expect(totals).to_have_text("Points spent: 50 of 40 over budget")
    fill(page, {"sheet-reflexes": 3})
    page.get_by_label("Quick to anger").check()
    expect(totals).to_have_text("Points spent: 32 of 40")
    expect(totals).to_be_in_viewport()
    weapon = {"name": "pistol", "skill": "Firearms", "damage": "0k2"}
    fill(page, {f"sheet-weapons-0-{box}": value for box, value in weapon.items()})
    look(page, "budget")
    press(page, "Save")


def write_a_technique(page, look):
    press(page, "Write one")
    fill(page, {"name": "Last bullet", "bonuses-0-amount": "+1k"})
    page.get_by_label("Only when ticked").first.check()
    expect(page.locator("#read-back")).to_contain_text("Write dice rolled and kept")
    fill(page, {"bonuses-0-amount": "+1k1", "limit": "Per fight"})
    expect(page.locator("#read-back")).to_have_text("When ticked: +1k1 to attack rolls. 1 use a fight.")
    look(page, "technique")
    press(page, "Save")


def test_a_character_is_made_fights_is_healed_and_grows(site, window, look, loaded_dice):
    table = Table("l5r")
    table.ines.delete()
    table.orders(table.ghoul, action="attack")
    table.write("Rain on the pier.")
    scene = table.scene.get_absolute_url()
    gm, ana, bea = window(table.gm, 1280), window(table.ana), window(table.bea)

    ana.goto(table.campaign.get_absolute_url())
    make_a_gunman(ana, look)
    write_a_technique(ana, look)
    fill(ana, {"item": "7 cigarettes"})
    press(ana, "Add")
    look(ana, "sheet-with-features")
    lucia = Character.objects.get(name="Lucía")

    gm.goto(scene)
    press(gm, "Start a fight")
    fill(gm, {f"side_{table.ghoul.uid}": "Enemies", f"side_{table.marga.uid}": "Not in this fight"})
    press(gm, "Start the fight")
    ana.goto(scene)
    expect(ana.locator("#odds")).to_contain_text("7k3")
    ana.get_by_label("Last bullet").check()
    expect(ana.locator("#odds")).to_contain_text("8k4")
    look(ana, "ticked-plan")
    initiative, shot, stab = [1] * 3 + [9] * 4, [5] * 8 + [1, 1], [9, 9, 9, 9, 10, 5, 3, 3]
    loaded_dice.extend([*initiative, *shot, *stab])
    press(ana, "Post")
    assert (wounds_of("Lucía"), loaded_dice) == (6, [])
    expect(ana.locator(".results")).to_contain_text("Steady hand")
    expect(ana.locator(".results")).to_contain_text("Last bullet")

    gm.goto(table.url("desk", table.fight.uid))
    gm.get_by_text("End the fight").click()
    press(gm, "Yes, end it now")
    bea.goto(scene)
    bea.get_by_label("Heal", exact=True).check()
    expect(bea.locator("#odds")).to_contain_text("TN 15")
    look(bea, "healing")
    loaded_dice.extend([8, 8, 4])
    press(bea, "Post")
    assert wounds_of("Lucía") == 2

    press(gm, "Award")
    fill(gm, {"amount": 5, "reason": "The pier"})
    look(gm, "award")
    press(gm, "Award it")

    ana.goto(lucia.get_absolute_url())
    press(ana, "Spend experience")
    fill(ana, {"what": "Firearms 3 → 4 · costs 4"})
    expect(ana.locator("#price")).to_contain_text("which leaves 1")
    look(ana, "advance")
    press(ana, "Buy it")
    back(ana)
    press(ana, "Buy it")
    assert Character.objects.get(name="Lucía").counters == {"experience": 100}

    revisit(gm, scene)
    press(gm, "Start a fight")
    fill(gm, {f"side_{table.ghoul.uid}": "Enemies", f"side_{table.marga.uid}": "Not in this fight"})
    press(gm, "Start the fight")
    ana.goto(scene)
    expect(ana.locator("#odds")).to_contain_text("8k3")
    loaded_dice.extend([*initiative, *[1] * 8, *[1] * 5])
    press(ana, "Post")
    assert loaded_dice == []
    expect(ana.locator(".results").last).to_contain_text("8k3")
