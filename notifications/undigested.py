"""What a member can see and no digest has told them: new entries, and older ones that were withheld at the time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from campaigns.models import Entry, Member
from campaigns.viewer import Viewer
from notifications.models import Withheld
from threads.blocks import as_shown


@dataclass(frozen=True)
class Undigested:
    entries: list[Entry]
    """Oldest first."""
    last: int
    """The campaign's latest entry, whether the member can see it or not."""
    withheld: Mapping[int, set[str]]
    """For each entry that they cannot see whole, the pieces that they have been shown."""
    released: Sequence[int] = ()
    """Those of `entries` that an earlier digest withheld."""


class _Outline(NamedTuple):
    """All that decides who sees which pieces of an entry."""

    scene_audience: str
    audience: str
    is_hidden: bool
    parts: list[dict[str, str]]
    action_audience: str | None
    is_resolved: bool


def _outlines(rows: QuerySet[Any], entry: str, *more: str) -> QuerySet[Any]:
    """The fields in `more`, and then those of an `_Outline`. `entry` is the path from a row to its entry."""
    is_resolved = ExpressionWrapper(Q(**{f"{entry}action__due_at": None}), BooleanField())
    paths = (entry + name for name in ("scene__audience", "audience", "is_hidden", "parts", "action__audience"))
    return rows.values_list(*more, *paths, is_resolved)


def _outline_of(entry: Entry) -> _Outline:
    action = getattr(entry, "action", None)
    action_audience, is_resolved = (action.audience, not action.due_at) if action else (None, True)
    return _Outline(entry.scene.audience, entry.audience, entry.is_hidden, entry.parts, action_audience, is_resolved)


def _pieces(viewer: Viewer, entry: _Outline) -> dict[str, bool]:
    """The pieces of an entry that can be withheld by themselves, and whether this reader sees each."""
    if not (viewer.may_read(entry.scene_audience) and viewer.may_read(entry.audience)):
        return {"entry": False}
    sees_text = viewer.is_gm or not entry.is_hidden
    pieces = {"entry": True, "text": sees_text}
    pieces |= {f"for {part['audience']}": sees_text and viewer.may_read(part["audience"]) for part in entry.parts}
    if entry.action_audience is not None:
        pieces["result"] = viewer.may_read(entry.action_audience) and entry.is_resolved
    return pieces


def _seen(pieces: Mapping[str, bool]) -> set[str]:
    return {piece for piece, is_seen in pieces.items() if is_seen}


def _sees_more(viewer: Viewer, entry: _Outline, shown: Iterable[str]) -> bool:
    return not _seen(_pieces(viewer, entry)).issubset(shown)


def _new_entries(seats: Sequence[int]) -> QuerySet[Entry]:
    """The entries that no digest has covered, once for each seat, which is named as `seat`."""
    entries = Entry.objects.annotate(
        seat=F("scene__campaign__members"), digested_to=F("scene__campaign__members__digested_to")
    )
    return entries.filter(seat__in=seats, pk__gt=F("digested_to"))


def with_news(viewers: Sequence[Viewer]) -> set[Viewer]:
    """Those who may have something to be told, in two queries. A digest for any of the others would be empty."""
    by_seat = {viewer.member.pk: viewer for viewer in viewers}
    # A digest tells of its reader's own posts only by their dice.
    own_story = Q(author=F("seat"), kind=Entry.Kind.POST, action=None)
    new = _new_entries(list(by_seat)).exclude(own_story).exclude(kind=Entry.Kind.ROUND)
    held_back = Withheld.objects.filter(member__in=list(by_seat))
    # Most entries have the same few outlines.
    untold: list[Any] = [(seat, [], *outline) for seat, *outline in _outlines(new, "", "seat").distinct()]
    untold += _outlines(held_back, "entry__", "member", "shown").distinct()
    return {by_seat[seat] for seat, shown, *outline in untold if _sees_more(by_seat[seat], _Outline(*outline), shown)}


def find(viewer: Viewer) -> Undigested:
    return find_for_each([viewer])[viewer]


def find_for_each(viewers: Sequence[Viewer]) -> dict[Viewer, Undigested]:
    """What is undigested in each of one user's seats, in three queries."""
    by_seat = {viewer.member.pk: viewer for viewer in viewers}
    new: dict[int, list[int]] = defaultdict(list)
    shown_before: dict[int, set[str]] = {}
    to_look_at = set()
    for seat, pk, shown, outline in _untold(list(by_seat)):
        if shown is None:
            new[seat].append(pk)
        else:
            shown_before[pk] = set(shown)
        if _sees_more(by_seat[seat], outline, shown or ()):
            to_look_at.add(pk)
    in_campaign = defaultdict(list)
    for _pk, entry in sorted(as_shown(Entry.objects.select_related("scene")).in_bulk(to_look_at).items()):
        in_campaign[entry.scene.campaign_id].append(entry)
    return {
        viewer: _sort_out(viewer, in_campaign[viewer.campaign.pk], new[seat], shown_before)
        for seat, viewer in by_seat.items()
    }


def _untold(seats: Sequence[int]) -> Iterator[tuple[int, int, list[str] | None, _Outline]]:
    """Each entry that a seat has not been told whole: the seat, the entry, and any pieces that it was shown."""
    for seat, pk, *outline in _outlines(_new_entries(seats), "", "seat", "pk"):
        yield seat, pk, None, _Outline(*outline)
    held_back = Withheld.objects.filter(member__in=seats)
    for seat, pk, shown, *outline in _outlines(held_back, "entry__", "member", "entry", "shown"):
        yield seat, pk, shown, _Outline(*outline)


def _sort_out(viewer: Viewer, loaded: list[Entry], new: list[int], shown_before: Mapping[int, set[str]]) -> Undigested:
    """Judges the entries again as they were loaded, since that is how they will be told."""
    withheld: dict[int, set[str]] = {pk: set() for pk in new}
    entries = []
    for entry in loaded:
        entry.scene.campaign = viewer.campaign
        pieces, before = _pieces(viewer, _outline_of(entry)), shown_before.get(entry.pk, set())
        shown = before | _seen(pieces)
        if shown == before:
            continue
        entries.append(entry)
        withheld[entry.pk] = shown
        if shown >= pieces.keys():
            del withheld[entry.pk]
    released = [entry.pk for entry in entries if entry.pk in shown_before]
    return Undigested(entries, max(new, default=viewer.member.digested_to), withheld, released)


def mark_told(member_id: int, found: Undigested) -> None:
    """Records that a digest has told all this. `digested_to` moves apart from it."""
    if found.released:
        Withheld.objects.filter(member=member_id, entry__in=found.released).delete()
    # The campaign may have been deleted while the mail was on its way.
    if found.withheld and Member.objects.filter(pk=member_id).exists():
        rows = [Withheld(member_id=member_id, entry_id=pk, shown=sorted(shown)) for pk, shown in found.withheld.items()]
        Withheld.objects.bulk_create(rows, ignore_conflicts=True)
