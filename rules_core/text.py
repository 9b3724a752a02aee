"""Typed text, made comparable."""

import re
import unicodedata
from itertools import pairwise
from typing import Literal

# Every combining mark is here, with the two Japanese letters that decompose into one.
_PILE = re.compile(r"(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){30}")


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """The text in a Unicode normal form.

    Python sorts a letter's marks in quadratic time, so a pile that no language has is done 30 at a time.
    """
    cuts = [0, *(pile.end() for pile in _PILE.finditer(text)), len(text)]
    return "".join(unicodedata.normalize(form, text[start:end]) for start, end in pairwise(cuts))  # noqa: TID251


def with_hyphens(text: str) -> str:
    """The text with plain hyphens. Phones and word processors turn a typed one into a dash or a minus sign."""
    return re.sub("[‐‑‒–—−]", "-", text)
