"""Links and pictures, in Markdown, in BBCode or bare. Only an address makes one."""

import re

from markdown_it.rules_inline import StateInline

from campaigns.writing.syntax.tokens import UPLOAD, element, emit, emit_within

_TARGET = r"\(\s?<?(?P<address>(?>(?:[^\s()<>\0\x01]|\([^\s()\0\x01]{0,200}\)){1,2000}))>?"
_TARGET += r'(?: "(?P<title>[^"\n\0\x01]{0,200})")?\s?\)'
_MARKDOWN_PICTURE = re.compile(r"!\[(?P<label>[^\[\]\n\0\x01]{0,500}+)\]" + _TARGET)
_LABEL = r"(?>(?:[^\[\]\n\0\x01]++|\[/?[bius]\]|(?<=!)\[[^\[\]\n\0\x01]{0,500}+\]){0,50})"
_MARKDOWN_LINK = re.compile(rf"\[(?P<label>{_LABEL})\]{_TARGET}", re.IGNORECASE)
_TAGGED = re.compile(
    r"\[(?P<tag>url|img)(?:=[0-9x]{1,9}|(?: (?:width|height|unfurl)=\"?\w{1,7}\"?"
    r"| alt=\"(?P<alt>[^\"\[\]\n\0\x01]{0,500})\"){1,3})?\]"
    r"\s*+(?P<address>[^\s\[\]\0\x01]{1,2000}+)\s*+\[/(?P=tag)\]",
    re.IGNORECASE,
)
_BARE = re.compile(r"(?<![^\W_])(?:https?://|(?<![@./])www\.)[^\s<>\[\]«»“”\"—`\0\x01]{1,2000}", re.IGNORECASE)

_WHOLE = re.compile(r"https?://[^\s/]\S*|mailto:\S+@\S+|/[a-z]+/\S*", re.IGNORECASE)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?#:]\S*)?", re.IGNORECASE)
_PLAIN_DOMAIN = re.compile(r"www\.|[\w.-]+\.(?:com|org|net|edu|info|es|mx|ar|cl|uk|io)\b", re.IGNORECASE)


def address_in(typed: str, is_tagged: bool = True) -> str:
    """The address that some text is, or "". Outside a tag that asks for one, `Fue.Des` is not taken for a site."""
    address = typed.strip("\"'“” ")
    if _WHOLE.fullmatch(address):
        return address
    if _DOMAIN.fullmatch(address) and (is_tagged or _PLAIN_DOMAIN.match(address)):
        return f"https://{address}"
    return ""


def picture_or_address(state: StateInline, silent: bool) -> bool:
    """`![description](address)`, `[img]address[/img]` or `[url]address[/url]`."""
    tagged = _TAGGED.match(state.src, state.pos, state.posMax)
    found = tagged or _MARKDOWN_PICTURE.match(state.src, state.pos, state.posMax)
    address = address_in(found["address"], bool(tagged)) if found else ""
    if not (found and address):
        return False
    label = (found["alt"] or "") if tagged else found["label"] or found["title"] or ""
    # A picture from elsewhere is a link: showing it would tell a stranger who reads what.
    if re.fullmatch(UPLOAD, address) and not (tagged and tagged["tag"].lower() == "url"):
        emit(state, element("img", nesting=0, src=address, alt=label))
    else:
        emit_within(state, element("a", href=address), label.strip() or found["address"])
    state.pos = found.end()
    return True


def markdown_link(state: StateInline, silent: bool) -> bool:
    found = _MARKDOWN_LINK.match(state.src, state.pos, state.posMax)
    address = address_in(found["address"], is_tagged=False) if found else ""
    if not (found and address and found["label"].strip()):
        return False
    end = state.posMax
    link = emit(state, element("a", href=address))
    if found["title"]:
        link.attrs["title"] = found["title"]
    state.pos, state.posMax = found.span("label")
    state.md.inline.tokenize(state)
    emit(state, element("a", nesting=-1))
    state.pos, state.posMax = found.end(), end
    return True


def bare_address(state: StateInline, silent: bool) -> bool:
    found = _BARE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    trailing = ".,;:!?'…*~" + "_" * (state.src[state.pos - 1 : state.pos] == "_")
    typed = found[0].rstrip(trailing if "(" in found[0] else trailing + ")")
    if typed.count(")") > typed.count("("):
        typed = typed.removesuffix(")").rstrip(trailing)
    address = address_in(typed)
    if address:
        emit_within(state, element("a", href=address), typed)
    else:
        state.append_pending(typed)
    state.pos += len(typed)
    return True
