"""Rolls as other forums teach them: labels, several at once, targets, Fate dice and open-ended pools."""

import pytest

from rules_core.cards import ALL_SEEING
from rules_core.free_roll import meanings, roll_freely, tell
from rules_core.playtest.scripted_dice import ScriptedDice
from rules_core.roll_lists import parse_rolls


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("1d20+3 Percepción", [11], ["1d20+3 (Percepción) and gets 14"]),
        ("Oído: d20", [11], ["1d20 (Oído) and gets 11"]),
        ("d20 esquivar, con cuidado", [11], ["1d20 (esquivar, con cuidado) and gets 11"]),
        ("1d20, 1d4", [11, 2], ["1d20 and gets 11", "1d4 and gets 2"]),
        ("Golpe 1d20; Daño 1d4", [11, 2], ["1d20 (Golpe) and gets 11", "1d4 (Daño) and gets 2"]),
        ("3#1d20", [1, 2, 3], ["1d20 and gets 1", "1d20 and gets 2", "1d20 and gets 3"]),
        ("2#1d100<=45", [45, 46], ["1d100 ≤ 45 and gets 45, a success", "1d100 ≤ 45 and gets 46, a failure"]),
        ("1d20+5 > 15 Saltar", [10], ["1d20+5 > 15 (Saltar) and gets 15, a failure"]),
        ("3d6<=12", [6, 5, 1], ["3d6 ≤ 12 and gets 12, a success"]),
        ("5d10>=8", [8, 7, 10, 1, 9], ["5d10 ≥ 8 and gets 3 successes"]),
        ("2k2>=10", [4, 8], ["2k2 ≥ 10 and gets 12, a success"]),
        ("4dF+1", [1, 2, 3, 3], ["4dF+1 and gets 2"]),
        ("5d10o10k2", [10, 4, 1, 3, 8, 2], ["5k2 and gets 22"]),
        ("5d10ro1o10k2", [1, 3, 1, 4, 2, 1, 10, 5], ["5k2 with emphasis and gets 19"]),
        ("2d10k1o9", [9, 3, 7], ["2d10o9kh1 and gets 12"]),
    ],
)
def test_what_is_rolled_and_told(typed, faces, told):
    dice = ScriptedDice({"ana": {"free": faces}})
    sentences = [tell(roll_freely("ana", notation, dice), ALL_SEEING).sentence for notation in parse_rolls(typed)]
    assert (sentences, dice.left_over()) == ([f"ana rolls {each}." for each in told], {})


def test_a_pool_as_forums_teach_it_is_the_same_roll():
    assert parse_rolls("5d10o10k2") == parse_rolls("5k2") == parse_rolls("5D10!K2")


def test_fate_dice_show_their_marks():
    event = roll_freely("ana", parse_rolls("3df")[0], ScriptedDice({"ana": {"free": [1, 2, 3]}}))
    assert tell(event, ALL_SEEING).workings[0].shown_dice == ["−", "0", "+"]


def test_the_meaning_says_whether_dice_are_counted_or_added():
    assert meanings(parse_rolls("2#2d6>=5, 2d6>=7")) == (
        "Roll 2 dice of 6 sides. Count the dice that are ≥ 5. Do this 2 times. · "
        "Roll 2 dice of 6 sides. The total must be ≥ 7."
    )


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("4dF", "Roll 4 Fate dice."),
        ("5k2e", "Each 1 is rolled again, once."),
        ("2d10o9", "Each 9 or more is rolled again and added to its die."),
    ],
)
def test_the_meaning_tells_what_is_special_about_the_dice(typed, said):
    assert said in meanings(parse_rolls(typed))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "is not dice") for typed in ("1d20 Oído +3", "1d20+Fuerza", "4d6 kh3", "1d20 y 1d4", "Daño 2 d6")),
        *((typed, "is not dice") for typed in ("1d20+1,5", "1d6x2", "1d20=5", "1d20<=", "5d10ro2")),
        ("21#1d6", "more than 20 rolls"),
        ("0#1d6", "at least one die"),
        ("5d10o1", "upper half"),
        ("4dF!", "never rolled again"),
    ],
)
def test_nothing_is_silently_left_out(typed, cause):
    assert cause in parse_rolls(typed).message
