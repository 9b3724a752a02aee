"""The pages that one reader may see, by the one rule of `campaigns.viewer`."""

import operator
from functools import reduce

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer, readable_by
from campaigns.writing import passages, terms
from lore.models import Page, Version
from rules_core.forms import folded


def pages_for(viewer: Viewer) -> QuerySet[Page]:
    return viewer.campaign.pages.filter(readable_by(viewer.reader))


def page_for(viewer: Viewer, uid: str) -> Page:
    return get_object_or_404(pages_for(viewer), uid=uid)


def versions_for(viewer: Viewer) -> QuerySet[Version]:
    """The earlier texts of the reader's pages, as far as they could read those at the time."""
    return Version.objects.filter(readable_by(viewer.reader), page__in=pages_for(viewer))


def by_kind(pages: QuerySet[Page]) -> list[tuple[str, list[Page]]]:
    """Pages under their kinds' names, in alphabetical order."""
    in_order = sorted(pages, key=lambda page: folded(page.title))
    groups = [(str(name), [page for page in in_order if page.kind == kind]) for kind, name in Page.Kind.choices]
    return [(name, group) for name, group in groups if group]


def may_edit(viewer: Viewer, page: Page) -> bool:
    return viewer.is_gm or (page.is_editable and not viewer.is_spectator)


def shows_image(viewer: Viewer, uid: str) -> bool:
    """Whether a picture is the reader's own, or is in a post or a page that they may read."""
    in_pages = (rows.filter(images__contains=uid) for rows in (pages_for(viewer), versions_for(viewer)))
    return passages.shows_image(viewer, uid) or any(rows.exists() for rows in in_pages)


def search(viewer: Viewer, query: str) -> QuerySet[Page]:
    """The pages that a query finds, as `passages.search` finds posts. They are few, and need no index."""
    wanted = terms.read_query(query, passages.MAX_QUERY_WORDS)
    if not wanted.words:
        return Page.objects.none()
    found = pages_for(viewer).alias(spaced=Concat("words", Value(" "), output_field=TextField()))
    for word in wanted.words:
        forms = [f" {word.start}", *(f" {stem} " for stem in word.stems)]
        found = found.filter(reduce(operator.or_, (Q(spaced__contains=form) for form in forms)))
    return passages.with_phrases(found, wanted.phrases).order_by("title")
