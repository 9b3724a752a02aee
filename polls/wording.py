"""What a poll may say, and the boxes in which it is typed."""

import re
from collections.abc import Sequence
from functools import cache

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from campaigns.writing import whispers
from rules_core.forms import Field, Form, Option, Refusal, Section, folded
from web.text import clean_line, fault_in

POLL = "poll"
"""The action, and the prefix of its boxes."""
MAX_QUESTION_LENGTH = 200
MAX_OPTIONS = 10
MAX_OPTION_LENGTH = 100
MAX_DAYS = 14

_DAYS_OFFERED = (1, 2, 3, 7, MAX_DAYS)
_BULLET = re.compile(r"^(?:[-*•–—]|\d{1,2}[.)]-?|[a-jA-J]\))\s+")


def poll_form() -> Form:
    return _form_in(get_language())


@cache
def _form_in(language: str) -> Form:
    """Made once for each language, as every thread's page has it."""
    days = tuple(
        Option(str(count), ngettext("%(count)d day", "%(count)d days", count) % {"count": count})
        for count in _DAYS_OFFERED
    )
    boxes = (
        Field("question", _("Question"), "line", high=MAX_QUESTION_LENGTH),
        Field("options", _("Options, one on each line"), "text", high=4000),
        Field("days", _("Time to vote"), "choice", "2", options=days),
    )
    return (Section("", boxes),)


def options_in(typed: str) -> list[str]:
    """The options in a box, without the bullets or numbers that people list them with."""
    return [_BULLET.sub("", line) for line in map(clean_line, typed.splitlines()) if line.strip("-*•–— ")]


def refusal_of(question: str, options: Sequence[str], hours: int) -> Refusal | None:
    if not question:
        return Refusal("question", _("Write the question that you put to the table."))
    if fault := _fault_in(question, MAX_QUESTION_LENGTH):
        return Refusal("question", fault)
    if not 2 <= len(options) <= MAX_OPTIONS or not all(options):
        return Refusal("options", _("Write from 2 to %(most)d options, each on its own line.") % {"most": MAX_OPTIONS})
    for option in options:
        if fault := _fault_in(option, MAX_OPTION_LENGTH):
            return Refusal("options", f"{option[:30]}: {fault}")
    if len(set(map(folded, options))) < len(options):
        return Refusal("options", _("Two of the options are the same."))
    if not 1 <= hours <= 24 * MAX_DAYS:
        return Refusal("days", _("A vote lasts from an hour to %(most)d days.") % {"most": MAX_DAYS})
    return None


def _fault_in(text: str, max_length: int) -> str:
    if fault := fault_in(text, max_length):
        return fault
    return _("A vote cannot hold a whisper. To limit it, choose “Only for…”.") if whispers.looks_private(text) else ""
