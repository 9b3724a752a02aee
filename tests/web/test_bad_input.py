"""Junk in every box of every form gives a page, never a server error."""

import pytest

from tests.table import Table

JUNK = ["a\0b", "9" * 5000, "-1e999"]


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_junk_in_every_box_and_parameter(site, system):
    table = Table(system)
    table.post(table.gm, text="Hello")
    fight = table.start_fight().uid
    who, scene = table.ghoul.uid, table.scene.uid
    urls = [
        table.url(name)
        for name in ("new_npc", "new_scene", "house_rules", "pace", "away", "boundaries", "table", "dice", "search")
    ]
    urls += [table.url(name, who) for name in ("orders", "condition", "reassign", "private_note")]
    urls += [table.url(name, scene) for name in ("ask_for_rolls", "ask_for_posts", "edit_scene")]
    urls += [table.url(name, fight) for name in ("plans", "ground", "reinforce")] + [table.url("modify", fight, who)]
    for url in (*urls, f"{table.scene.get_absolute_url()}?as={who}", "/campaigns/new/", "/accounts/mail/"):
        names = {box["name"] for box in table.gm.open(url).soup.select("main [name]")} - {
            "csrfmiddlewaretoken",
            "redraw",
            "more",
        }
        for junk in JUNK:
            assert table.gm.send(url, dict.fromkeys(names, junk)).status in (200, 400), (url, junk[:9])
    for junk in ("%00", "9" * 500):
        for parameter in ("at", "after", "before", "reply", "as", "page", "q", "who", "from"):
            for url in (table.scene.get_absolute_url(), *urls[:1], table.url("search"), table.url("dice")):
                assert table.gm.open(f"{url}?{parameter}={junk}").status in (200, 404)
