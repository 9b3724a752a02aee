"""Typed text as it is stored, whether it came through a form or not."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, ProhibitNullCharactersValidator

from rules_core.text import normalized

_INVISIBLE = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff\u00ad]")


def without_invisibles(text: str) -> str:
    return _INVISIBLE.sub("", text)


def clean_prose(typed: str) -> str:
    """Several lines. A line break counts once, as it does in the browser."""
    text = normalized("NFC", typed).replace("\u00a0", " ")
    # Half of a surrogate pair, as JSON can carry, cannot be stored. A browser sends it as this mark.
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    # Word's bullets are private characters of its Symbol and Wingdings fonts.
    text = re.sub("[\uf0a7\uf0b7]", "•", text)
    text = re.sub("\r\n?|[\x0b\u2028\u2029]", "\n", text)
    text = without_invisibles(text).rstrip()
    # Space before the first word is a slip, unless it is the first step of a poem.
    verse = re.match(r"(?>(?:[ \t]*\n)*)( {2,}\S.*\n[ \t]*\S)", text)
    return text[verse.start(1) :] if verse else text.lstrip()


def clean_line(typed: str) -> str:
    return " ".join(clean_prose(typed).split())


def fault_in(text: str, max_length: int) -> str:
    """Why a text cannot be stored, in the words that a form would use. Empty if it can."""
    try:
        MaxLengthValidator(max_length)(text)
        ProhibitNullCharactersValidator()(text)
    except ValidationError as error:
        return error.messages[0]
    return ""
