import sys
import unicodedata
from unicodedata import normalize

import pytest

from rules_core.text import normalized


@pytest.mark.parametrize("form", ["NFC", "NFKC", "NFKD"])
def test_real_text_is_normalised_as_unicode_says(form):
    text = "—¿Ine\u0301s? Vie\u0302\u0323t ｶﾞ \u1112\u1161\u11ab ½ " * 40 + "—" * 95 + "n\u0303"
    assert normalized(form, text) == normalize(form, text)


def test_a_pile_of_any_mark_is_kept_whole_but_sorted_only_in_short_runs():
    everything = map(chr, range(sys.maxunicode + 1))
    marks = [mark for mark in everything if unicodedata.combining(normalize("NFKD", mark)[0])]
    assert len(marks) > 900
    overlay = "\u0334"  # It sorts before every other mark.
    for mark in marks:
        head = normalize("NFKD", mark * 30)
        assert normalized("NFKD", mark * 30 + overlay) == head + overlay
