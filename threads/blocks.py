"""A page of a scene, made ready for one reader."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import groupby

from django.db.models import QuerySet
from django.utils.html import escape
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import notices
from campaigns.models import Character, Entry, Member
from campaigns.viewer import Viewer
from combat import checks
from combat.models import Action, Fight, LogEntry
from rules_core.audience import Audience
from rules_core.cards import Card, cards
from rules_core.codec import load
from rules_core.events import Event
from rules_core.forms import Option
from rules_core.storage import load_event
from threads.highlights import highlights
from web.phrases import listed

MAX_HIGHLIGHTS = 5


@dataclass(frozen=True)
class Post:
    template = "thread/post.html"

    entry: Entry
    html: str
    notes_html: str
    can_reveal: bool
    speaker: str
    character: Character | None
    """Who speaks. None unless the reader may know who it is."""
    is_narration: bool
    is_mine: bool
    mentions_me: bool
    recipients: str | None
    """The label that names its readers. None when everyone in the scene may read it."""
    tell: Callable[[], list[Card]]
    told_from: Hashable
    """All that `tell` reads, so that a post that is already drawn need not be told again."""
    plan: tuple[str, ...]
    is_rolling: bool
    second_chances: list[Option]
    has_claim: bool = False
    """Whether the reader is a GM who could refuse a modifier that its check claims."""

    @cached_property
    def cards(self) -> list[Card]:
        return self.tell()

    @cached_property
    def key(self) -> Hashable:
        """All that thread/post.html shows of it."""
        entry, character = self.entry, self.character
        return (
            entry.uid,
            str(entry.author),
            entry.created_at,
            entry.edited_at,
            entry.is_hidden,
            character and (character.uid, character.portrait),
            self.speaker,
            self.is_narration,
            self.recipients,
            self.html,
            self.notes_html,
            tuple(self.plan),
            self.told_from,
            self.is_rolling,
            self.is_mine,
            self.can_reveal,
            self.has_claim,
            tuple(self.second_chances),
        )


@dataclass(frozen=True)
class Results:
    """A run of results, folded into one summary."""

    template = "thread/results.html"

    entries: list[Entry]
    cards: list[Card]
    highlights: list[Card]

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    @property
    def undone(self) -> int:
        return sum(card.is_void for card in self.cards)

    @property
    def key(self) -> Hashable:
        """All that thread/results.html shows of it."""
        return tuple(entry.uid for entry in self.entries), tuple(self.cards), tuple(self.highlights)


@dataclass(frozen=True)
class RoundMark:
    template = "thread/round.html"

    entry: Entry


@dataclass(frozen=True)
class Notice:
    template = "thread/notice.html"

    entry: Entry
    text: str


Block = Post | Results | RoundMark | Notice


def as_shown(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """The entries with all that `Thread` reads, in one query."""
    unused = (f"author__user__{f.name}" for f in User._meta.concrete_fields if f.name not in ("id", "username"))
    return entries.select_related("author__user", "action").defer("text", "notes", *unused)


def readable_html(viewer: Viewer, html: str, parts: list[dict[str, str]], speaker: Character | None) -> str:
    """A post's story, with the whisper blocks that this reader may see."""
    shown = []
    for part in (part for part in parts if viewer.may_read(part["audience"])):
        audience = Audience.parse(part["audience"])
        label = escape(_whisper_label(viewer, audience, speaker))
        framed = f'<div class="whispered"><p class="tag secret">{label}</p>{part["html"]}</div>'
        shown.append(part["html"] if audience.is_everyone else framed)
    return "".join(shown) if parts else html


def _whisper_label(
    viewer: Viewer, audience: Audience, speaker: Character | None, players: Sequence[Member] = ()
) -> str:
    names = listed([*(c.name for c in viewer.cast if c.uid in audience.ids and c != speaker), *players])
    return _("Whisper to %(names)s") % {"names": names} if names else _("For the GM alone")


def speaker_of(viewer: Viewer, entry: Entry, character: Character | None) -> str:
    return viewer.name_of(character) if character else entry.alias or _own_voice(entry)


def _own_voice(entry: Entry) -> str:
    return _("Narrator") if entry.author and entry.author.is_gm and not entry.scene.is_off_topic else str(entry.author)


