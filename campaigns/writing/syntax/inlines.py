"""The simpler rules within a line: text, line breaks, escapes, code, mentions, and what was set aside."""

import re

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.writing.syntax.tokens import CODE, WHISPER, element, emit, emit_within, reading_of

_MAY_START_A_MARK = re.compile(
    r"[\n\[*_~`\\@\0\x01]|!\[|[<{](?=[dtr])|(?<![^\n])/|\b(?:https?://|www\.)|(?<=_)https?://", re.IGNORECASE
)
_INDENT = re.compile(r"\n([ \t]*)")
# A backslash is itself in `¯\_(ツ)_/¯`, and before a closing tag, as in `[b]/o\[/b]`.
# So a closing tag is turned off from within, as in `[\/quote]`.
_ESCAPE = re.compile(r"\\([*~`@]|\[(?!/))|(?<!¯)\\(_)|(?<![^\n ])\\([#>|-])|(?<=\[)\\/(?=\w+\])")
# Next to a letter, a backtick is an apostrophe.
_CODE_SPAN = re.compile(r"(?<![\w`])(`{1,3})([^`\n\0\x01]++)\1(?![\w`])")
_MENTION = re.compile(r"(?<![^\W_])@(\w(?:[\w.+-]{0,148}[^\W_])?)")
_TAB = 4


def text(state: StateInline, silent: bool) -> bool:
    stop = _MAY_START_A_MARK.search(state.src, state.pos, state.posMax)
    end = stop.start() if stop else state.posMax
    if end == state.pos:
        return False
    state.append_pending(state.src[state.pos : end])
    state.pos = end
    return True


def newline(state: StateInline, silent: bool) -> bool:
    found = _INDENT.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    emit(state, Token("softbreak", "br", 0))
    if found[1]:
        emit(state, Token("indent", "", 0, content="\u00a0" * len(found[1].expandtabs(_TAB))))
    state.pos = found.end()
    return True


def escape(state: StateInline, silent: bool) -> bool:
    found = _ESCAPE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    state.append_pending(found[0][1:])
    state.pos = found.end()
    return True


def code_span(state: StateInline, silent: bool) -> bool:
    found = _CODE_SPAN.match(state.src, state.pos, state.posMax)
    if not (found and found[2].strip()):
        return False
    emit_within(state, element("code"), found[2])
    state.pos = found.end()
    return True


def mention(state: StateInline, silent: bool) -> bool:
    """`@` and a username, or as much of a character's name as follows it."""
    found = _MENTION.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    names = reading_of(state).names
    name_end = min(found.start(1) + names.length_of_name_at(state.src, found.start(1)), state.posMax)
    # `@Ana/@Luis` and `_@Ana_` are mentions, but an address such as `site.com/@ana.luz` is not.
    if state.src[state.pos - 1 : state.pos] in ("/", "_") and not names.mentioned(found[1]):
        return False
    is_cut_short = found.start(1) < name_end < found.end() and not names.mentioned(found[1])
    end = name_end if is_cut_short else max(name_end, found.end())
    emit_within(state, element("span", "mention"), state.src[state.pos : end])
    state.pos = end
    return True


def set_aside(state: StateInline, silent: bool) -> bool:
    """The edge of a whisper, or a block of code."""
    kind = {WHISPER: "whisper", CODE: "code_block"}.get(state.src[state.pos])
    if kind is None:
        return False
    emit(state, Token(kind, "", 0))
    state.pos += 1
    return True
