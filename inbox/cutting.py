"""Telling what someone wrote from the mail that they answered.

Nothing quoted may be published, and no story may be cut. Where one of the two cannot be assured, the text is in doubt.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from email.utils import parseaddr

from django.conf import settings
from django.utils.translation import gettext as _

from inbox import introductions, signatures
from inbox.html_text import without_marks
from notifications.reply_addresses import MARKER, words_in

_QUOTE_MARKS = re.compile(r"(?: {0,3}>)+ ?")
_MARKUP = re.compile(r"^/[a-z]+ \S|\[/[a-z]+\]")
"""Dice or a whisper as they are typed. A mail shows them worked out."""
_WORDS_OF_A_COPIED_LINE = 8


@dataclass(frozen=True)
class Cut:
    text: str
    """The story, or in doubt, all that its sender may have written."""
    doubt: str = ""
    """Why it must not be published unseen, as its sender is told."""


@dataclass(frozen=True)
class _Line:
    text: str
    """Without its quote marks."""
    is_quoted: bool

    @staticmethod
    def read(line: str) -> "_Line":
        marks = _QUOTE_MARKS.match(line)
        return _Line(line[marks.end() :], True) if marks else _Line(line, False)

    @property
    def plain(self) -> str:
        return " ".join(without_marks(self.text).split())


def cut(text: str, sent_words: Collection[str], site_name: str = "") -> Cut:
    """`sent_words` has the words of the mail that is answered, and `site_name` is its sender's."""
    return _Reply(text, frozenset(sent_words), site_name).cut()


class _Reply:
    def __init__(self, text: str, sent_words: frozenset[str], site_name: str) -> None:
        self._sent_words, self._site_name = sent_words, site_name
        above, marker, below = text.partition(MARKER)
        self._has_marker = bool(marker)
        self._above = [_Line.read(line) for line in above.split("\n")]
        is_quoted = self._above[-1].is_quoted
        rest_of_line, *others = below.split("\n")
        self._below = [_Line(rest_of_line, is_quoted), *map(_Line.read, others)]

    def cut(self) -> Cut:
        written, was_introduced = self._without_introduction(_without_blank_end(self._above))
        written, among_the_quoted = _without_signature(written), self._typed_below()
        if doubt := self._doubt(written, was_introduced, among_the_quoted):
            own = [
                line
                for line in self._without_earlier_reply(written)
                if not line.is_quoted or self._is_typed(line.plain)
            ]
            return Cut("\n\n".join(filter(None, (_joined(own), _joined(among_the_quoted)))), doubt)
        return Cut(_joined(written))

    def _without_introduction(self, lines: list[_Line]) -> tuple[list[_Line], bool]:
        plain = [line.plain for line in lines]
        if not (lines and self._has_marker):
            return lines, False
        start = introductions.start_of_introduction(plain, self._is_typed, self._site_name)
        return (lines, False) if start is None else (lines[:start], True)

    def _without_earlier_reply(self, lines: list[_Line]) -> list[_Line]:
        """Whoever answers their own reply quotes that too, and it has been posted already."""
        last_own = max((at for at, line in enumerate(lines) if line.plain and not line.is_quoted), default=-1)
        own, was_introduced = self._without_introduction(lines[: last_own + 1])
        return own if was_introduced else lines

    def _typed_below(self) -> list[_Line]:
        """The lines under the marker that were not in the mail. Outlook quotes with no marks, so words must tell."""
        has_marks = self._below[0].is_quoted
        lines = (line for line in _without_signature(self._below) if line.plain)
        return [line for line in lines if (has_marks and not line.is_quoted) or self._is_typed(line.plain)]

    def _is_typed(self, line: str) -> bool:
        """Whether a line has words that the mail lacked. One in a long line may be a mail program's slip."""
        words = words_in(line)
        new = sum(word not in self._sent_words for word in words)
        return new > 1 or (new == 1 and len(words) <= _WORDS_OF_A_COPIED_LINE) or _MARKUP.search(line) is not None

    def _is_copied(self, line: str) -> bool:
        words = words_in(line)
        return len(words) >= _WORDS_OF_A_COPIED_LINE and self._sent_words.issuperset(words)

    def _doubt(self, written: list[_Line], was_introduced: bool, among_the_quoted: list[_Line]) -> str:
        if among_the_quoted:
            return _("It has text below or among the lines that it quotes. Write only above them.")
        story = "\n".join(line.plain for line in written)
        # That of a language, or a program, that is not known here.
        may_end_in_introduction = self._has_marker and not was_introduced and story.endswith(":")
        may_have_lost_its_marks = not self._has_marker and any(self._is_copied(line.plain) for line in written)
        has_quotation = any(line.is_quoted for line in written) or _has_trace_of_our_mail(story, self._site_name)
        if has_quotation or may_end_in_introduction or may_have_lost_its_marks:
            return _("The site could not tell where your text ends and the quoted mail begins.")
        if signatures.may_have_signature(_as_they_read(written)):
            return _("The site could not tell whether its last lines are story or a signature.")
        return _("Some of its letters could not be read.") if "\ufffd" in story else ""


def _has_trace_of_our_mail(story: str, site_name: str) -> bool:
    sender, (name, _host) = parseaddr(settings.DEFAULT_FROM_EMAIL)[1], settings.REPLY_ADDRESS.split("@")
    links = (f"{settings.SITE_URL}/answer/", f"{settings.SITE_URL}/unsubscribe/")
    traces = (sender, "[Asalto]", f"[{site_name or 'Asalto'}]", "ASALTO RECEIPT", *links)
    has_reply_address = re.search(rf"{re.escape(name)}\+\w+@", story) is not None
    return (
        has_reply_address or any(trace in story for trace in traces) or introductions.has_introduction(story, site_name)
    )


def _as_they_read(lines: Sequence[_Line]) -> list[str]:
    """The lines with their spaces, which a signature's dashes are known by. A quoted one is no signature."""
    return [f"> {line.text}" if line.is_quoted and line.plain else without_marks(line.text) for line in lines]


def _without_signature(lines: list[_Line]) -> list[_Line]:
    return _without_blank_end(lines[: signatures.start_of_signature(_as_they_read(lines))])


def _without_blank_end(lines: list[_Line]) -> list[_Line]:
    return lines[: max((at + 1 for at, line in enumerate(lines) if line.plain), default=0)]


def _joined(lines: Sequence[_Line]) -> str:
    return "\n".join(line.text.rstrip() for line in lines).strip("\n")
