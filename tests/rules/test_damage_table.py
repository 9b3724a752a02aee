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
