"""A scene for some characters: who reads its past, and who knows its creatures."""

import pytest

from campaigns.models import Character, Entry, Scene
from combat.models import Action
from tests.factories import UserFactory
from tests.visitor import Visitor


def set_readers(table, *characters, **more):
    page = table.gm.open(table.url("edit_scene", table.scene.uid))
    url, data = page.form("Save", {"characters": [c.uid for c in characters], "limited": ["on"] * bool(characters)})
    assert table.gm.send(url, data | more).status == 200
    table.scene.refresh_from_db()


@pytest.fixture
def cellar(table):
    """Inés has been alone in the scene."""
    set_readers(table, table.ines)
    table.post(table.ana, text="The key is under the floorboard.", action="roll", dice="1d100")
    return table


def everywhere(table, visitor):
    places = (table.scene.get_absolute_url(), table.url("search") + "?q=key", table.url("book"), "/news/")
    return " ".join(visitor.open(place).html for place in places)


def opened_rolls(table, visitor):
    return [opening for opening in table.ledger(visitor)["openings"] if "terms" in opening]


@pytest.mark.parametrize("to_everyone", [False, True])
def test_someone_added_reads_only_from_then_on_unless_the_gm_says_otherwise(cellar, to_everyone):
    set_readers(cellar, *([] if to_everyone else [cellar.ines, cellar.marga]))
    cellar.post(cellar.ana, text="Come in.")

    assert "Come in." in everywhere(cellar, cellar.bea)
    assert "floorboard" not in everywhere(cellar, cellar.bea)
    assert opened_rolls(cellar, cellar.bea) == []
    own = cellar.ana.open(cellar.scene)
    assert "floorboard" in own.text()
    assert not own.soup.select(".post .tag.secret")


@pytest.mark.parametrize("to_everyone", [False, True])
def test_the_whole_past_includes_its_rolls_and_not_its_whispers(cellar, to_everyone):
    cellar.post(cellar.ana, text="I am the killer.", recipients=["gm"])
    set_readers(cellar, *([] if to_everyone else [cellar.ines, cellar.marga]), past="all")

    assert "1d100" in cellar.bea.open(cellar.scene).text(".post")
    assert "floorboard" in everywhere(cellar, cellar.bea)
    assert "killer" not in everywhere(cellar, cellar.bea)
    assert opened_rolls(cellar, cellar.bea) == opened_rolls(cellar, cellar.ana) != []


def test_each_newcomer_gets_what_was_chosen_for_them(cellar):
    carla = Visitor(UserFactory(username="carla"))
    pedro = cellar.character("Pedro", cellar.join(carla.user))
    set_readers(cellar, cellar.ines, cellar.marga, past="from_now")
    set_readers(cellar, cellar.ines, cellar.marga, pedro, past="all")

    assert "floorboard" in everywhere(cellar, carla)
    assert "floorboard" not in everywhere(cellar, cellar.bea)


def test_an_edit_of_an_earlier_post_shows_a_newcomer_neither_it_nor_its_history(cellar):
    post = Entry.objects.get(text__contains="floorboard")
    edit = cellar.url("edit_post", post.uid)
    cellar.ana.open(edit).press("Save", {"text": "The key is in the well."})
    set_readers(cellar, cellar.ines, cellar.marga)
    cellar.ana.open(edit).press("Save", {"text": "The key is in the old well."})

    assert "well" not in cellar.bea.open(cellar.scene).text(".post")
    assert cellar.bea.open(cellar.url("post_history", post.uid)).status == 404


def muster(table, scene):
    page = table.gm.open(table.url("new_fight", scene.uid))
    count = page.soup.select_one('[name^="count_"]')["name"]
    page.press("Start the fight", {count: "3"})
    return list(Character.objects.filter(engagement__fight__scene=scene, player=None))


def test_creatures_made_for_a_limited_scene_are_known_only_there(cellar):
    creature = muster(cellar, cellar.scene)[0]

    assert creature.name in cellar.ana.open(cellar.campaign).text()
    for place in (cellar.campaign, cellar.url("book")):
        assert creature.name not in cellar.bea.open(place).html
    assert cellar.bea.open(creature).status == 404


def test_creatures_elsewhere_are_not_numbered_on_from_secret_ones(cellar):
    secret = muster(cellar, cellar.scene)
    street = Scene.objects.create(campaign=cellar.campaign, title="Street")
    assert [c.name for c in muster(cellar, street)] == [c.name for c in secret]


def test_a_creature_becomes_known_where_it_speaks_or_when_the_gm_lists_it(cellar):
    speaks, listed, unknown = muster(cellar, cellar.scene)
    cellar.scene = Scene.objects.create(campaign=cellar.campaign, title="Street")

    cellar.post(cellar.gm, speaks, text="Grr.")
    cellar.gm.open(cellar.url("edit_character", listed.uid)).press("Save", {"known_to_all": "on"})
    cellar.gm.open(cellar.url("edit_character", unknown.uid)).press("Save")

    assert [cellar.bea.open(creature).status for creature in (speaks, listed, unknown)] == [200, 200, 404]


