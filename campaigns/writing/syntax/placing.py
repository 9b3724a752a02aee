"""The last rule. It gives each piece of content the elements that are around it, and the whisper that it is in.

People overlap tags, and open them in one paragraph to close them in another. Once each piece knows its own
surroundings, any choice of pieces can be written as sound HTML: one whisper, or all that is outside whispers.
"""

from dataclasses import dataclass
from itertools import count, takewhile

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaigns.writing import private_tags
from campaigns.writing.syntax.bbcode import as_typed
from campaigns.writing.syntax.tokens import (
    LINES,
    MARKS,
    MAX_NESTING,
    WHISPER,
    element,
    reading_of,
    text_token,
    too_deep,
)

_OWNERS = {"li": ("ul", "ol"), "tr": ("table",), "td": ("table",), "th": ("table",)}
_FIRST_PART = {"ul": "li", "ol": "li", "table": "tr", "tr": "td"}
_CELLS = ("td", "th")


@dataclass(frozen=True, slots=True)
class Piece:
    """Some text, a line break, a picture or a rule."""

    token: Token
    blocks: tuple[Token, ...]
    marks: tuple[Token, ...]
    whisper: int | None
    """Its place among the text's whispers. None outside them."""
    is_quoted: bool = False


def place_pieces(state: StateCore) -> None:
    reading = reading_of(state)
    placer = _Placer(reading.code)
    for token in state.tokens:
        placer.take(token)
    # No rule should lose an edge. If one did, the secret's readers would be anyone's guess.
    if placer.whisper_edges != 2 * len(reading.whispers):
        raise private_tags.malformed()
    state.env["pieces"] = placer.pieces


class _Placer:
    def __init__(self, code: list[str]) -> None:
        self.pieces: list[Piece] = []
        self.whisper_edges = 0
        self._code = iter(code)
        self._boxes: list[Token] = []
        self._line = element("p")
        self._marks: dict[str, dict[int, Token]] = {}
        """The open marks by their element. Only the first of each counts: bold within bold adds nothing."""
        self._order = count()
        self._quotations = 0
        self._opened_in_whisper: list[Token] = []

    @property
    def _whisper(self) -> int | None:
        return self.whisper_edges // 2 if self.whisper_edges % 2 else None

    def take(self, token: Token) -> None:
        if token.type == "whisper":
            self._cross_whisper_edge()
        elif token.type == "code_block":
            self._add_code(next(self._code))
        elif token.type == "hr":
            self._add_block(element("hr", nesting=0))
        elif token.nesting > 0 and token.type != "nothing":
            self._open(token)
        elif token.nesting < 0:
            self._close(token.meta["opener"], token)
        elif token.type != "nothing":
            self._quotations += token.meta.get("is_open_quotation", False)
            self._add(token)

    def _open(self, token: Token) -> None:
        token.meta["start"], token.meta["order"] = len(self.pieces), next(self._order)
        if self._whisper is not None and token.info:
            self._opened_in_whisper.append(token)
        if token.tag in LINES:
            self._line = token
        elif token.tag in MARKS:
            self._marks.setdefault(token.tag, {})[id(token)] = token
        elif token.tag in _OWNERS:
            self._open_part(token)
        else:
            self._quotations += token.tag == "blockquote"
            self._enter(token)

    def _enter(self, box: Token) -> None:
        self._open_missing_parts()
        self._boxes.append(box)
        if sum(each.tag not in _OWNERS for each in self._boxes) > MAX_NESTING:
            raise too_deep()

    def _open_part(self, part: Token) -> None:
        """Starts an item, a row or a cell, which ends the one before it."""
        owners = [place for place, box in enumerate(self._boxes) if box.tag in _OWNERS[part.tag]]
        if not owners:
            as_typed(part)
            self._add(part)
            return
        row = self._boxes[owners[-1] + 1 : owners[-1] + 2]
        self._boxes[owners[-1] + 1 :] = [*(row or [element("tr")]), part] if part.tag in _CELLS else [part]
        if part.tag in _CELLS:
            # An empty cell still holds its column.
            self._add_block(Token("nothing", "", 0))

    def _open_missing_parts(self) -> None:
        """Opens the item or cell that was left out. A browser would move stray text above its table."""
        while self._boxes and self._boxes[-1].tag in _FIRST_PART:
            self._boxes.append(element(_FIRST_PART[self._boxes[-1].tag]))

    def _close(self, opener: Token, closer: Token) -> None:
        if opener.type == "text":
            as_typed(closer)
            self._add(closer)
            return
        self._quotations -= opener.tag == "blockquote"
        self._end(opener)

    def _end(self, opener: Token) -> None:
        if opener.tag in LINES:
            self._start_plain_line()
        elif opener.tag in MARKS:
            if opener.tag == "a" and len(self.pieces) == opener.meta["start"]:
                self._add(text_token(str(opener.attrs["href"])))
            self._marks[opener.tag].pop(id(opener), None)
        elif any(box is opener for box in self._boxes):
            self._end_box(opener)

    def _start_plain_line(self) -> None:
        """Readies a paragraph for text that has none of its own, as in a table's cell."""
        self._line = element("p")
        self._line.meta["order"] = next(self._order)

    def _end_box(self, box: Token) -> None:
        if box.meta.get("title") and all(is_blank(piece.token) for piece in self.pieces[box.meta["start"] :]):
            self._add_block(Token("title", "", 0))
        outer = list(takewhile(lambda each: each is not box, self._boxes))
        inner, self._boxes = self._boxes[len(outer) + 1 :], outer
        # A spoiler that overlaps the end of a quotation goes on after it.
        for each in inner if box.tag in ("blockquote", "details", "div") else ():
            if each.tag in ("blockquote", "details", "div") and each.info:
                self._enter(each)

    def _cross_whisper_edge(self) -> None:
        # A title or an address is as secret as the whisper that it was typed in.
        while self._opened_in_whisper:
            self._end(self._opened_in_whisper.pop())
        self.whisper_edges += 1
        self.pieces.append(Piece(text_token(" "), (*self._boxes, self._line), self._open_marks(), self._whisper))

    def _add(self, token: Token) -> None:
        if token.type == "text" and not token.content:
            return
        if not is_blank(token):
            self._open_missing_parts()
            self._end_link_of_another_line()
        blocks = (*self._boxes, self._line)
        self.pieces.append(Piece(token, blocks, self._open_marks(), self._whisper, self._quotations > 0))

    def _open_marks(self) -> tuple[Token, ...]:
        firsts = [next(iter(marks.values())) for marks in self._marks.values() if marks]
        return tuple(sorted(firsts, key=lambda mark: mark.meta["order"]))

    def _end_link_of_another_line(self) -> None:
        """Keeps a link to one paragraph. Its address would otherwise be written again in each of thousands."""
        links = self._marks.get("a", {})
        line = [each.meta.get("order") for each in (*self._boxes, self._line)]
        while links and (first := next(iter(links.values()))).meta.setdefault("line", line) != line:
            del links[id(first)]

    def _add_block(self, token: Token, *around: Token) -> None:
        self._open_missing_parts()
        self.pieces.append(Piece(token, (*self._boxes, *around), (), self._whisper))

    def _add_code(self, code: str) -> None:
        for place, stretch in enumerate(code.split(WHISPER)):
            if place:
                self._cross_whisper_edge()
            if stretch.strip():
                self._add_block(text_token(stretch), element("pre"), element("code"))


def is_blank(token: Token) -> bool:
    return token.type in ("softbreak", "indent") or (token.type == "text" and token.content.isspace())
