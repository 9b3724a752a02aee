"""Posts are Markdown, turned into safe HTML once, when they are written."""

import nh3
from markdown_it import MarkdownIt

# Lists, underlined headings and indented code are off: they would swallow Spanish dialogue dashes
# and the indents of pasted prose.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("strikethrough")
    .disable(["list", "lheading", "code", "image", "reference"])
)


def render(text: str) -> str:
    return nh3.clean(_markdown.render(text), link_rel="nofollow noopener ugc") if text else ""
