"""A post's markup: Markdown, plus the BBCode that players type by habit. It is made safe HTML when written.

`syntax` has the parser. The functions here that take `rendered` work on that stored HTML.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.html import linebreaks
from django.utils.translation import gettext as _
from markdown_it.token import Token

from campaigns.writing.syntax import as_text, stored
from campaigns.writing.syntax.as_markup import as_markup, tagged
from campaigns.writing.syntax.nesting import nested
from campaigns.writing.syntax.parser import parse
from campaigns.writing.syntax.tokens import MAX_NESTING as MAX_NESTING
from campaigns.writing.syntax.tokens import UPLOAD as UPLOAD
from campaigns.writing.syntax.tokens import element, text_token

MAX_BRACKETS = 3000
MAX_LINES = 5000
FOLDED = "[spoiler"
"""How a spoiler starts where it cannot be folded. It is the same word in both languages."""


def limit_brackets(text: str) -> None:
    """Refuses too many `[`. Each makes the parser look ahead for a tag or a link, which is its slowest work."""
    if text.count("[") > MAX_BRACKETS:
        raise ValidationError(
            _("A post can have at most %(most)d tags, links and square brackets.") % {"most": MAX_BRACKETS}
        )


def limit_size(text: str) -> None:
    """Refuses, before any parsing, a text with more tags, lines or cells than any story has."""
    limit_brackets(text)
    if text.count("\n") + text.count("|") > MAX_LINES:
        raise ValidationError(_("A post can have at most %(most)d lines and table cells.") % {"most": MAX_LINES})


def render(text: str) -> str:
    """Typed text as safe HTML, with whisper and dice tags left as text. Raises `ValidationError` if nested too deep."""
    return stored.as_html(nested(parse(text, is_post=False).pieces)) if text.strip() else ""


def render_or_escape(text: str) -> str:
    """HTML for a text that is stored as typed, such as a description. One past the limits is shown without marks."""
    try:
        limit_size(text)
        return render(text)
    except ValidationError:
        return linebreaks(text, autoescape=True)


def clean_again(rendered: str) -> str:
    """Safe HTML, from HTML that another site says it rendered."""

    def unless_foreign(tag: re.Match[str]) -> str:
        return tag[0] if tag[1] != "img" or re.fullmatch(f'<img src="{UPLOAD}"( alt="[^"]*")?>', tag[0]) else ""

    return re.sub(r'<(\w+)(?: [\w-]+="[^"]*")*>', unless_foreign, stored.clean(rendered))


def images_in(rendered: str) -> list[str]:
    return re.findall(f'<img src="{UPLOAD}"', rendered)


def mentions_in(rendered: str) -> list[str]:
    tokens = stored.tokens_in(rendered) if 'class="mention"' in rendered else []
    return [name.content[1:] for mark, name in pairwise(tokens) if mark.attrs.get("class") == "mention"]


def without_spoilers(rendered: str) -> str:
    """The HTML with only the title of each spoiler, for places that cannot fold them."""
    return stored.as_html(_folded(rendered)) if "<details" in rendered else rendered


def plain_text(rendered: str) -> str:
    return as_text.as_words(stored.tokens_in(rendered)).strip()


def text_for_mail(rendered: str, site: str) -> str:
    """The text part of a mail. It keeps the addresses of links and pictures, and marks what is quoted."""
    return as_text.as_letter(_folded(rendered), site)


def for_mail(rendered: str, site: str) -> str:
    """The HTML for a mail, with whole addresses. Pictures need a login, so they become links."""
    tokens: list[Token] = []
    is_in_link = False
    for token in _folded(rendered):
        if token.tag == "a":
            is_in_link = token.nesting > 0
        if "href" in token.attrs:
            token.attrs["href"] = as_text.whole_address(str(token.attrs["href"]), site)
        if token.tag != "img":
            tokens.append(token)
            continue
        word = text_token(as_text.in_place_of(token))
        link = element("a", href=as_text.whole_address(str(token.attrs.get("src")), site))
        tokens += [word] if is_in_link else [link, word, element("a", nesting=-1)]
    return stored.as_html(tokens)


def quotation(rendered: str, author: str) -> str:
    """The markup that quotes some HTML. Empty if that has nothing in it."""
    text = as_markup(stored.tokens_in(rendered))
    return tagged("quote", text, author) if text else ""


def _folded(rendered: str) -> list[Token]:
    return list(_titles_for_spoilers(stored.tokens_in(rendered)))


def _titles_for_spoilers(tokens: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for place, token in enumerate(tokens):
        if token.tag != "details":
            yield from [token] * (depth == 0)
            continue
        if token.nesting > 0 and depth == 0:
            has_title = [each.tag for each in tokens[place + 1 : place + 3]] == ["summary", ""]
            title = tokens[place + 2].content.strip("…") if has_title else ""
            yield from (element("p"), text_token(f"{FOLDED}{': ' * bool(title)}{title}]"), element("p", nesting=-1))
        depth += token.nesting
