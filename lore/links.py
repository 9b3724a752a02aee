"""Links between pages, typed as `[[Title]]` or `[[Title|other words]]`.

They are made for each reader. To someone who may not read a page, a link to it is plain words, like one to no page.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from django.utils.http import urlencode
from markdown_it.token import Token

from campaigns.viewer import Viewer
from campaigns.writing.syntax import stored
from campaigns.writing.syntax.tokens import element, text_token
from lore.reading import pages_for, versions_for
from rules_core.forms import folded
from web.addresses import address

_LINK = re.compile(r"\[\[([^\[\]|]{1,120})(?:\|([^\[\]]{1,200}))?\]\]")
_NO_LINKS_IN = ("a", "code", "pre")


def title_key(title: str) -> str:
    """What two titles have in common if they differ only in case, accents or spaces."""
    return " ".join(folded(title).split())


def as_words(text: str) -> str:
    """A page's text or HTML, with only the words of each link."""
    return _LINK.sub(lambda link: link[2] or link[1], text)


class Links:
    """One reader's links. With `offers_missing`, a title that no page has leads to the form that makes it."""

    def __init__(self, viewer: Viewer, *, offers_missing: bool = False) -> None:
        self._viewer, self._offers_missing = viewer, offers_missing

    def draw(self, html: str) -> str:
        return stored.as_html(list(self._with_links(stored.tokens_in(html)))) if "[[" in html else html

    @cached_property
    def _pages(self) -> dict[str, str]:
        """Each page's id by its title, and by those that it had, so that renaming it breaks no link."""
        earlier = versions_for(self._viewer).order_by("pk").values_list("title", "page__uid")
        present = pages_for(self._viewer).values_list("title", "uid")
        return {title_key(title): uid for title, uid in (*earlier, *present)}

    def _with_links(self, tokens: list[Token]) -> Iterator[Token]:
        depth = 0
        for token in tokens:
            if token.tag in _NO_LINKS_IN:
                depth += token.nesting
            if token.type != "text" or depth:
                yield token
                continue
            at = 0
            for link in _LINK.finditer(token.content):
                yield text_token(token.content[at : link.start()])
                yield from self._link(link[1].strip(), (link[2] or link[1]).strip())
                at = link.end()
            yield text_token(token.content[at:])

    def _link(self, title: str, words: str) -> list[Token]:
        slug = self._viewer.campaign.slug
        if uid := self._pages.get(title_key(title)):
            target = address("page", slug, uid)
        elif self._offers_missing:
            target = f"{address('new_page', slug)}?{urlencode({'title': title})}"
        else:
            return [text_token(words)]
        return [element("a", href=target), text_token(words), element("a", nesting=-1)]
