"""The searchable side of posts: one row for each stretch of text that has its own audience."""

import re
from collections.abc import Iterator

from django.db import connection
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.locking import needs_lock
from campaigns.models import Entry, Passage
from campaigns.viewer import Viewer, readable_by
from campaigns.writing import markup
from rules_core.audience import EVERYONE
from rules_core.forms import folded

MAX_QUERY_WORDS = 10
_AROUND = 90


@needs_lock
def index(entry: Entry, *, is_new: bool = False) -> None:
    """Stores a post's passages.

    A post opens only its author's own uploads to its readers: naming another's address gains nothing.
    """
    if not is_new:
        entry.passages.all().delete()

    def may_show(uid: str) -> bool:
        return entry.author is not None and uid.startswith(entry.author.seat_ids)

    stretches = [(str(EVERYONE), entry.html + entry.notes_html)]
    stretches += [(part["audience"], part["html"]) for part in entry.parts if part["audience"] != str(EVERYONE)]
    Passage.objects.bulk_create(
        Passage(
            entry=entry,
            audience=audience,
            text=text,
            words=" ".join(words_of(text)),
            images=" ".join(filter(may_show, markup.images_in(html))),
        )
        for audience, html in stretches
        if html and ((text := " ".join(markup.plain_text(html).split())) or markup.images_in(html))
    )


def words_of(text: str) -> list[str]:
    """A text's words, folded here and not by the database, so that SQLite and PostgreSQL find the same posts."""
    return re.findall(r"[^\W_]+", folded(text))


def visible(viewer: Viewer) -> QuerySet[Passage]:
    reader = viewer.reader
    passages = Passage.objects.filter(
        readable_by(reader), readable_by(reader, "entry__audience"), entry__scene__in=viewer.scenes()
    )
    return passages if viewer.is_gm else passages.filter(entry__is_hidden=False)


def search(viewer: Viewer, query: str) -> QuerySet[Passage]:
    """Passages with a word that starts like each word of the query, newest first."""
    words = [word[:100] for word in words_of(query)[:MAX_QUERY_WORDS]]
    if not words:
        return Passage.objects.none()
    if connection.vendor == "postgresql":
        sql, terms = (
            "to_tsvector('simple', words) @@ to_tsquery('simple', %s)",
            " & ".join(f"'{word}':*" for word in words),
        )
    else:
        sql = "campaigns_passage.id IN (SELECT rowid FROM passage_search WHERE passage_search MATCH %s)"
        terms = " ".join(f'"{word}"*' for word in words)
    return visible(viewer).filter(RawSQL(sql, [terms], output_field=BooleanField())).order_by("-entry")


def snippet(passage: Passage, query: str) -> Iterator[tuple[str, bool]]:
    """The text around the first hit, in pieces, each saying whether it is a hit."""
    wanted = tuple(words_of(query))
    hits = [word for word in re.finditer(r"[^\W_]+", passage.text) if folded(word[0]).startswith(wanted)]
    at = max(0, hits[0].start() - _AROUND) if hits else 0
    end = at + 3 * _AROUND
    yield "…" * bool(at), False
    for hit in (hit for hit in hits if hit.end() <= end):
        yield passage.text[at : hit.start()], False
        yield hit[0], True
        at = hit.end()
    yield passage.text[at:end] + "…" * (end < len(passage.text)), False


def shows_image(viewer: Viewer, uid: str) -> bool:
    return uid.startswith(viewer.member.seat_ids) or visible(viewer).filter(images__contains=uid).exists()
