"""A mail's HTML as a post's markup, line for line as the mail program laid it out.

General converters make a paragraph of every `div`, which is how Gmail and the iPhone write each line.
"""

import re
from html.parser import HTMLParser

import nh3

_BLOCKS = {"div", "p", "blockquote", "pre", "ul", "ol", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MARKS = {"b": "b", "strong": "b", "i": "i", "em": "i"}
_ATTRIBUTES = {"a": {"href"}, "b": {"style"}, "p": {"class", "style"}, "img": {"alt", "data-emoji"}}
_TAG = re.compile(r"\[/?[bi]\]|\[url=[^\]\s]*\]|\[/url\]")
# Outlook writes each line as a paragraph with no margin.
_TIGHT = re.compile(r"MsoNormal|MsoPlainText|margin(-bottom)?: *0")
_MAX_QUOTE_DEPTH = 5


def as_text(html: str) -> str:
    """The text, with bold, italics and links in BBCode, and `>` before each quoted line."""
    tags = {*_BLOCKS, *_MARKS, "a", "br", "td", "img"}
    # Parsed first as a browser would, so that every tag is closed, and in order.
    tidy = nh3.clean(html, tags=tags, attributes=_ATTRIBUTES, clean_content_tags={"script", "style", "title"})
    layout = _Layout()
    layout.feed(tidy)
    layout.close()
    layout.end_block()
    return "\n".join(layout.lines)


def without_marks(line: str) -> str:
    """A line of `as_text` as it reads."""
    return _TAG.sub("", line)


class _Layout(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line = ""
        self._open: dict[str, list[str]] = {tag: [] for tag in (*_BLOCKS, "b", "i", "a")}
        """For each kind of tag, a note on each one that is open."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS:
            self.end_block()
        if tag == "br":
            self._end_line()
        elif tag == "hr":
            self._line = "_" * 8
            self._end_line()
        elif tag == "li":
            self._line = "1. " if self._open["ol"] else "- "
        elif tag == "td":
            self.handle_data(" ")
        elif tag == "img":
            self.handle_data(given.get("alt", "") if "data-emoji" in given else "")
        else:
            self._open[_MARKS.get(tag, tag)].append(given.get("href") or " ".join(given.values()))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_block()
        opened = self._open.get(_MARKS.get(tag, tag))
        if opened and not _TIGHT.search(opened.pop()) and tag == "p":
            self._end_line()

    def handle_data(self, data: str) -> None:
        first, *more = data.split("\n") if self._open["pre"] else [re.sub(r"[ \t\n]+", " ", data)]
        self._add(first.lstrip(" ") if self._line[-1:] in ("", " ") and not self._open["pre"] else first)
        for line in more:
            self._end_line()
            self._add(line)

    def end_block(self) -> None:
        if self._line:
            self._end_line()

    def _end_line(self) -> None:
        depth = min(len(self._open["blockquote"]), _MAX_QUOTE_DEPTH)
        self.lines.append("> " * depth + re.sub(r"\[/([bi])\](\s*)\[\1\]", r"\2", self._line))
        self._line = ""

    def _add(self, text: str) -> None:
        """Each stretch gets tags of its own, so that a cut between lines leaves none open."""
        words = marked = text.strip()
        href = self._open["a"][-1] if self._open["a"] else ""
        if words and re.fullmatch(r"https?://[^\]\s]+", href) and words not in href:
            marked = f"[url={href}]{marked}[/url]"
        for mark in ("i", "b") if words else ():
            # Google Docs wraps all that is pasted from it in bold that is not bold.
            if self._open[mark] and "normal" not in self._open[mark][-1]:
                marked = f"[{mark}]{marked}[/{mark}]"
        self._line += text.replace(words, marked, 1)
