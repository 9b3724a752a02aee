"""What the parser's rules share: its limits, the state of one reading, and ways to make tokens."""

from dataclasses import dataclass, field
from typing import Any, Literal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.writing.names import Names

MAX_NESTING = 12
UPLOAD = r"/c/[\w-]+/i/([0-9a-f]{32})/"

# The first rules leave these in the text, where typed text has none. No other rule may swallow one.
WHISPER = "\0"
"""The place of a whisper's opening or closing tag."""
CODE = "\x01"
"""The place of a block of code."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LINES = ("p", *HEADINGS)
"""The elements that hold text. All others are marks within them, or boxes around them."""
MARKS = ("strong", "em", "u", "s", "sub", "sup", "a", "code", "span")


@dataclass
class Reading:
    """The state of one parse. Rules find it in markdown-it's `env`."""

    names: Names
    is_post: bool
    """Whether whispers and dice count. In a description they are text."""
    whispers: list[str] = field(default_factory=list)
    """The names that each whisper was typed with."""
    code: list[str] = field(default_factory=list)
    quote_depth: int = 0


def reading_of(state: Any) -> Reading:
    reading: Reading = state.env["reading"]
    return reading


def too_deep() -> ValidationError:
    return ValidationError(_("Quotes and tags can be nested at most %(most)d deep.") % {"most": MAX_NESTING})


def element(tag: str, kind: str = "", nesting: Literal[-1, 0, 1] = 1, **attrs: str) -> Token:
    """The token of an HTML tag. `kind` is its class."""
    return Token("element", tag, nesting, attrs={"class": kind, **attrs} if kind else dict(attrs))


def text_token(content: str) -> Token:
    return Token("text", "", 0, content=content)


def emit(state: StateInline, token: Token) -> Token:
    """Adds a token without opening a level, so that Markdown's marks still pair up across it."""
    state.push("text", "", 0)
    state.tokens[-1] = token
    return token


def emit_within(state: StateInline, wrapper: Token, content: str) -> None:
    """Adds plain text inside one element."""
    emit(state, wrapper)
    emit(state, text_token(content))
    emit(state, element(wrapper.tag, nesting=-1))
