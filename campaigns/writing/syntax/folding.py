"""Turning nested tokens into text, from the inside out."""

from collections.abc import Callable, Sequence

from markdown_it.token import Token

from campaigns.writing.syntax.tokens import MARKS

Writer = Callable[[Token, list[str]], str]
"""Writes one token, given what is written for each thing directly inside it."""

_BREAK = "\x02"
"""Stands between blocks until the text is whole. Stored text has none."""


def fold(tokens: Sequence[Token], write: Writer) -> str:
    levels: list[tuple[Token | None, list[str]]] = [(None, [])]
    for token in tokens:
        if token.nesting > 0:
            levels.append((token, []))
            continue
        opener, inside = levels.pop() if token.nesting < 0 else (token, [])
        assert opener
        is_block = opener.tag not in ("", "br", "img", *MARKS)
        written = write(opener, inside)
        levels[-1][1].append(f"{_BREAK}{written}{_BREAK}" if is_block else written)
    return joined(levels[0][1])


def joined(inside: Sequence[str], between: str = "\n\n") -> str:
    """What is inside an element, with `between` from one block to the next."""
    return between.join(block.strip("\n") for block in "".join(inside).split(_BREAK) if block.strip())


def each_block(inside: Sequence[str]) -> list[str]:
    """The blocks inside an element, such as the cells of a row, with the empty ones."""
    return [block.strip(_BREAK) for block in inside if block.startswith(_BREAK)]
