"""What an open page of a thread shows, in a few short values that its poll sends back.

Each digest covers only what its reader may see, so none of them changes when something secret happens.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils.crypto import salted_hmac

from campaigns.models import Entry, Member
from campaigns.viewer import Viewer
from combat.models import Fight, OpenQuestion
from combat.tracker import Tracker

_SCENE_FACTS = ("scene__is_locked", "scene__is_archived", "scene__is_stopped")
_CHANGES = ("edited_at", "is_hidden", "poll__votes", "poll__deadline", "poll__is_closed")
"""What may change in an entry that a page has already shown."""


@dataclass(frozen=True)
class Watch:
    """A page that sends only `after` is told only of new entries."""

    first: str = ""
    after: str = ""
    """With `first`, the ids of the entries at each end of the page."""
    posts: str = ""
    """The digest of those entries, and of all between them."""
    play: str = ""
    """The digest of the tracker, the map, who is awaited and whether the scene is open."""
    quiet: str = ""
    """The digest that `is_quiet` can work out in one query."""
    story: bool = False
    earlier: bool = False
    """Whether later pages follow, so that new entries do not belong on this one."""
    closed: bool = False
    """Whether the page has no composer."""

    @staticmethod
    def read(query: Mapping[str, str]) -> "Watch":
        sent: dict[str, Any] = {}
        for field in fields(Watch):
            sent[field.name] = (
                field.name in query if field.type is bool else query.get(field.name, "").replace("\0", "")
            )
        return Watch(**sent)

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in vars(self).items() if value or name == "after"})


def _digest(*facts: object) -> str:
    return salted_hmac("threads.watching", repr(facts), algorithm="sha256").hexdigest()[:16]


def posts_digest(viewer: Viewer, entries: Sequence[Entry], fights: Sequence[Fight]) -> str:
    shown = [(*_changes_to(entry), _roll_of(viewer, entry)) for entry in entries]
    revised = [(fight.voided, fight.revealed) for fight in fights if fight.voided or fight.revealed]
    return _digest(viewer.is_gm, shown, revised)


def _changes_to(entry: Entry) -> tuple[Any, ...]:
    """An entry's id, and then its `_CHANGES`."""
    poll = getattr(entry, "poll", None)
    of_poll = (poll.votes, poll.deadline, poll.is_closed) if poll else (None, None, None)
    return entry.uid, entry.edited_at, entry.is_hidden, *of_poll


def _roll_of(viewer: Viewer, entry: Entry) -> int | None:
    action = getattr(entry, "action", None)
    return len(action.events) if action and viewer.may_read(action.audience) else None


def play_digest(play: Mapping[str, Any]) -> str:
    """`play` is the context that `state_of_play` gives."""
    scene, tracker, soonest = play["scene"], play["tracker"], play["soonest"]
    return _digest(
        (scene.is_locked, scene.is_archived, scene.is_stopped),
        tracker and _tracker_facts(tracker),
        soonest and (soonest.deadline, soonest.is_paused),
        [(request.uid, request.deadline, request.is_paused, ticks) for request, ticks in play["requests"]],
        [character.uid for character in play["dying"]],
    )


def _tracker_facts(tracker: Tracker) -> object:
    state = tracker.state
    return (
        (tracker.fight.uid, tracker.fight.background, state.round),
        tracker.rows(),
        tracker.awaited(),
        tracker.picture(),
        [question for question in state.questions if tracker.viewer.is_gm or tracker.waits_on_me(question)],
    )


def quiet_digest(play: Mapping[str, Any], entries: Sequence[Entry]) -> str:
    scene = play["scene"]
    is_busy = bool(play["tracker"] or play["requests"])
    return _quiet_digest((scene.is_locked, scene.is_archived, scene.is_stopped), is_busy, map(_changes_to, entries))


def _quiet_digest(scene_facts: tuple[bool, ...], is_busy: bool, entries: Iterable[tuple[Any, ...]]) -> str:
    touched = [(uid, *changes) for uid, *changes in entries if any(changes)]
    return _digest(scene_facts, is_busy, touched)


def is_quiet(watch: Watch, user_id: int, slug: str, scene_uid: str) -> bool:
    """Whether one query shows that a member's page is up to date. If not, it may still be.

    This query knows no audiences, and leaves a scene in which someone is awaited to the full comparison.
    """
    seat = Member.objects.filter(user=user_id, removed=False, campaign__slug=slug, campaign__taken_down_at=None)
    mine = seat.values("campaign")
    entries = Entry.objects.filter(scene__uid=scene_uid, scene__campaign__in=mine)
    top = Entry.objects.filter(uid=watch.first or watch.after).values("number")
    touched = Q(is_hidden=True) | Q(edited_at__isnull=False) | Q(poll__isnull=False)
    rows = list(
        entries.filter(Q(number__gte=Subquery(top)), Q(uid=watch.after) | touched)
        .annotate(
            has_later=Exists(Entry.objects.filter(scene=OuterRef("scene"), number__gt=OuterRef("number"))),
            has_fight=Exists(Fight.objects.filter(scene=OuterRef("scene"), is_over=False)),
            has_questions=Exists(OpenQuestion.objects.filter(scene=OuterRef("scene"))),
        )
        .order_by("number")
        .values_list("uid", *_CHANGES, "has_later", "has_fight", "has_questions", *_SCENE_FACTS)
    )
    if not rows:
        return False
    of_entry = 1 + len(_CHANGES)
    has_later, has_fight, has_questions, *scene_facts = rows[-1][of_entry:]
    if rows[-1][0] != watch.after or (has_later and not watch.earlier):
        return False
    if not watch.quiet:
        return True
    if has_fight or has_questions:
        return False
    return watch.quiet == _quiet_digest(tuple(scene_facts), False, (row[:of_entry] for row in rows))
