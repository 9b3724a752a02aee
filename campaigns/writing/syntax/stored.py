"""Tokens as they are stored, which is as HTML, and read back.

Mail, search and quotations start from the stored tokens and never parse the typed text again. So they follow what
readers see, in a post from any earlier version too.
"""

from collections.abc import Sequence
from html.parser import HTMLParser

import nh3
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from campaigns.writing.syntax.tokens import LINES, MARKS, element, text_token

_EMPTY = ("br", "hr", "img")
_BOXES = ("pre", "blockquote", "cite", "details", "summary", "div", "ul", "ol", "li", "table", "tr", "td", "th")
_ALIGNED = {"center", "right"}
_MAX_DEPTH = 64
"""More than the parser makes. An archive from another site may hold anything."""

_cleaner = nh3.Cleaner(
    tags={*_EMPTY, *_BOXES, *LINES, *MARKS},
    attributes={"a": {"href", "title"}, "img": {"src", "alt"}, "ol": {"type", "start"}, "span": {"data-place"}},
    allowed_classes={
        "details": {"spoiler"},
        "div": {"notes", *_ALIGNED},
        "span": {"mention", "roll", "removed"},
        "td": _ALIGNED,
        "th": _ALIGNED,
    },
    # A wide table scrolls by itself, and a keyboard must be able to reach it.
    set_tag_attribute_values={"table": {"tabindex": "0"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener ugc",
)


def clean(html: str) -> str:
    return _cleaner.clean(html) if html else ""


def as_html(tokens: Sequence[Token]) -> str:
    """Safe HTML: nh3 has the last word."""
    written = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "text":
            written.append(escapeHtml(token.content))
        elif token.nesting < 0:
            written.append(f"</{token.tag}>")
        else:
            # So that words stay apart for whatever reads this without its tags.
            follows_its_like = before and before.nesting < 0 and before.tag == token.tag and token.tag not in MARKS
            written.append("\n" * bool(follows_its_like) + f"<{token.tag}{RendererHTML.renderAttrs(token)}>")
            written.append("\n" * (token.tag == "br"))
    return clean("".join(written))


def tokens_in(html: str) -> list[Token]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [*reader.tokens, *(element(tag, nesting=-1) for tag in reversed(reader.open_tags) if tag)]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self.open_tags: list[str] = []
        """The elements around the place being read. One that is too deep to keep is there as ""."""
        self._is_in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_kept = len(self.open_tags) < _MAX_DEPTH
        if is_kept or tag in _EMPTY:
            attributes = {name: value or "" for name, value in attrs}
            self.tokens.append(Token("element", tag, 0 if tag in _EMPTY else 1, attrs={**attributes}))
        if tag not in _EMPTY:
            self.open_tags.append(tag if is_kept else "")
        self._is_in_code |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if tag not in _EMPTY and self.open_tags and (opened := self.open_tags.pop()):
            self.tokens.append(element(opened, nesting=-1))
        self._is_in_code &= tag != "pre"

    def handle_data(self, data: str) -> None:
        # Outside code, only `<br>` breaks a line.
        content = data if self._is_in_code else data.replace("\n", "")
        if content:
            self.tokens.append(text_token(content))
