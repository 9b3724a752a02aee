"""A message's text as its writer saw it, with each quoted line under a `>`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import MIMEPart

from django.utils.translation import gettext as _

from inbox.html_text import as_text
from web.sizes import MEGABYTE
from web.text import without_invisibles

MAX_MEGABYTES = 30
MAX_BYTES = MAX_MEGABYTES * MEGABYTE
_MAX_TEXT_LENGTH = 600_000
"""Room for the longest post and the longest mail, with the markup that mail programs add to both."""
_MAX_TAGS = 25_000
"""The time that HTML takes to parse is quadratic in its nesting."""
_SMALLEST_PHOTO = 30_000
"""A smaller picture among the text is taken for a signature's logo."""
_REACTION = "text/vnd.google.email-reaction+json"


class Unreadable(Exception):
    """A message with no text to be had. Its argument tells the sender why."""


@dataclass(frozen=True)
class Body:
    text: str
    has_files: bool
    is_reaction: bool
    """Whether it is one of Gmail's emoji reactions, whose text Gmail wrote."""


def read(raw: bytes) -> Body:
    if len(raw) > MAX_BYTES:
        raise Unreadable(_("It is over %(most)d MB. Send it again without attachments.") % {"most": MAX_MEGABYTES})
    try:
        message = message_from_bytes(raw, policy=policy.default)
        parts = list(_shown_parts(message))
        contents = [(part, part.get_content()) for part in parts if _is_text(part)]
        is_reaction = any(part.get_content_type() == _REACTION for part in message.walk())
        has_files = any(map(_is_file, parts))
    except (LookupError, ValueError, RecursionError) as error:
        raise Unreadable(_("It is damaged, or in a character set that the site does not know.")) from error
    whole = "".join(content for _part, content in contents)
    if len(whole) > _MAX_TEXT_LENGTH or whole.count("<") > _MAX_TAGS:
        raise Unreadable(_("It is far longer than a post can be."))
    text = "\n".join(_text_of(part, content) for part, content in contents)
    return Body(without_invisibles(text).replace("\0", "").replace("\u00a0", " "), has_files, is_reaction)


def _shown_parts(part: MIMEPart) -> Iterator[MIMEPart]:
    """The parts that a mail program would show. An iPhone cuts the text in two around each photo."""
    children: list[MIMEPart] = list(part.iter_parts())
    if part.get_content_maintype() != "multipart":
        yield part
    elif part.get_content_subtype() == "alternative":
        # The richest comes last. Its paragraphs are whole, while Gmail breaks those of the plain part into lines.
        readable = [child for child in children if _is_text(child) or child.is_multipart()]
        yield from (each for child in readable[-1:] for each in _shown_parts(child))
    else:
        yield from (each for child in children for each in _shown_parts(child))


def _is_text(part: MIMEPart) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment()


def _is_file(part: MIMEPart) -> bool:
    if _is_text(part) or part.get_content_subtype().endswith("-signature"):
        return False
    return part.is_attachment() or len(str(part.get_payload())) > _SMALLEST_PHOTO


def _text_of(part: MIMEPart, content: str) -> str:
    content = re.sub("\r\n?", "\n", content)
    if part.get_content_subtype() == "html":
        return as_text(content)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(content, drops_space=str(part.get_param("delsp")).lower() == "yes")
    return content


def _unflowed(text: str, *, drops_space: bool) -> str:
    """Joins the lines that Thunderbird and others break softly, with a space at the end (RFC 3676)."""
    lines: list[tuple[int, list[str]]] = []
    flows_on = False
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if not (flows_on and lines[-1][0] == depth) or words in ("-- ", ""):
            lines.append((depth, []))
        flows_on = words.endswith(" ") and words != "-- "
        lines[-1][1].append(words[:-1] if flows_on and drops_space else words)
    return "\n".join("> " * depth + "".join(pieces) for depth, pieces in lines)
