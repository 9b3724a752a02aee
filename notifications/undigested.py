"""What a member can see and no digest has told them: new entries, and older ones that were withheld at the time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.db.models import Max, Q

from campaigns.models import Entry, Member
from campaigns.viewer import Viewer, readable_by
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


def find(viewer: Viewer) -> Undigested:
    member = viewer.member
    # First, so that what is posted meanwhile is left whole for the next digest.
    new = Entry.objects.filter(scene__campaign=viewer.campaign, pk__gt=member.digested_to)
    last = new.aggregate(last=Max("pk"))["last"] or member.digested_to
    new = new.filter(pk__lte=last)
    withheld: dict[int, set[str]] = {pk: set() for pk in new.values_list("pk", flat=True)}

    held_back = Withheld.objects.filter(member=member)
    shown_before = {entry: set(shown) for entry, shown in held_back.values_list("entry", "shown")}
    visible = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes())
    to_look_at = visible.filter(Q(pk__gt=member.digested_to, pk__lte=last) | Q(pk__in=held_back.values("entry")))
    entries = []
    for entry in as_shown(to_look_at).prefetch_related("scene__campaign").order_by("pk"):
        pieces = dict(_pieces(viewer, entry))
        before = shown_before.get(entry.pk, set())
        shown = before | {piece for piece, is_shown in pieces.items() if is_shown}
        if shown == before:
            continue
        entries.append(entry)
        withheld[entry.pk] = shown
        if shown >= pieces.keys():
            del withheld[entry.pk]
    return Undigested(entries, last, withheld)


def _pieces(viewer: Viewer, entry: Entry) -> Iterator[tuple[str, bool]]:
    """The pieces of an entry that can be withheld by themselves, and whether this reader sees each."""
    yield "entry", True
    sees_text = viewer.is_gm or not entry.is_hidden
    yield "text", sees_text
    for part in entry.parts:
        yield f"for {part['audience']}", sees_text and viewer.may_read(part["audience"])
    if action := getattr(entry, "action", None):
        yield "result", viewer.may_read(action.audience) and not action.due_at


def mark_told(member_id: int, found: Undigested) -> None:
    """Records that a digest has told all this. `digested_to` moves apart from it."""
    Withheld.objects.filter(member=member_id, entry__in=[entry.pk for entry in found.entries]).delete()
    # The campaign may have been deleted while the mail was on its way.
    if Member.objects.filter(pk=member_id).exists():
        rows = [Withheld(member_id=member_id, entry_id=pk, shown=sorted(shown)) for pk, shown in found.withheld.items()]
        Withheld.objects.bulk_create(rows, ignore_conflicts=True)
