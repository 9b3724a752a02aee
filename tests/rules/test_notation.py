import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_core.forms import Refusal
from rules_core.free_roll import meaning, roll_freely
from rules_core.notation import MAX_DICE, parse
from rules_core.playtest.scripted_dice import ScriptedDice

KEEP_THREE = "Roll 5 dice of 10 sides. Each 10 is rolled again and added to its die. Keep the highest 3."


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("5k3", KEEP_THREE),
        ("5g3", KEEP_THREE),
        ("5G3 + 2", f"{KEEP_THREE} Apply +2 to the total."),
        ("1D20", "Roll 1 die of 20 sides."),
        ("\u00a0ｄ２０\u200b", "Roll 1 die of 20 sides."),
        ("d20 − 1", "Roll 1 die of 20 sides. Apply −1 to the total."),
        ("4d6kh3", "Roll 4 dice of 6 sides. Keep the highest 3."),
        ("2d20kl1", "Roll 2 dice of 20 sides. Keep the lowest 1."),
        ("d%-1d4", "Roll 1 die of 100 sides. Roll 1 die of 4 sides. Subtract them."),
    ],
)
def test_what_is_typed_is_explained(typed, means):
    assert meaning(parse(typed)) == means


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d1!", "from 2 to 1000 sides"),
        ("999999d10", "at most 100 dice"),
        ("0d6", "at least one die"),
        ("", "at least one die"),
        ("7", "at least one die"),
        ("1d20 5", "“5” is not dice"),
        ("1d20+", "“+” is not dice"),
        ("1d6+99999", "at most 10000"),
        ("+".join(["d4"] * 11), "at most 10 groups"),
        ("9" * 5000, "at most 100 characters"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(typed, cause):
    assert cause in parse(typed).message


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [("5g3", [5, 10, 4, 1, 10, 5, 8], 37), ("4d6kh3+1", [1, 6, 3, 3], 13), ("2d20kl1-1d4", [17, 4, 3], 1)],
)
def test_totals(typed, faces, total):
    dice = ScriptedDice({"ana": {"free": faces}})
    assert (roll_freely("ana", parse(typed), dice).total, dice.left_over()) == (total, {})


@given(st.text("0123456789dDkKgGhl!%+-− \0x", max_size=30) | st.text())
def test_any_text_is_a_small_roll_or_a_refusal(typed):
    parsed = parse(typed)
    assert parsed.message if isinstance(parsed, Refusal) else 0 < sum(g.count for g in parsed.groups) <= MAX_DICE
