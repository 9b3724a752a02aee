"""What the tests of growth do again and again."""

from dataclasses import replace

from campaigns import counters
from campaigns.models import Character
from combat.sheets import change_character
from rules_core.codec import dump, load
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Feature
from tests.stored import everything_stored

AIM = Feature("Dead aim", bonuses=(Bonus("attack", Amount(rolled=1), chosen=True),), limit="fight")
ROPE = Feature("Rope", "item", quantity=3)


def fresh(character):
    return Character.objects.get(pk=character.pk)


def give_features(table, character, *features):
    with table.locked():
        character = fresh(character)
        change_character(character, replace(character.sheet, features=features))


def set_state(table, character, **condition):
    """Changes the part of a sheet that play changes, as stored data."""
    with table.locked():
        character = fresh(character)
        stored = dump(character.sheet)
        for name, value in condition.items():
            before = stored["condition"][name]
            stored["condition"][name] = before | value if isinstance(before, dict) else value
        change_character(character, load(type(character.sheet), stored))


def names(character):
    return [feature.name for feature in fresh(character).sheet.features]


def quantities(character):
    return {each.name: each.quantity for each in fresh(character).sheet.features if each.kind == "item"}


def counter(character, key="experience"):
    character = fresh(character)
    return counters.value_of(character, counters.find_counter(character.campaign, key)) / 100


def award(table, amount, *characters, **more):
    """Awards experience to these characters, or to the party."""
    chosen = {"characters": [character.uid for character in characters]} if characters else {}
    given = {"amount": str(amount), "reason": "The cellar"} | chosen | more
    return table.gm.open(table.url("award")).press("Award it", given)


def option(page, name, start):
    """The value of the one option whose label starts so."""
    [value] = [value for value, label in page.choices(name).items() if label.strip().startswith(start)]
    return value


def buy(table, visitor, character, start, button="Buy it", **more):
    page = visitor.open(table.url("advance", character.uid))
    return page.press(button, {"what": option(page, "what", start)} | more)


def refused(page, button, changes, field):
    """The message beside a field when a form is sent, which must change nothing."""
    before = everything_stored()
    answer = page.press(button, changes)
    assert answer.status == 400
    assert everything_stored() == before
    return answer.error_beside(field)
