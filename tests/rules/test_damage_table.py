import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_core.forms import Refusal
from rules_kult.damage_table import read_table, write_table
from rules_kult.house_rules import DamageRow

TABLE = (DamageRow(1, 11, 18, 21), DamageRow(4, 6, 14, 20))
TYPED = "1-3; 1-10; 11-17; 18-20; -\n4+; 1-5; 6-13; 14-19; 20"


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.replace("; ", "\t").replace("\n", "\r\n"),
        TYPED.replace("; ", ",").replace("-", "–"),
        TYPED.replace(";", ""),
        "Tabla de daño, 1993\n\nFED;Rasguño;Leve;Grave;Mortal\n;;;;\n" + TYPED + "\n\n",
        '"4+";"1 - 5";"6 a 13";"14-19";"20"\n"1-3";"1-10";"11-17";"18+";""',
        "\n".join("; ".join(row) for row in write_table(TABLE)),
    ],
)
def test_a_table_is_read_however_it_was_saved(text):
    assert read_table(text) == TABLE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("6-13", "8-13", "Row 2: there is a gap at d20 6–7."),
        ("6-13", "5-13", "Row 2: there is an overlap at d20 5."),
        ("18-20", "18-19", "Row 1: there is a gap at d20 20."),
        ("4+", "6+", "Row 2: there is a gap at FED 4–5."),
        ("4+", "3+", "Row 2: there is an overlap at FED 3."),
        ("1-5", "01-may", "Row 2: “01-may” is not a range of a d20."),
        (TYPED, "hello", "No row has"),
    ],
)
def test_a_fault_is_named_by_row(old, new, cause):
    assert cause in read_table(TYPED.replace(old, new)).message


@given(st.text("0123456789-–+;,\t\n x\0", max_size=80))
def test_any_paste_is_a_table_or_a_refusal(text):
    table = read_table(text)
    assert table.message if isinstance(table, Refusal) else all(row.light <= row.serious <= row.fatal for row in table)


@pytest.mark.parametrize("separator", ["; ", " ", ", ", "\t", " | "])
@pytest.mark.parametrize("end", [";", " ;;", ",", "|", "\t"])
def test_a_mark_at_the_end_of_the_last_row_does_not_drop_it(separator, end):
    assert read_table(TYPED.replace("; ", separator) + end) == TABLE


@pytest.mark.parametrize(
    "last", ["4+ 1-5 6-13; 14-19 20", "04-dic;01-may;jun-13;14-19x;20x", "FED 4+: 1-5/6-13/14-19/20", "4 o más"]
)
def test_a_last_row_that_cannot_be_read_is_refused_by_its_number(last):
    assert read_table(f"{TYPED.splitlines()[0]}\n{last}").message.startswith("Row 2: ")


def test_an_unreadable_first_row_is_refused_when_the_table_runs_downwards():
    assert read_table("4+ 1-5 6-13; 14-19 20\n1-3; 1-10; 11-17; 18-20; -").message.startswith("Row 1: ")
