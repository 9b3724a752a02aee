from itertools import combinations

from playwright.sync_api import expect

from tests.browser.steps import unfold
from tests.table import Table


def overlap(one, other):
    across = min(one["x"] + one["width"], other["x"] + other["width"]) - max(one["x"], other["x"])
    down = min(one["y"] + one["height"], other["y"] + other["height"]) - max(one["y"], other["y"])
    return min(across, down) / one["width"]


def test_a_pack_that_closes_in_is_seen_whole_and_each_can_be_picked(site, window, look):
    table = Table("l5r")
    pack = [table.ghoul, *(table.character(f"Hound {n}") for n in range(1, 5))]
    fight = table.start_fight(*pack[1:])
    places = {f"at_{hound.uid}": "54, 30" for hound in pack} | {f"at_{table.ines.uid}": "50, 30"}
    table.gm.open(table.url("ground", fight.uid)).press("Save", places)

    ana, gm = window(table.ana), window(table.gm)
    ana.goto(table.scene.get_absolute_url())
    unfold(ana.locator(".map"))
    gm.goto(table.url("ground", fight.uid))
    for page, name in ((ana, "crowded-map"), (gm, "crowded-ground")):
        boxes = [token.bounding_box() for token in page.locator(".token rect").all()]
        assert len(boxes) == 7
        # Their outlines may touch.
        assert max(overlap(one, other) for one, other in combinations(boxes, 2)) < 0.1
        look(page, name)

    gm.locator(f'.token[data-token="{pack[3].uid}"]').click()
    gm.locator(".map svg").press("ArrowDown")
    expect(gm.locator(f'[name="at_{pack[3].uid}"]')).to_have_value("54, 35")
