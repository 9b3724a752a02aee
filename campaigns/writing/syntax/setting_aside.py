"""The first rules. They find whispers and blocks of code in the whole text, before it is cut into lines.

A whisper is found first so that no other mark can hide its tags.
"""

import re
from bisect import bisect_right

from markdown_it.rules_core import StateCore

from campaigns.writing import private_tags
from campaigns.writing.syntax.tag_names import BOXES, PARTS
from campaigns.writing.syntax.tokens import CODE, WHISPER, reading_of

_CODE_OPENS = re.compile(
    r"(?<!\\)\[code(?:(?: lang)?=\"?([\w+#]{1,20})\"?)?\]|(?:^|(?<=[\0\]]))```([^`\n\0]*)\n", re.I | re.MULTILINE
)
_TAG_CLOSES = re.compile(r"\[/code\]", re.IGNORECASE)
_FENCE_CLOSES = re.compile(r"^``` *(?=$|\0|\[/)", re.MULTILINE)

_NAMES = "|".join(map(re.escape, (*BOXES, *PARTS)))
_OPENS_A_LINE = re.compile(
    rf"^(?>(?:\[(?:{_NAMES})(?:[= ][^\]\n\0]{{0,400}})?\]|\0)+)(?=#{{1,6}} |> |\|)", re.I | re.MULTILINE
)
_CLOSES_A_LINE = re.compile(rf"(?<=\||-)(?>(?:\[/(?:{_NAMES})\]|\0){{1,20}})$", re.I | re.MULTILINE)


def whispers(state: StateCore) -> None:
    reading = reading_of(state)
    text = state.src.replace(CODE, "")
    pieces, at = [], 0
    for tag in private_tags.whisper_tags(text, reading.names) if reading.is_post else ():
        pieces += [text[at : tag.start], WHISPER]
        at = tag.end
        if tag.to is not None:
            reading.whispers.append(tag.to)
    state.src = "".join(pieces) + text[at:]


def tags_at_line_ends(state: StateCore) -> None:
    """Gives a heading, a table or a rule its own line, as in `[quote]# Day 2`. Only there does Markdown see it."""
    state.src = _OPENS_A_LINE.sub("\\g<0>\n", state.src)
    state.src = _CLOSES_A_LINE.sub("\n\\g<0>", state.src)


def code_blocks(state: StateCore) -> None:
    """Sets aside what is between `[code]` tags or lines of three backticks. One that is never closed is text."""
    text, pieces, at = state.src, [], 0
    closers = {pattern: list(pattern.finditer(text)) for pattern in (_TAG_CLOSES, _FENCE_CLOSES)}
    for opening in _CODE_OPENS.finditer(text):
        candidates = closers[_TAG_CLOSES if opening[2] is None else _FENCE_CLOSES]
        place = bisect_right(candidates, opening.end() - 1, key=lambda closer: closer.start())
        if opening.start() < at or place == len(candidates):
            continue
        # What follows the backticks may be a language, or the first words.
        heading = opening[1] or opening[2] or ""
        content = text[opening.end() : candidates[place].start()].strip("\n")
        reading_of(state).code.append(f"{heading.strip()}\n{content}".strip("\n"))
        pieces += [text[at : opening.start()], CODE]
        at = candidates[place].end()
    state.src = "".join(pieces) + text[at:]
