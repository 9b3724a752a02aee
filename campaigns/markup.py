"""Posts are Markdown, turned into safe HTML once, when they are written."""

import html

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


def plain_text(rendered: str) -> str:
    return html.unescape(nh3.clean(rendered.replace("</p>", "</p>\n"), tags=set())).strip()


def for_mail(rendered: str, site: str) -> str:
    """With whole addresses, which a mail needs."""
    return rendered.replace(' href="/', f' href="{site}/')
