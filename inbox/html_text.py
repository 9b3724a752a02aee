"""A mail's HTML as a post's markup, line for line as the mail program laid it out.

General converters make a paragraph of every `div`, which is how Gmail and the iPhone write each line.
"""

import re
from html.parser import HTMLParser

import nh3

from inbox import signatures

_BLOCKS = {"div", "p", "blockquote", "pre", "ul", "ol", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MARKS = {"b": "b", "strong": "b", "i": "i", "em": "i", "s": "s", "strike": "s", "del": "s"}
_ATTRIBUTES = {"*": {"class", "id", "style"}, "a": {"href"}, "img": {"alt", "data-emoji"}}
_TAG = re.compile(r"\[/?[bis]\]|\[url=[^\[\]\s]*\]|\[/url\]")
# Outlook writes each line as a paragraph with no margin.
_TIGHT = re.compile(r"MsoNormal|MsoPlainText|margin(-bottom)?: *0")
_SIGNATURE = re.compile(r"\b(gmail_signature|moz-signature|Signature)\b")
_MAX_QUOTE_DEPTH = 5


def as_text(html: str) -> str:
    """The text, with its emphasis and links in BBCode, and `>` before each quoted line."""
    tags = {*_BLOCKS, *_MARKS, "a", "br", "td", "th", "img"}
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
        self._bullet = ""
        self._open: dict[str, list[str]] = {tag: [] for tag in (*_BLOCKS, *_MARKS.values(), "a")}
        """For each kind of tag, the address or the attributes of each one that is open."""
        self._signatures: list[int] = []
        """The first line of each signature that is open."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS:
            self.end_block()
        if tag == "br":
            self._end_line()
        elif tag == "hr":
            self._line = "_" * 8
            self._end_line()
        elif tag in ("td", "th"):
            self.handle_data(" ")
        elif tag == "img":
            self.handle_data(given.get("alt", "") if "data-emoji" in given else "")
        else:
            note = given.get("href") or " ".join(given.values())
            self._open[_MARKS.get(tag, tag)].append(note)
            if tag == "li":
                self._bullet = "1. " if self._open["ol"] else "- "
            if tag in _BLOCKS and _SIGNATURE.search(note):
                self._signatures.append(len(self.lines))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_block()
        opened = self._open.get(_MARKS.get(tag, tag))
        note = opened.pop() if opened else ""
        if tag == "li":
            self._bullet = ""
        if tag == "p" and not (_TIGHT.search(note) or self._open["li"]):
            self._end_line()
        if tag in _BLOCKS and _SIGNATURE.search(note):
            self._end_signature(self._signatures.pop())

    def _end_signature(self, start: int) -> None:
        """Drops a signature whose writer saw it under dashes. Any other gets dashes, and is judged like typed ones."""
        if self._signatures or self._open["blockquote"]:
            return
        if start and self.lines[start - 1] == signatures.DASHES:
            start -= 1
        written = [without_marks(line) for line in self.lines[start:] if line.strip()]
        if written and written[0] != signatures.DASHES:
            self.lines.insert(start, signatures.DASHES)
        elif any(map(str.strip, self.lines[:start])) and signatures.is_as_declared(written):
            del self.lines[start:]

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
        self.lines.append("> " * depth + self._bullet + re.sub(r"\[/([bis])\](\s*)\[\1\]", r"\2", self._line))
        self._line = self._bullet = ""

    def _add(self, text: str) -> None:
        """Each stretch gets tags of its own, so that a cut between lines leaves none open."""
        words = marked = text.strip()
        href = self._open["a"][-1] if self._open["a"] else ""
        if words and re.fullmatch(r"https?://[^\[\]\s]+", href) and words not in href:
            marked = f"[url={href}]{marked}[/url]"
        for mark in ("s", "i", "b") if words else ():
            # Google Docs wraps all that is pasted from it in bold that is not bold.
            if self._open[mark] and not (mark == "b" and re.search("weight: *normal", self._open[mark][-1])):
                marked = f"[{mark}]{marked}[/{mark}]"
        self._line += text.replace(words, marked, 1)
