"""`fetch` reads private parts of Django, so each of its queries is held against the plain one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Model

from campaigns.models import Scene
from web import compiled

USERS_OF_FETCH = ("asalto.sessions", "campaigns.viewer", "campaigns.views.access", "threads.stage", "threads.results")


def contents(row, depth=0):
    """All that a query loaded into a row: its columns, its annotations and the rows that came with it."""
    if not isinstance(row, Model):
        return row
    loaded = {name: value for name, value in vars(row).items() if name != "_state"} | row._state.fields_cache
    return {name: contents(value, depth + 1) for name, value in loaded.items()} if depth < 3 else row.pk


@pytest.fixture
def compared(monkeypatch):
    """The names of the queries that have given the same rows both ways."""
    names = set()

    def fetch_and_compare(build, *values):
        rows = compiled.fetch(build, *values)
        assert list(map(contents, rows)) == list(map(contents, build(*values)))
        if rows:
            names.add(build.__name__)
        return rows

    for module in USERS_OF_FETCH:
        monkeypatch.setattr(f"{module}.fetch", fetch_and_compare)
    return names


def test_every_compiled_query_gives_what_the_plain_one_does(table, compared):
    table.post(table.gm, text="Psst", recipients=[table.ines.uid])
    table.post(table.ana, text="I look.", action="check")
    table.start_fight()
    for scene in (table.scene, table.campaign.scenes.get(is_off_topic=True)):
        for visitor in (table.gm, table.ana, table.bea, table.outsider):
            assert visitor.open(scene).status == (404 if visitor is table.outsider else 200)
    assert compared == {
        "_session",
        "_user",
        "_seat",
        "_characters",
        "_characters_and_players",
        "_scene_by_fight",
        "_with_latest_record",
        "_last_entries",
        "_questions",
        "_told_events",
    }


def titled(title):
    return Scene.objects.filter(title__contains=title).order_by("pk")


@pytest.mark.parametrize("title", ["Cellar", "", "%", "_", "\\", "'", "ñ"])
def test_a_value_is_never_read_as_a_pattern(table, title):
    table.campaign.scenes.create(title="100% d'año")
    assert compiled.fetch(titled, title) == list(titled(title))


def test_threads_that_share_a_query_each_get_their_own_rows(table):
    titles = [f"Room {number}." for number in range(8)]
    for title in titles:
        table.campaign.scenes.create(title=title)

    def look_up(title):
        try:
            return {scene.title for _ in range(30) for scene in compiled.fetch(titled, title)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(look_up, titles)) == [{title} for title in titles]