@pytest.mark.parametrize("text", ["I followed you.", "[whisper=Inés]I followed you.[/whisper]"])
def test_a_creatures_whisper_makes_it_known_only_to_its_readers(table, text):
    lair = Scene.objects.create(campaign=table.campaign, title="Lair", audience="")
    creature = table.character("Stalker", known_in=lair.uid)

    posted = table.post(table.gm, creature, text=text, recipients=[table.ines.uid] * ("[" not in text))
    assert [visitor.open(creature).status for visitor in (table.ana, table.bea)] == [200, 404]

    posted.follow("Edit").press("Save", {"text": "I followed you all.", "recipients": []})
    assert table.bea.open(creature).status == 200


@pytest.mark.parametrize("to_everyone", [False, True])
@pytest.mark.parametrize(("past", "status"), [("from_now", 404), ("all", 200)])
def test_a_newcomer_knows_the_pasts_creatures_only_with_the_past(cellar, to_everyone, past, status):
    gone, returns, _third = muster(cellar, cellar.scene)
    cellar.gm.open(cellar.url("desk", cellar.fight.uid)).press("Yes, end it now")
    set_readers(cellar, *([] if to_everyone else [cellar.ines, cellar.marga]), past=past)
    cellar.gm.open(returns).follow("Keep it in the cast").press("Save", {"is_extra": []})
    cellar.post(cellar.gm, returns, text="Grr.")

    assert (gone.name in cellar.bea.open(cellar.url("cast")).text()) == (past == "all")
    assert [visitor.open(gone).status for visitor in (cellar.ana, cellar.bea)] == [200, status]
    assert cellar.bea.open(returns).status == 200


@pytest.mark.parametrize("is_public", [False, True])
def test_someone_who_comes_back_has_what_they_could_read_and_not_what_they_missed(table, is_public):
    both = [] if is_public else [table.ines, table.marga]
    set_readers(table, *both)
    for visit in ("first", "second"):
        table.post(table.bea, text=f"My {visit} visit.")
        set_readers(table, table.ines)
        table.post(table.ana, text="Alone now.")
        set_readers(table, *both)

    assert table.bea.open(table.scene).text(".post .prose") == "My first visit. My second visit."
    assert table.ana.open(table.scene).text(".post .prose").count("Alone now.") == 2


def test_what_was_public_is_not_given_to_someone_who_came_after_the_scene_was_limited(table):
    table.post(table.bea, text="My opening.")
    set_readers(table, table.ines)
    carla = Visitor(UserFactory(username="carla"))
    set_readers(table, table.ines, table.character("Pedro", table.join(carla.user)))
    assert [("My opening." in each.open(table.scene).text()) for each in (table.ana, carla)] == [True, False]


@pytest.mark.parametrize("as_first_released", [False, True])
def test_the_whole_past_includes_open_rolls_with_no_story(cellar, as_first_released):
    assert not cellar.post(cellar.ana, action="roll", dice="3d8").soup.select(".post .tag.secret")
    if as_first_released:
        Entry.objects.filter(text="").update(audience=Action.objects.latest("pk").audience)
    cellar.post(cellar.ana, action="roll", dice="5d4", recipients=["gm"])
    set_readers(cellar, cellar.ines, cellar.marga, past="all")

    shown = cellar.bea.open(cellar.scene).text(".post .card")
    assert ("3d8" in shown, "5d4" in shown) == (True, False)


def test_a_reply_to_a_post_from_before_a_newcomer_is_for_all_unless_it_quotes(cellar):
    set_readers(cellar, cellar.ines, cellar.marga)
    page = cellar.ana.open(cellar.scene)
    assert page.follow("Quote").value("recipients") == ["gm"]
    page.follow("Reply").press("Post", {"text": "Come in, Marga."})
    assert "Come in" in cellar.bea.open(cellar.scene).text(".post")


def test_a_post_that_all_present_can_read_is_quoted_to_all(table):
    table.post(table.bea, text="My opening.")
    set_readers(table, table.ines)
    set_readers(table)
    assert table.ana.open(table.scene).follow("Quote").press("Post").status == 200
    assert table.bea.open(table.scene).text(".post").count("My opening.") == 2


def test_a_quotation_drafted_before_a_newcomer_came_is_refused_once(cellar):
    page = cellar.ana.open(cellar.scene).follow("Quote")
    set_readers(cellar, cellar.ines, cellar.marga)

    refused = page.press("Post")
    assert "Someone joined this scene" in refused.error_beside("text")
    assert page.press("Post", {"recipients": ["gm"]}).status == 200
    assert "floorboard" not in cellar.bea.open(cellar.scene).text()

    refused.press("Post")
    assert "floorboard" in cellar.bea.open(cellar.scene).text()


def test_a_correction_is_told_in_the_scene_where_its_character_is(cellar):
    street = Scene.objects.create(campaign=cellar.campaign, title="Street")
    cellar.bea.open(street).press("Post", {"text": "I wait."})
    cellar.post(cellar.gm, text="It bites you.")
    for character, reason, title in ((cellar.ines, "A vampire", "The Cellar"), (cellar.marga, "A cold", "Street")):
        form = cellar.gm.open(cellar.url("condition", character.uid))
        assert f"It is told in “{title}”." in form.text()
        form.press("Save", {"reason": reason})
    in_public = cellar.bea.open(street).text()
    assert ("A cold" in in_public, "A vampire" in in_public) == (True, False)
    assert "A vampire" in cellar.ana.open(cellar.scene).text()
