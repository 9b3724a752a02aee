"""When `*`, `_` and `~~` are marks. markdown-it pairs them up; these rules say which can open and which can close.

CommonMark's own rules find italics in `p*ta … j*der`, and no bold in `**—Vete—**dijo`.
"""

import re
from itertools import accumulate

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

_RUN = re.compile(r"\*+|_+|~+")
_MAX_RUN = 3
_OPENS_SPEECH = "—–¿¡«“"
_ENDS_A_PHRASE = ".!?…»”\"')]*~—"
_BOLD_AHEAD = re.compile(r"[^\W\d_]{2,40}\*\*(?!\*)")
_BOLD_BEHIND = re.compile(r"(?<!\*)\*\*[^\W\d_]{1,40}\Z")
_MORE_THAN_PUNCTUATION = re.compile(r"[^\s!-/:-@\[-`{-~]|[?!]|\.\.")


def delimiters(state: StateInline, silent: bool) -> bool:
    run = _RUN.match(state.src, state.pos, state.posMax)
    if not run:
        return False
    state.pos = run.end()
    marks = run[0]
    can_open, can_close = _roles(state.src, run)
    if not (can_open or can_close):
        state.append_pending(marks)
        return True
    # markdown-it wants a token for each asterisk, but one for both tildes.
    is_strike = marks == "~~"
    for content in [marks] if is_strike else marks:
        state.push("text", "", 0).content = content
        length = 0 if is_strike else len(marks)
        state.delimiters.append(Delimiter(ord(marks[0]), length, len(state.tokens) - 1, -1, can_open, can_close))
    return True


def _roles(text: str, run: re.Match[str]) -> tuple[bool, bool]:
    """Whether a run of marks can open, and whether it can close."""
    marks = run[0]
    before, after = text[run.start() - 1 : run.start()] or " ", text[run.end() : run.end() + 1] or " "
    if len(marks) > _MAX_RUN or (marks[0] == "~" and marks != "~~"):
        return False, False
    if before.isalnum() and after.isalnum():
        return _roles_within_a_word(text, run)
    # `(a+b)*(c+d)` multiplies.
    follows_a_sum = before == ")" and marks == "*" and not text[run.end() : run.end() + 2].isalpha()
    can_open = not (after.isspace() or after in ")]}" or follows_a_sum)
    can_open &= not before.isalnum() or after in _OPENS_SPEECH or (marks == "**" and after == '"')
    can_close = not before.isspace() and before not in "([{"
    if marks[0] == "_":
        # Faces are made of these: ^_^ -_- >_<
        can_open &= before != "\\" and (after.isalnum() or before.isspace() or before in "*~]\0")
        can_close &= not after.isalnum() and (before.isalnum() or before in _ENDS_A_PHRASE)
    return can_open, can_close


def _roles_within_a_word(text: str, run: re.Match[str]) -> tuple[bool, bool]:
    """There they mostly hide letters or multiply. But people also bold part of a word, or leave a space out."""
    before, after = text[run.start() - 1], text[run.end()]
    if run[0] not in ("*", "**"):
        return False, False
    starts_another_word = (before.islower() and after.isupper()) or before.isdigit() != after.isdigit()
    if run[0] == "*":
        return False, starts_another_word and not before.isdigit()
    closes = starts_another_word or bool(_BOLD_BEHIND.search(text, max(0, run.start() - 43), run.start()))
    return not closes and bool(_BOLD_AHEAD.match(text, run.end())), closes


def unpair_faces(state: StateInline) -> None:
    """Leaves as typed the marks that have only punctuation between them, as in `*-*`."""
    if not state.delimiters:
        return
    is_content = (token.type != "text" or bool(_MORE_THAN_PUNCTUATION.search(token.content)) for token in state.tokens)
    content_so_far = list(accumulate(map(int, is_content)))
    for opener in state.delimiters:
        if opener.end >= 0 and content_so_far[opener.token] == content_so_far[state.delimiters[opener.end].token]:
            opener.end = -1
