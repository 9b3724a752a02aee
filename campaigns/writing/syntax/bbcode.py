"""BBCode. A rule within lines finds each tag, and a rule over the whole text pairs them, across any lines."""

import re
from collections import defaultdict
from itertools import chain

from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.writing.syntax.links import address_in
from campaigns.writing.syntax.tag_names import BOXES, DROPPED, MARKS, PARTS
from campaigns.writing.syntax.tokens import element, emit

_TAG = re.compile(
    r"""\[ (?P<closes>/?) (?P<name>[a-z]{1,9}|\*)
        (?: (?: [ ]?= | [ ](?=\w+=) | (?<=quote)[ ] | (?<=spoiler)[ :] )
            (?P<value> (?> (?: [^\[\]\n\0\x01]{1,2000}+ | \[[^\[\]\n\0\x01]{0,60}\] ){0,8} ) ) )? \]""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOK = re.compile(r"(?:[\w#%+.,()\"'-]++ ?){1,8}")
_MARKS_IN_A_TITLE = re.compile(r"\[/?[bius]\]|\*\*", re.IGNORECASE)
_MAX_TITLE_LENGTH = 200
# As in `[table=50%]`, `[td="width: 90"]` or `[list=disc]`. Any other value would be words, which must not be lost.
_LAYOUT = re.compile(r"[=:]|^\W?[0-9]+(?:%|px)?\W?$|^(?:disc|circle|square)$")
_NAMED_AUTHOR = re.compile(r"^(?:author|name|user)=")
# What phpBB, SMF, MyBB, Invision and vBulletin put after the author, and XenForo and Discourse beside the name.
_IDS_AFTER = re.compile(r" (?:post_id|user_id|time|link|date|pid|dateline|post|source|timestamp)=.*|;n?\d+$")
_IDS_IN_QUOTES = re.compile(r", post: ?\d.*")


def tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    token = _token_for(found["name"].lower(), found["value"], bool(found["closes"])) if found else None
    if not (found and token):
        return False
    token.markup, token.info = found[0], found["name"].lower()
    emit(state, token)
    state.pos = found.end()
    return True


def _token_for(name: str, value: str | None, closes: bool) -> Token | None:
    if name in ("hr", "br") and value is None:
        return Token("nothing", "", 0) if closes else Token("hr" if name == "hr" else "softbreak", name, 0)
    if closes:
        is_known = name in (*MARKS, *BOXES, *PARTS, *DROPPED, "url")
        return element("", nesting=-1) if is_known and value is None else None
    if name in DROPPED:
        return Token("nothing", "", 1) if _LOOK.fullmatch(value or "0") else None
    if name == "url":
        address = address_in(value or "")
        return element("a", href=address) if address else None
    if name in BOXES:
        return _box(name, value)
    html_tag = MARKS.get(name) or PARTS.get(name)
    return element(html_tag) if html_tag and (value is None or (name in PARTS and _LAYOUT.search(value))) else None


def _box(name: str, value: str | None) -> Token | None:
    box = element(*BOXES[name])
    value = _MARKS_IN_A_TITLE.sub("", value or "")
    if box.tag == "ul" and value in ("a", "A", "i", "I"):
        return element("ol", type=value)
    if box.tag == "ul" and re.fullmatch("[0-9]{1,4}", value):
        return element("ol") if value == "1" else element("ol", start=value)
    title = _author(value) if box.tag == "blockquote" else _unquoted(value)
    if box.tag in ("blockquote", "details") or name == "ooc":
        box.meta["title"] = title
    elif title and not _LAYOUT.search(title):
        return None
    return box if len(title) <= _MAX_TITLE_LENGTH else None


def _author(value: str) -> str:
    value = _NAMED_AUTHOR.sub("", value, count=1)
    return _IDS_IN_QUOTES.sub("", _unquoted(_IDS_AFTER.sub("", value)))


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”") else value


def pair_up(state: StateCore) -> None:
    """Makes one flat stream of all tokens, in which each closing token has its `opener`.

    A tag with no partner becomes text again.
    """
    in_order = (token.children or [] if token.type == "inline" else [token] for token in state.tokens)
    state.tokens[:] = list(chain.from_iterable(in_order))
    open_by_name: dict[str, list[Token]] = defaultdict(list)
    for token in state.tokens:
        waiting = open_by_name[token.info or f"<{token.tag}"]
        if token.nesting > 0:
            waiting.append(token)
        elif token.nesting < 0 and waiting:
            token.meta["opener"] = waiting.pop()
        elif token.nesting < 0:
            as_typed(token)
    for name, unclosed in open_by_name.items():
        for token in unclosed if name not in PARTS else ():
            # What follows is still someone else's words, so its dice must not roll.
            token.meta["is_open_quotation"] = token.tag == "blockquote"
            as_typed(token)


def as_typed(token: Token) -> None:
    token.type, token.tag, token.nesting, token.content = "text", "", 0, token.markup
