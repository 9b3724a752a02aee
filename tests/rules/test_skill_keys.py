"""Skills that were stored under their names get their keys, wherever they are held."""

from importlib import import_module

import pytest
from django.conf import settings
from django.utils import translation

from rules_core import registry
from rules_core.codec import Malformed, dump, load
from rules_core.playtest.run import run_playtest
from rules_core.recording import rebuild
from rules_core.storage import load_event, load_fight
from rules_kult import sheet as kult
from rules_kult.grab import grab_skill
from rules_l5r import sheet as l5r
from rules_l5r.attack import attack_pool
from rules_l5r.plan import Plan
from rules_l5r.weapons import ARMOURY, Weapon

L5R = registry.systems()["l5r"]
RIFLE = {"name": "hunting rifle", "skill": "Firearms", "damage": "3k3", "kind": "firearm"}
WITH_A_TWIN = {
    "reflexes": 3,
    "skills": {"Armas de fuego": 3, "Firearms": 0, "Investigación": 2},
    "emphases": {"Armas de fuego": ["rifle de caza"]},
    "weapons": [RIFLE],
}


def test_a_twin_skill_merges_into_the_sheets_own():
    stats = load(l5r.Stats, WITH_A_TWIN)
    assert stats.skills == {"firearms": 3, "Investigación": 2}
    assert (stats.weapons[0].skill, stats.emphases) == ("firearms", {"firearms": ("rifle de caza",)})
    assert load(l5r.Stats, dump(stats)) == stats


@pytest.mark.parametrize("skill", ["Armas pesadas", "Hacha"])
def test_the_empty_skill_that_came_with_an_axe_goes(skill):
    stored = {"skills": {"Hacha": 15, "Armas pesadas": 0}, "weapons": [{"name": "axe", "skill": skill, "fed": 7}]}
    stats = load(kult.Stats, stored)
    assert (stats.skills, stats.weapons[0].skill) == ({"Hacha": 15}, "Hacha")


def test_a_skill_with_ranks_or_another_use_stays():
    axe, maul = ({"name": name, "skill": "Armas pesadas", "fed": 7} for name in ("hacha", "mazo"))
    trained = load(kult.Stats, {"skills": {"Hacha": 15, "Armas pesadas": 4}, "weapons": [axe]})
    assert trained.skill(trained.weapons[0].skill) == 4
    shared = load(kult.Stats, {"skills": {"Hacha": 15, "Armas pesadas": 0}, "weapons": [axe, maul]})
    assert [shared.skill(weapon.skill) for weapon in shared.weapons] == [15, 0]
    assert len(shared.skills) == 2


def test_a_stored_log_and_its_state_are_upgraded_alike():
    log = [
        {"kind": "joined", "v": 1, "data": {"fighter": "ana", "side": "a"}},
        {
            "kind": "entered",
            "v": 1,
            "data": {"fighter": "ana", "stats": WITH_A_TWIN, "condition": {}, "hands": ["hunting rifle"]},
        },
        {"kind": "void_spent", "v": 1, "data": {"fighter": "ana", "use": "skill", "skill": "Firearms"}},
    ]
    ana = {"stats": WITH_A_TWIN, "condition": {"void_spent": 1}, "hands": ["hunting rifle"]}
    ana["now"] = {"void": "skill", "lent_skill": "Firearms"}
    state = load_fight(L5R, {"fighters": [{"id": "ana", "side": "a"}], "board": {"fighters": {"ana": ana}}})
    assert rebuild(L5R, (load_event(L5R, event) for event in log)) == state
    assert state.board.fighters["ana"].now.lent_skill == state.board.fighters["ana"].main_weapon.skill
    pool = attack_pool(state, "ana", "ana", Plan(do="attack"))
    assert (pool.dice, pool.emphasis) == ((6, 3, 0), True)


def test_a_playtest_may_name_a_skill_in_either_language():
    script = """
        system = "kult"
        fighters.Bea = { side = "b", initiative = 1 }
        dice.Ana = { attack = [9], damage = [9] }
        rounds = [{ Ana = [{ do = "attack", target = "Bea" }] }]
        expect.Bea.light = 1

        [fighters.Ana]
        side = "a"
        initiative = 2
        skills = { Cuchillos = 14 }
        weapons = [{ name = "knife", skill = "Knives", fed = 5 }]
    """
    assert run_playtest(script.encode(), registry.systems()).failures == []


def test_a_sheet_made_in_code_may_still_use_names():
    rifle = next(weapon for weapon in ARMOURY if weapon.name == "hunting rifle")
    stats = l5r.Stats(skills={"Firearms": 3}, weapons=(rifle, Weapon("revolver", "Firearms", "2k2")))
    assert [stats.skill(weapon.skill) for weapon in stats.weapons] == [3, 3]
    assert load(l5r.Stats, {"skills": {"Firearms": 3}}).skill("Firearms") == 3


@pytest.mark.parametrize(
    "stored",
    [
        {"skills": ["Firearms"]},
        {"skills": {"Firearms": "3", "Armas de fuego": 2}},
        {"skills": {}, "weapons": [{"name": 3, "skill": None}, "axe"]},
        {"emphases": {"Firearms": "rifle"}},
    ],
)
def test_a_sheet_of_the_wrong_shape_is_still_refused(stored):
    with pytest.raises(Malformed):
        load(l5r.Stats, stored)


@pytest.mark.parametrize(
    ("sport", "fits"),
    [("Wrestling", True), ("Lucha libre", True), ("Deporte (Lucha)", True), ("Lucha con cuchillo", False)],
)
def test_a_fitting_sport_helps_a_grab_in_either_language(sport, fits):
    assert grab_skill(kult.Stats(skills={"unarmed": 8, sport: 15})) == (15 if fits else 8)


@pytest.mark.parametrize("key", registry.systems())
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_vocabulary_knows_every_name_that_the_catalogue_gives(key, language):
    known = import_module(f"rules_{key}.vocabulary")
    with translation.override(language):
        for vocabulary in (known.SKILLS, known.STOCK):
            assert [vocabulary.key(vocabulary.label(name)) for name in vocabulary.names] == list(vocabulary.names)
