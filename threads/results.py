"""A page's results. Recent ones come whole, and earlier ones as a brief recap until they are asked for."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaigns.models import Entry
from campaigns.viewer import Viewer
from combat.models import Fight, LogEntry
from rules_core.cards import Card
from rules_core.events import CORE_EVENTS, Event
from rules_core.recap import Recap
from rules_core.storage import load_event
from rules_core.system import System
from web.compiled import by_key, fetch

_WHOLE_ROUNDS = 2
"""The round that is open, and the one that has just been played."""


@dataclass(frozen=True)
class Results:
    """A run of results, led by its recap."""

    template = "thread/results.jinja"

    entries: list[Entry]
    cards: list[Card]
    highlights: list[Card]
    """The cards that the recap tells of."""
    recap: Recap | None = None
    is_brief: bool = False
    """Whether `cards` has only what the recap needs."""

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    @cached_property
    def undone(self) -> int:
        return sum(card.is_void for card in self.cards)

    @property
    def key(self) -> Hashable:
        """A released name. With None, `{% keep %}` draws its content afresh."""
        return None


def first_whole(entries: Sequence[Entry], is_wanted: Callable[[Entry], bool]) -> int:
    """The number of the entry from which a page's results come whole: its last rounds, and any that are wanted."""
    headings = [entry for entry in entries if entry.kind == Entry.Kind.ROUND]
    first_round = (headings[-1].round or 1) - _WHOLE_ROUNDS + 1 if headings else 0
    if len(headings) < _WHOLE_ROUNDS or first_round < 1:
        return 0
    # A rewind repeats a heading, or goes back to an earlier one.
    recent = takewhile(lambda heading: (heading.round or 1) >= first_round, reversed(headings))
    wanted = [entry for entry in entries if entry.kind == Entry.Kind.RESULTS and is_wanted(entry)]
    start = min(entry.number for entry in (*recent, *wanted))
    # From a heading, so that no round is cut in two.
    return max((heading.number for heading in headings if heading.number <= start), default=0)


def can_be_brief(system: System) -> bool:
    """Whether a system says which of its events a recap needs."""
    return any(event.is_recapped for event in system.types.events)


def events_by_entry(
    viewer: Viewer, entries: Sequence[Entry], fights: Sequence[Fight], whole_from: int
) -> dict[int, list[tuple[bool, Event]]]:
    """The events that a reader may know of in some entries of one scene, each with whether it was rewound."""
    events = defaultdict(list)
    numbers = {entry.pk: entry.number for entry in entries if entry.kind == Entry.Kind.RESULTS}
    if not numbers:
        return {}
    system, by_pk = viewer.campaign.system, {fight.pk: fight for fight in fights}
    span = min(numbers.values()), max(numbers.values())
    for row in fetch(_query_for(system), entries[0].scene_id, *span, whole_from):
        if row.entry_id in numbers and (row.noticed or viewer.is_gm):
            # A page is read without the lock, so this may be of a fight that started since the fights were.
            is_void = row.fight_id in by_pk and by_pk[row.fight_id].is_void(row.number)
            events[row.entry_id].append((is_void, load_event(system, row.event)))
    return events


@cache
def _query_for(system: System) -> Callable[..., QuerySet[LogEntry]]:
    kinds = [event.kind for event in (*CORE_EVENTS, *system.types.events) if event.is_recapped]

    @by_key
    def _told_events(scene: Any, first: Any, last: Any, whole_from: Any) -> QuerySet[LogEntry]:
        in_span = Q(entry__scene=scene, entry__number__gte=first, entry__number__lte=last)
        is_needed = Q(entry__number__gte=whole_from) | Q(kind__in=kinds)
        rows = LogEntry.objects.alias(kind=Cast(KT("event__kind"), TextField()))
        return rows.filter(in_span & is_needed).defer("round").order_by("number")

    return _told_events
