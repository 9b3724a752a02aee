"""A campaign's front page, its chapters and its look."""

import re
from itertools import product
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Scene
from campaigns.moods import MOODS
from tests.home.steps import add_chapter, open_scene, poll_in, upload
from tests.visitor import Visitor

STYLES = Path(__file__).parents[2] / "static/css"


def test_it_leads_with_what_waits_and_then_each_scenes_last_readable_post(table):
    table.post(table.bea, text="I open the door. [spoiler]It is locked.[/spoiler]")
    table.post(table.gm, text="A whisper", recipients=[table.marga.uid])
    poll_in(table, recipients=[table.ines.uid], text="Choose.")
    table.start_fight()

    page = table.ana.open(table.campaign)

    assert re.search(r"A plan for Inés .* Play Which way\? .* Vote Scenes", page.text())
    assert "The Cellar 2 unread fight Narrator: Choose." in page.text("#scenes")
    assert "Narrator: A whisper" in table.bea.open(table.campaign).text("#scenes")
    assert "Which way?" not in table.bea.open(table.campaign).html
    assert "2 unread" in table.ana.open("/").text(".tile")


def test_an_excerpt_keeps_a_spoiler_folded_and_skips_a_hidden_post(table):
    table.post(table.bea, text="I knock. [spoiler]It is locked.[/spoiler]")
    table.post(table.bea, text="Something vile")
    table.gm.send(table.url("hide_post", table.scene.entries.last().uid), {"hidden": "1"})

    assert "Marga: I knock. [spoiler]" in table.ana.open(table.campaign).text("#scenes")


def test_its_queries_do_not_grow_with_the_scenes(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.ana.open(table.campaign)
        return len(made)

    open_scene(table, "First", text="Rain.")
    table.ana.open("/")
    few = queries()
    for number in range(4):
        open_scene(table, f"Scene {number}", text="Rain.")
    assert queries() == few


def test_a_player_knows_a_chapter_only_through_a_scene_and_counts_no_other(table):
    add_chapter(table, "Arrival", table.scene)
    open_scene(table, "The roof", [table.ines], add_chapter(table, "Betrayal"))
    open_scene(table, "The gate", chapter=add_chapter(table, "Escape"))
    add_chapter(table, "Unwritten")
    assert open_scene(table, "The road").chapter.title == "Escape"

    def headings(visitor):
        return [each.get_text().strip() for each in visitor.open(table.campaign).soup.select(".chapter h2")]

    assert headings(table.ana) == ["Chapter 3 · Escape", "Chapter 2 · Betrayal", "Chapter 1 · Arrival"]
    assert headings(table.bea) == ["Chapter 2 · Escape", "Chapter 1 · Arrival"]
    assert table.bea.open(table.campaign).text(".chapter[open] h2") == "Chapter 2 · Escape"
    assert len(headings(table.gm)) == 4


def test_chapters_and_scenes_move_and_a_deleted_chapter_keeps_its_scenes(table):
    first = add_chapter(table, "One", table.scene)
    attic = open_scene(table, "Attic")
    second = add_chapter(table, "Two")
    open_scene(table, "Roof", chapter=second)

    table.gm.send(table.url("edit_scene", attic.uid), {"move": "down"})
    table.gm.send(table.url("edit_scene", attic.uid), {"move": "down"})
    outline = table.gm.send(table.url("edit_chapter", second.uid), {"move": "earlier"})
    assert outline.text(".outline :is(h2, li > a)") == "Chapter 1 · Two Roof Chapter 2 · One Attic The Cellar"

    outline = table.gm.open(table.url("edit_chapter", first.uid)).press("Delete the chapter")
    assert outline.text(".outline :is(h2, li > a)") == "In no chapter Attic The Cellar Chapter 1 · Two Roof"
    again = table.gm.open(table.url("new_chapter")).press("Save", {"title": "two"})
    assert "already a chapter" in again.error_beside("title")


def test_a_scene_is_the_gms_alone_from_its_first_post_picture_and_all(table):
    scene = open_scene(table, "Ambush", "gm", text="They wait.", picture=upload())

    assert [each.open(scene.picture_url).status for each in (table.gm, table.ana)] == [200, 404]
    assert table.ana.open(scene).status == 404
    assert "Ambush For the GM alone" in table.gm.open(table.campaign).text("#scenes")

    asked = table.gm.open(scene).follow("Open it to players").press("Save", {"limited": []})
    assert "Choose whether they read" in asked.error_beside("past")
    asked.press("Save", {"past": "all"})
    page = table.ana.open(scene)
    assert "They wait." in page.text()
    assert table.ana.open(page.soup.select_one(".scene-picture")["src"]).status == 200


def test_a_scene_for_some_needs_a_tick_and_a_refusal_asks_for_the_picture_again(table):
    refused = table.gm.open(table.url("new_scene")).press(
        "Open", {"title": "X", "readers": "some", "picture": upload()}
    )

    assert "Tick at least one" in refused.error_beside("characters")
    assert "choose the picture again" in refused.error_beside("picture")
    assert not Scene.objects.filter(title="X").exists()


def test_a_cover_replaces_the_drawn_one_until_it_is_taken_away(table):
    def cover_of(url):
        return table.ana.open(url).soup.select_one(".cover > *")

    assert cover_of(table.campaign).name == "svg"
    table.gm.open(table.url("look")).press("Save", {"mood": "neon", "picture": upload()})
    address = cover_of("/")["src"]
    assert [each.open(address).status for each in (table.ana, table.outsider)] == [200, 404]
    assert "moods/neon.css" in table.ana.open(table.scene).html
    assert Visitor().open(table.url("game_cover")).status == 404

    table.gm.open(table.url("look")).press("Save", {"has_no_picture": "on"})
    assert cover_of(table.campaign).name == "svg"


def test_each_mood_draws_its_own_cover(table):
    drawings = table.gm.open(table.url("look")).soup.select(".moods svg")

    assert len({each.select("path")[-1]["d"] for each in drawings}) == len(MOODS)


def colours(name):
    """A style sheet's colours in light, and those that it changes in dark."""
    halves = (STYLES / name).read_text().split("@media")
    return [dict(re.findall(r"--([\w-]+): (#\w+);", half.partition(".hue")[0])) for half in halves]


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    channels = [value / 255 for value in bytes.fromhex(digits)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


SURFACES = ("paper", "card", "sunk")
TEXT_ON = [
    *product(("ink", "faint", "accent"), (*SURFACES, "accent-wash", "secret-wash", "good-wash")),
    *((kind, surface) for kind in ("good", "bad", "secret") for surface in (*SURFACES, f"{kind}-wash")),
    ("on-accent", "accent"),
]


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
@pytest.mark.parametrize("mood", MOODS)
def test_each_mood_passes_wcag_aa(mood, scheme):
    own = colours(f"moods/{mood}.css" if mood else "tokens.css")
    assert own[0].keys() == own[1].keys()
    used = colours("tokens.css")[scheme] | own[scheme]

    assert [pair for pair in TEXT_ON if contrast(used[pair[0]], used[pair[1]]) < 4.5] == []
    assert min(contrast(used["edge"], used[surface]) for surface in ("paper", "card")) >= 3
