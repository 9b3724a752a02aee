"""From placed pieces to a stream of tokens in which every element is closed in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby

from markdown_it.token import Token

from campaigns.writing.syntax.placing import Piece, is_blank
from campaigns.writing.syntax.tokens import LINES, element, text_token

_TIGHT = ("li", "td", "th")


def nested(pieces: Iterable[Piece]) -> list[Token]:
    """The tokens of some pieces. There are none if the pieces hold nothing to read."""
    kept = [piece for _blocks, line in groupby(pieces, _line_of) for piece in _trimmed(list(line))]
    if all(piece.token.type == "nothing" for piece in kept):
        return []
    tokens: list[Token] = []
    path: list[Token] = []
    for piece in kept:
        wanted = (*piece.blocks, *piece.marks)
        shared = 0
        while shared < min(len(path), len(wanted)) and path[shared] is wanted[shared]:
            shared += 1
        tokens += _closing(path[shared:])
        tokens += (token for each in wanted[shared:] for token in _opening(each))
        path = list(wanted)
        if piece.token.type not in ("nothing", "title"):
            tokens.append(text_token(piece.token.content) if piece.token.type == "indent" else piece.token)
    return _tightened([*tokens, *_closing(path)])


def outside_whispers(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces that everyone reads. No double space or empty line shows where a whisper was."""
    kept: list[Piece] = []
    is_after_a_whisper = False
    for piece in pieces:
        before = kept[-1].token if kept else text_token("")
        if piece.whisper is not None:
            is_after_a_whisper = True
            continue
        if is_after_a_whisper and piece.token.type == "text" and (is_blank(before) or before.content.endswith(" ")):
            piece = replace(piece, token=text_token(piece.token.content.lstrip(" ")))
            if not piece.token.content:
                continue
        if not (is_after_a_whisper and piece.token.type == before.type == "softbreak"):
            kept.append(piece)
        is_after_a_whisper &= piece.token.content == " "
    return kept


def _line_of(piece: Piece) -> list[int]:
    return [id(block) for block in piece.blocks]


def _trimmed(line: list[Piece]) -> list[Piece]:
    """One paragraph's pieces, without the space and the line breaks at its ends. An indent before words stays."""
    if not (line[0].blocks and line[0].blocks[-1].tag in LINES):
        return line
    line = list(dropwhile(lambda piece: is_blank(piece.token), reversed(line)))[::-1]
    first = next((place for place, piece in enumerate(line) if not is_blank(piece.token)), None)
    if first is None:
        return []
    line[first].token.content = line[first].token.content.lstrip(" \t")
    line[-1].token.content = line[-1].token.content.rstrip(" \t")
    return line[first - 1 :] if first and line[first - 1].token.type == "indent" else line[first:]


def _opening(token: Token) -> Iterator[Token]:
    yield Token("element", token.tag, 1, attrs=token.attrs)
    title = token.meta.get("title", "")
    if title or token.tag == "details":
        tag = "summary" if token.tag == "details" else "cite"
        yield from (element(tag), text_token(title or "…"), element(tag, nesting=-1))


def _closing(path: Sequence[Token]) -> list[Token]:
    return [element(token.tag, nesting=-1) for token in reversed(path)]


def _tightened(tokens: list[Token]) -> list[Token]:
    """Drops the paragraph that is all there is in an item or a cell."""
    last_opened = 0
    for place, token in enumerate(tokens):
        if token.tag == "p" and token.nesting > 0:
            last_opened = place
        elif token.tag == "p" and last_opened and place + 1 < len(tokens):
            before, after = tokens[last_opened - 1], tokens[place + 1]
            is_alone = before.tag in _TIGHT and before.nesting > 0 and after.nesting < 0
            token.hidden = tokens[last_opened].hidden = is_alone
    return [token for token in tokens if not token.hidden]
