"""The searchable side of posts: one row for each stretch of text that has its own audience."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db import connection
from django.db.models import BooleanField, Model, QuerySet, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Replace
from django.utils.html import escape

from campaigns.locking import needs_lock
from campaigns.models import Entry, Passage
from campaigns.viewer import Viewer, readable_by
from campaigns.writing import markup, terms
from rules_core.audience import EVERYONE
from rules_core.forms import folded

MAX_QUERY_WORDS = 10
_AROUND = 90
_Row = TypeVar("_Row", bound=Model)


@needs_lock
def index(entry: Entry, *, is_new: bool = False) -> None:
    """Stores a post's passages."""
    if not is_new:
        entry.passages.all().delete()
    # A new post has no poll yet, and asking would cost every reply a query.
    Passage.objects.bulk_create(unsaved(entry, None if is_new else getattr(entry, "poll", None)))


def unsaved(entry: Entry, poll: Any) -> list[Passage]:
    """The passages of a post and of its poll, if it has one.

    A post opens only its author's own uploads to its readers: naming another's address gains nothing.
    """

    def may_show(uid: str) -> bool:
        return entry.author is not None and uid.startswith(entry.author.seat_ids)

    asked = escape(" · ".join([poll.question, *poll.options])) if poll else ""
    stretches = [(str(EVERYONE), entry.html + entry.notes_html + (asked and f"<p>{asked}</p>"))]
    stretches += [(part["audience"], part["html"]) for part in entry.parts if part["audience"] != str(EVERYONE)]
    return [
        Passage(
            entry=entry,
            audience=audience,
            text=excerpt_of(html) if "<details" in html else text,
            words=terms.indexed(text),
            images=" ".join(filter(may_show, markup.images_in(html))),
        )
        for audience, html in stretches
        if html and ((text := " ".join(markup.plain_text(html).split())) or markup.images_in(html))
    ]


def excerpt_of(html: str) -> str:
    """The text that a search shows. A spoiler's words can be found, but stay folded."""
    return " ".join(markup.plain_text(markup.without_spoilers(html)).split())


def words_of(text: str) -> list[str]:
    """A text's words, without case or accents."""
    return terms.WORD.findall(folded(text))


def visible(viewer: Viewer) -> QuerySet[Passage]:
    reader = viewer.reader
    passages = Passage.objects.filter(
        readable_by(reader), readable_by(reader, "entry__audience"), entry__scene__in=viewer.scenes()
    )
    return passages if viewer.is_gm else passages.filter(entry__is_hidden=False)


def search(viewer: Viewer, query: str) -> QuerySet[Passage]:
    """Passages with each quoted phrase of the query, and a form or the start of each other word. Newest first."""
    wanted = terms.read_query(query, MAX_QUERY_WORDS)
    if not wanted.words:
        return Passage.objects.none()
    # Phrases are not left to the index: PostgreSQL's keeps only the first 256 places of a word.
    return with_phrases(visible(viewer).filter(_in_the_index(wanted.words)), wanted.phrases).order_by("-entry")


def with_phrases(rows: QuerySet[_Row], phrases: list[str]) -> QuerySet[_Row]:
    """The rows whose `words` have each of a query's phrases."""
    rows = rows.alias(without_enye=Replace("words", Value(terms.ENYE), Value("n"), output_field=TextField()))
    for phrase in phrases:
        rows = rows.filter(**{"words__contains" if terms.ENYE in phrase else "without_enye__contains": phrase})
    return rows


def _in_the_index(words: list[terms.Wanted]) -> RawSQL:
    if connection.vendor == "postgresql":
        sql = "to_tsvector('simple', words) @@ to_tsquery('simple', %s)"
        start, whole, either, both = "'{}':*", "'{}'", " | ", " & "
    else:
        sql = "campaigns_passage.id IN (SELECT rowid FROM passage_search WHERE passage_search MATCH %s)"
        start, whole, either, both = '"{}"*', '"{}"', " OR ", " AND "
    choices = (either.join([start.format(word.start), *map(whole.format, sorted(word.stems))]) for word in words)
    return RawSQL(sql, [both.join(f"({choice})" for choice in choices)], output_field=BooleanField())


def snippet(passage: Passage, query: str) -> Iterator[tuple[str, bool]]:
    return around_first_hit(passage.text, query)


def around_first_hit(text: str, query: str) -> Iterator[tuple[str, bool]]:
    """The text around the first hit, in pieces, each saying whether it is a hit."""
    hits = _hits(text, terms.read_query(query, MAX_QUERY_WORDS))
    at = max(0, (hits[0][0] if hits else text.find(markup.FOLDED)) - _AROUND)
    if at:
        # From the start of a word.
        at = max(at, text.find(" ", at, at + _AROUND) + 1)
    end = at + 3 * _AROUND
    yield "…" * bool(at), False
    for first, last in (hit for hit in hits if hit[1] <= end):
        yield text[at:first], False
        yield text[first:last], True
        at = last
    yield text[at:end] + "…" * (end < len(text)), False


def _hits(text: str, query: terms.Query) -> list[tuple[int, int]]:
    """Where each word that the query finds starts and ends. A phrase's words count only within the phrase."""
    words, stems = list(terms.WORD.finditer(text)), terms.Stems()
    found_by = {word: stems.finding(word.lower()) for word in {word[0] for word in words}}
    loose = [wanted for wanted in query.words if wanted.stems]
    matching = {word for word, found in found_by.items() if any(wanted.is_met_by(found) for wanted in loose)}
    places = {place for place, word in enumerate(words) if word[0] in matching}
    for phrase in map(str.split, query.phrases):
        for start in range(len(words) - len(phrase) + 1):
            if all(each in found_by[words[start + step][0]] for step, each in enumerate(phrase)):
                places.update(range(start, start + len(phrase)))
    return [words[place].span() for place in sorted(places)]


def shows_image(viewer: Viewer, uid: str) -> bool:
    return uid.startswith(viewer.member.seat_ids) or visible(viewer).filter(images__contains=uid).exists()
