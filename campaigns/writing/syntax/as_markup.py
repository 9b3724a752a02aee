"""Tokens as markup again, for a quotation that looks like the post."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.core.exceptions import ValidationError
from markdown_it.token import Token

from campaigns.writing.syntax.folding import each_block, fold, joined
from campaigns.writing.syntax.nesting import nested
from campaigns.writing.syntax.parser import parse
from campaigns.writing.syntax.stored import as_html, tokens_in
from campaigns.writing.syntax.tokens import HEADINGS, MARKS

_TAGS = {"strong": "b", "em": "i", "u": "u", "s": "s", "sub": "sub", "sup": "sup"}
_DIVS = {"notes": "ooc", "center": "center", "right": "right"}
_MAY_BE_A_MARK = re.compile(r"[*_~`]|\[(?!/)|^[#>|-]")
_CLOSING_TAG = re.compile(r"\[/(?=\w+\])")
_TITLE = "\x03"
"""Marks a title on its way from `<cite>` or `<summary>` to the tag of its box."""


def as_markup(tokens: Sequence[Token]) -> str:
    """The markup, with backslashes only if it would read differently without, once it is inside a quotation."""
    plain, escaped = fold(tokens, partial(_write, False)), fold(tokens, partial(_write, True))
    with suppress(ValidationError):
        if plain == escaped or tagged("quote", escaped) == _written_again(tagged("quote", plain)):
            return plain
    return escaped


def _written_again(markup: str) -> str:
    return fold(tokens_in(as_html(nested(parse(markup).pieces))), partial(_write, True))


def tagged(name: str, text: str, title: str = "") -> str:
    """Text between a pair of tags. An indent or a Markdown block at either end gets its own line."""
    if title.count("[") != title.count("]"):
        title = title.replace("[", "(").replace("]", ")")
    needs_quotes = re.fullmatch(r"""["'“].*["'”]""", title)
    value = f'="{title}"' if needs_quotes else f"={title}" if title else ""
    edge = "\n" * bool(re.search(r"\A[ \\]|^#", text, re.MULTILINE))
    return f"[{name}{value}]{edge}{text}{edge}[/{name}]"


def _write(escapes: bool, token: Token, inside: list[str]) -> str:
    if token.type == "text":
        text = _escaped(token.content) if escapes else token.content
        return text.replace("\u00a0", " ")
    if token.tag in ("br", "img", *MARKS):
        return _write_mark(escapes, token, "".join(inside))
    return _write_block(escapes, token, inside)


def _escaped(text: str) -> str:
    return _CLOSING_TAG.sub(r"[\\/", _MAY_BE_A_MARK.sub(r"\\\g<0>", text))


def _unescaped(escapes: bool, text: str) -> str:
    """Text that is read as it stands, such as code or an address."""
    return re.sub(r"\\([*_~`]|\[(?!/))|^\\([#>|-])|(?<=\[)\\(/)", r"\1\2\3", text) if escapes else text


def _write_mark(escapes: bool, token: Token, text: str) -> str:
    raw = _unescaped(escapes, text)
    match token.tag:
        case "br":
            return "\n"
        case "img":
            source, description = token.attrs.get("src"), token.attrs.get("alt")
            return f"![{description}]({source})" if description else f"[img]{source}[/img]"
        case "a" if address := str(token.attrs.get("href", "")):
            address = address.replace("[", "%5B").replace("]", "%5D")
            return f"[url]{raw}[/url]" if address in (raw, f"https://{raw}") else f"[url={address}]{text}[/url]"
        case "code":
            return f"`{raw}`"
        case "span" if "roll" in str(token.attrs.get("class")):
            return raw if raw.startswith("[") else f"[dice]{raw}[/dice]"
        case "span":
            return raw
    return f"[{_TAGS[token.tag]}]{text}[/{_TAGS[token.tag]}]" if token.tag in _TAGS else text


def _write_block(escapes: bool, token: Token, inside: list[str]) -> str:
    text, title = joined(inside), ""
    if text.startswith(_TITLE):
        title, _mark, text = text[1:].partition(_TITLE)
        text = text.lstrip("\n")
    match token.tag:
        case "cite" | "summary":
            return f"{_TITLE}{_unescaped(escapes, text)}{_TITLE}"
        case "blockquote":
            return tagged("quote", text, title)
        case "details":
            return tagged("spoiler", text, "" if title == "…" else title)
        case "div" if (kind := str(token.attrs.get("class"))) in _DIVS:
            return tagged(_DIVS[kind], text, title)
        case "hr":
            return "[hr]"
        case "pre":
            return f"[code]{text[1:-1]}[/code]" if text.startswith("`") else f"[code]{text}[/code]"
        case "ul" | "ol":
            items = "".join(f"[*]{item}\n" for item in each_block(inside))
            first = token.attrs.get("type") or token.attrs.get("start") or "1"
            return tagged("list", f"\n{items}", str(first) if token.tag == "ol" else "")
        case "table":
            return tagged("table", "\n" + joined(inside, "\n") + "\n")
        case "tr":
            return tagged("tr", "".join(each_block(inside)))
        case "td" | "th":
            alignment = token.attrs.get("class")
            return tagged(token.tag, tagged(str(alignment), text) if alignment else text)
    return f"{'#' * int(token.tag[1])} {text}" if token.tag in HEADINGS else text
