"""The one parser: markdown-it, with a rule for each thing that players type."""

from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt

from campaigns.writing.names import Names
from campaigns.writing.syntax import bbcode, blocks, dice, emphasis, inlines, links, setting_aside
from campaigns.writing.syntax.placing import Piece, place_pieces
from campaigns.writing.syntax.tokens import Reading


@dataclass(frozen=True)
class Parsed:
    pieces: list[Piece]
    whispers: list[str]
    """The names that each whisper was typed with."""


def parse(text: str, names: Names | None = None, *, is_post: bool = True) -> Parsed:
    """Raises `ValidationError` for a broken whisper, and past the limits on whispers and nesting."""
    reading = Reading(names or Names(), is_post)
    env: dict[str, Any] = {"reading": reading}
    _parser.parse(text, env)
    return Parsed(env["pieces"], reading.whispers)


def _make_parser() -> MarkdownIt:
    # "zero" starts with every rule off but those for paragraphs and plain text.
    parser = MarkdownIt("zero")
    for step in (setting_aside.whispers, setting_aside.code_blocks, setting_aside.tags_at_line_ends):
        parser.core.ruler.before("block", step.__name__, step)
    parser.core.ruler.push("pair_up", bbcode.pair_up)
    parser.core.ruler.push("place_pieces", place_pieces)

    parser.block.ruler.at("paragraph", blocks.paragraph)
    for name, block in {"table": blocks.table, "blockquote": blocks.quotation, "heading": blocks.heading}.items():
        parser.block.ruler.at(name, block, {"alt": ["paragraph"]})
    parser.block.ruler.enable(["table", "blockquote", "heading", "hr"])

    # None of these looks ahead through markdown-it, so none is ever called `silent`.
    parser.inline.ruler.at("text", inlines.text)
    for rule in (
        inlines.newline,
        emphasis.delimiters,
        dice.dice_tag,
        links.picture_or_address,
        bbcode.tag,
        links.markdown_link,
        links.bare_address,
        inlines.mention,
        inlines.escape,
        inlines.code_span,
        inlines.set_aside,
    ):
        parser.inline.ruler.push(f"asalto_{rule.__name__}", rule)
    parser.inline.ruler2.after("balance_pairs", "unpair_faces", emphasis.unpair_faces)
    parser.inline.ruler2.enable(["strikethrough", "emphasis"])
    return parser


_parser = _make_parser()
