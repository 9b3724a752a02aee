"""Markdown's blocks, where a writer plainly meant one.

There are no lists, underlined headings or indented code: they would swallow dialogue dashes and the steps of a poem.
"""

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from campaigns.writing.syntax.tokens import MAX_NESTING, reading_of, too_deep

_QUOTED = re.compile(r">(?: |$)")
_TABLE_RULE = re.compile(r" *(:?)-+(:?) *")
_ALIGNMENTS = {(":", ":"): "center", ("", ":"): "right"}


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A paragraph that keeps the indent of its first line."""
    rules_block.paragraph(state, start, end, silent)
    inline = state.tokens[-2]
    inline.content = "\n" + " " * state.sCount[start] + inline.content
    return True


def heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A heading has words. A line of `# # #` parts two scenes."""
    line = _line(state, start)
    return line.startswith("#") and bool(line.strip("# ")) and rules_block.heading(state, start, end, silent)


def quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Lines that start with `>` and a space. So `>_<` is none, and nor is the line after one."""
    first = _line(state, start)
    if not (first.startswith("> ") and first[2:].strip()):
        return False
    if silent:
        return True
    state.line = start
    quoted = []
    while state.line < end and _QUOTED.match(line := _line(state, state.line)):
        quoted.append(line[2:])
        state.line += 1

    reading = reading_of(state)
    reading.quote_depth += 1
    if reading.quote_depth > MAX_NESTING:
        raise too_deep()
    state.push("blockquote_open", "blockquote", 1)
    state.md.block.parse("\n".join(quoted), state.md, state.env, state.tokens)
    state.push("blockquote_close", "blockquote", -1)
    reading.quote_depth -= 1
    return True


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A table. Unlike markdown-it's own, it drops no cell of a long row, and ends at a line with no bar."""
    if start + 1 >= end or "|" not in _line(state, start) or "|" not in _line(state, start + 1):
        return False
    rules = [_TABLE_RULE.fullmatch(cell) for cell in _cells(_line(state, start + 1))]
    if not all(rules):
        return False
    if silent:
        return True
    alignments = [_ALIGNMENTS.get((rule[1], rule[2]), "") for rule in rules if rule]
    state.push("table_open", "table", 1)
    _row(state, _line(state, start), "th", alignments)
    state.line = start + 2
    while state.line < end and "|" in (line := _line(state, state.line)):
        _row(state, line, "td", alignments)
        state.line += 1
    state.push("table_close", "table", -1)
    return True


def _cells(line: str) -> list[str]:
    inside = line.strip().removeprefix("|").removesuffix("|")
    return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inside)]


def _row(state: StateBlock, line: str, tag: str, alignments: list[str]) -> None:
    state.push("tr_open", "tr", 1)
    for place, cell in enumerate(_cells(line)):
        opening = state.push(f"{tag}_open", tag, 1)
        if place < len(alignments) and alignments[place]:
            opening.attrs["class"] = alignments[place]
        state.push("inline", "", 0).content = cell.strip()
        state.push(f"{tag}_close", tag, -1)
    state.push("tr_close", "tr", -1)
