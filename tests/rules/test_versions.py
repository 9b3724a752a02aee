"""Stored dataclasses can change their shape, and readers of forms keep the fields that they do not know."""

import random
from dataclasses import dataclass, field, fields, is_dataclass, make_dataclass, replace
from typing import get_args, get_origin

import pytest

from rules_core import registry
from rules_core.codec import Malformed, dump, load, load_exactly
from rules_core.dice import Roll
from rules_core.events import CORE_EVENTS, Modified
from rules_core.fight import Fight, Fighter
from rules_core.free_roll import FreelyRolled
from rules_core.storage import dump_event, load_event, load_fight
from rules_core.versions import Versioned
from rules_kult.wounds import suffer
from tests.random_play import random_sheet
from tests.rules.duel import DUEL
from web.rules_form import RulesForm

every_system = pytest.mark.parametrize("system", registry.systems().values(), ids=registry.systems())


def rename_damage(data):
    data["harm"] = data.pop("damage")
    return data


@dataclass(frozen=True)
class Sword(Versioned):
    """Version 2 renamed a field, version 3 added one, and version 4 doubled the scale."""

    version = 4
    upgrades = {1: rename_damage, 3: lambda data: data | {"harm": 2 * data["harm"]}}
    harm: int
    is_cursed: bool = False


@dataclass(frozen=True)
class Armoury:
    drawn: Sword | None = None
    rack: tuple[Sword, ...] = ()
    by_owner: dict[str, Sword] = field(default_factory=dict)
    pair: tuple[int, Sword] | None = None


@pytest.mark.parametrize(
    ("stored", "harm"),
    [({"damage": 3}, 6), ({"v": 2, "harm": 3}, 6), ({"v": 3, "harm": 3}, 6), ({"v": 4, "harm": 3}, 3)],
)
@pytest.mark.parametrize("read", [load, load_exactly])
def test_each_version_takes_the_steps_after_it(stored, harm, read):
    untouched = dict(stored)
    assert (read(Sword, stored), stored) == (Sword(harm), untouched)


def test_a_version_is_read_and_written_wherever_its_class_is_held():
    old = {"damage": 1}
    # An owner may be called like the key of a version.
    armoury = load(Armoury, {"drawn": old, "rack": [old], "by_owner": {"v": old}, "pair": [7, old]})
    assert armoury == Armoury(Sword(2), (Sword(2),), {"v": Sword(2)}, (7, Sword(2)))
    new = {"harm": 2, "v": 4}
    assert dump(armoury) == {"drawn": new, "rack": [new], "by_owner": {"v": new}, "pair": [7, new]}
    assert load(Armoury, dump(armoury)) == armoury


@pytest.mark.parametrize(
    ("version", "says"), [(5, "from a later Asalto"), (0, "version number"), ("2", "version number")]
)
def test_an_unknown_version_is_refused(version, says):
    with pytest.raises(Malformed, match=says):
        load(Armoury, {"drawn": {"v": version, "harm": 1}})


def test_an_event_is_upgraded_in_the_log_and_inside_a_state(monkeypatch):
    event = Modified("a", "words", amount=2)
    logged, state = dump_event(event), dump(Fight(DUEL.types.board(), modifiers=(event,)))
    today = Modified.version
    monkeypatch.setattr(Modified, "version", today + 1)
    monkeypatch.setattr(Modified, "upgrades", {today: lambda data: data | {"amount": 5 * data["amount"]}})
    upgraded = replace(event, amount=10)
    assert (load_event(DUEL, logged), load_fight(DUEL, state).modifiers) == (upgraded, (upgraded,))
    assert load_event(DUEL, dump_event(upgraded)) == upgraded


def dataclasses_in(kind):
    """Every dataclass that a type can hold, at any depth."""
    cls = get_origin(kind) or kind
    own = {cls} if is_dataclass(cls) else set()
    inner = [*get_args(kind), *(each.type for each in (fields(cls) if own else ()))]
    return own.union(*map(dataclasses_in, inner))


@every_system
def test_all_that_a_system_stores_has_a_version_down_to_its_parts(system):
    types = system.types
    events = (*CORE_EVENTS, FreelyRolled, *types.events)
    stored = (Fight, types.sheet, types.orders, types.house_rules, types.board, types.plan, types.check, *events)
    parts = set().union(*map(dataclasses_in, stored))
    assert {Fighter, Roll} < parts
    assert [cls for cls in parts if not issubclass(cls, Versioned)] == []


def grown(value):
    """The same value as a later version might hold it: every dataclass in it has one more field, which is set."""
    if isinstance(value, tuple):
        return tuple(map(grown, value))
    if not is_dataclass(value):
        return value
    later = make_dataclass("Later", [("added", str, "")], bases=(type(value),), frozen=True)
    return later(**{each.name: grown(getattr(value, each.name)) for each in fields(value)}, added="kept")


def lost_in(value):
    if isinstance(value, tuple):
        return [name for item in value for name in lost_in(item)]
    if not is_dataclass(value):
        return []
    own = [] if getattr(value, "added", "") == "kept" else [type(value).__name__]
    return own + [name for each in fields(value) for name in lost_in(getattr(value, each.name))]


def resent(form, reader, **changes):
    bound = RulesForm(form, RulesForm(form).as_submitted() | changes)
    read = bound.read(reader)
    assert read is not None, bound.errors
    return read


@every_system
def test_no_form_resets_a_field_that_it_does_not_show(system):
    rules = grown(system.types.house_rules())
    sheet = grown(next(made.sheet for made in system.ready_made().values()))
    orders = grown(system.orders.new_orders(npc=False))
    sheets, conditions = system.sheets, system.conditions
    edited = (
        resent(
            sheets.sheet_form(sheet, rules, False),
            lambda values: sheets.read_sheet(sheet, values, rules),
            **{"weapons-0-name": "renamed"},
        ),
        resent(conditions.condition_form(sheet), lambda values: conditions.read_condition(sheet, values)),
        resent(system.orders.orders_form(orders), lambda values: system.orders.edit_orders(orders, values)),
        resent(
            system.house_rules.house_rules_form(rules),
            lambda values: system.house_rules.edit_house_rules(rules, values),
        ),
    )
    assert edited[0].stats.weapons[0].name == "renamed"
    assert lost_in(edited) == []


def test_a_wound_keeps_what_else_is_known_of_the_wounds():
    sheet = load(registry.get("kult").types.sheet, random_sheet("kult", random.Random(0)))
    assert lost_in(suffer(grown(sheet.condition.wounds), "light", 10)) == []