class Thread:
    def __init__(self, viewer: Viewer, entries: Sequence[Entry], fights: Sequence[Fight]) -> None:
        self.viewer, self.entries = viewer, entries
        self.system = viewer.campaign.system
        self._characters = {character.pk: character for character in viewer.everyone.values()}
        names = {entry.author.uid: _own_voice(entry) for entry in entries if entry.author}
        words = names | {uid: text for fight in fights for uid, text in fight.words.items()}
        revealed = [ref for fight in fights for ref in fight.revealed]
        self.lens = replace(viewer.lens(words), revealed=frozenset(revealed))
        self._lens_key = sha256(repr((viewer.lens_key, sorted(words.items()), revealed)).encode()).digest()
        self._voices = viewer.voices
        self._fights = {fight.pk: fight for fight in fights}
        self._events = self._load_events()

    def _load_events(self) -> dict[int, list[tuple[bool, Event]]]:
        events = defaultdict(list)
        if not (results := [entry.pk for entry in self.entries if entry.kind == Entry.Kind.RESULTS]):
            return {}
        log = LogEntry.objects.filter(entry__in=results)
        seen = log if self.viewer.is_gm else log.filter(noticed=True)
        for entry_id, fight_id, number, stored in seen.order_by("number").values_list(
            "entry", "fight", "number", "event"
        ):
            # A page is read without the lock, so this may be of a fight that started since the fights were.
            is_void = fight_id in self._fights and self._fights[fight_id].is_void(number)
            events[entry_id].append((is_void, load_event(self.system, stored)))
        return events

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for (kind, _round), run in groupby(self.entries, lambda entry: (entry.kind, entry.round)):
            if kind == Entry.Kind.RESULTS:
                blocks.append(self._results(list(run)))
            elif kind == Entry.Kind.NOTICE:
                blocks += [Notice(entry, notices.sentence(entry, self.lens.name)) for entry in run]
            else:
                blocks += [self._post(entry) if kind == Entry.Kind.POST else RoundMark(entry) for entry in run]
        return blocks

    def _results(self, entries: list[Entry]) -> Results:
        stretches = groupby((pair for entry in entries for pair in self._events[entry.pk]), lambda pair: pair[0])
        told = [
            replace(card, is_void=is_void)
            for is_void, stretch in stretches
            for card in cards(self.system, (event for _void, event in stretch), self.lens)
        ]
        return Results(entries, told, highlights(told, self.viewer.reader, MAX_HIGHLIGHTS))

    def _post(self, entry: Entry) -> Post:
        viewer = self.viewer
        character = self._characters.get(entry.character_id or 0)
        action: Action | None = getattr(entry, "action", None)
        if action and not viewer.may_read(action.audience):
            action = None
        plan = load(self.system.types.plan, action.declared) if action and action.kind == Action.Kind.PLAN else None
        chances = checks.second_chances(action, character) if action and character and character in self._voices else {}
        withheld = entry.is_hidden and not viewer.is_gm
        return Post(
            entry=entry,
            html="" if withheld else readable_html(viewer, entry.html, entry.parts, character),
            is_mine=viewer.wrote(entry) and not entry.is_hidden,
            mentions_me=not viewer.reader.ids.isdisjoint(entry.mentions.split()),
            notes_html="" if withheld else entry.notes_html,
            can_reveal=bool(viewer.is_gm and action and action.can_be_revealed),
            speaker=self.lens.name(character.uid) if character else speaker_of(viewer, entry, None),
            character=character if character and viewer.sees(character) else None,
            is_narration=character is None and not entry.alias and bool(entry.author and entry.author.is_gm),
            recipients=self._recipients(entry, character),
            tell=lambda: cards(self.system, checks.events_of(viewer.campaign, action), self.lens) if action else [],
            told_from=(repr(action.events), self._lens_key) if action and action.events else None,
            plan=self.system.planning.describe_plan(plan, self.lens) if plan else (),
            is_rolling=bool(action and action.due_at),
            second_chances=list(chances),
            has_claim=bool(viewer.is_gm and action and checks.standing_claim(action)),
        )

    @staticmethod
    def _is_roll(entry: Entry) -> bool:
        return hasattr(entry, "action") and entry.action.kind != Action.Kind.PLAN

    def _recipients(self, entry: Entry, speaker: Character | None) -> str | None:
        audience = Audience.parse(entry.audience)
        if (
            audience.is_everyone
            or audience.is_all_present
            or not (entry.html or entry.notes_html or self._is_roll(entry))
        ):
            return None
        named = audience.ids - {entry.author.uid if entry.author else ""} - self.viewer.everyone.keys()
        players = [member for member in self._members if member.uid in named] if named else []
        return _whisper_label(self.viewer, audience, speaker, players)

    @cached_property
    def _members(self) -> list[Member]:
        """Read only if a whisper names someone in person, as a reply off topic does."""
        return list(self.viewer.campaign.members.select_related("user").order_by("pk"))
