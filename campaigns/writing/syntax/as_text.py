"""Tokens as plain text: bare words for search and excerpts, or with addresses and quotation marks for mail."""

import re
from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase, ascii_uppercase
from textwrap import indent

from django.utils.translation import gettext as _
from markdown_it.token import Token

from campaigns.writing.syntax.folding import each_block, fold, joined
from campaigns.writing.syntax.tokens import MARKS


def as_words(tokens: Sequence[Token]) -> str:
    return fold(tokens, _words)


def as_letter(tokens: Sequence[Token], site: str) -> str:
    return fold(tokens, partial(_for_letter, site))


def _words(token: Token, inside: list[str]) -> str:
    if token.type == "text":
        return token.content.replace("\u00a0", " ")
    if token.tag in ("br", "img"):
        return "\n" if token.tag == "br" else " "
    return "".join(inside) if token.tag in MARKS else joined(inside)


def _for_letter(site: str, token: Token, inside: list[str]) -> str:
    text = _words(token, inside)
    match token.tag:
        case "a":
            address = whole_address(str(token.attrs.get("href", "")), site)
            return text if address in ("", text, f"https://{text}") else f"{text} <{address}>"
        case "img":
            return f"{in_place_of(token)} <{whole_address(str(token.attrs.get('src')), site)}>"
        case "s":
            return f"~~{text}~~"
        case "cite":
            return f"{text}:"
        case "blockquote":
            return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
        case "hr":
            return "* * *"
        case "ul" | "ol":
            return "\n".join(_item(_bullet(token, place), item) for place, item in enumerate(each_block(inside)))
        case "tr":
            return " | ".join(each_block(inside))
        case "table":
            return joined(inside, "\n")
    return text


def in_place_of(picture: Token) -> str:
    description = picture.attrs.get("alt") or _("picture")
    return f"[{description}]"


def _bullet(of_list: Token, place: int) -> str:
    if of_list.tag == "ul":
        return "•"
    letters = {"a": ascii_lowercase, "A": ascii_uppercase}.get(str(of_list.attrs.get("type")), "")
    if place < len(letters):
        return f"{letters[place]}."
    first = re.fullmatch("[0-9]{1,4}", str(of_list.attrs.get("start")))
    return f"{place + (int(first[0]) if first else 1)}."


def _item(bullet: str, text: str) -> str:
    return f"{bullet} {indent(text, '  ').lstrip()}"


def whole_address(address: str, site: str) -> str:
    return site + address if address.startswith("/") else address
