"""A page of a scene, made ready for one reader."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet
from django.utils.html import escape
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import notices
from campaigns.models import Character, Entry, Member
from campaigns.viewer import Viewer
from combat import checks, shown_rolls
from combat.models import Action, Fight
from polls.showing import ShownPoll, show
from rules_core.audience import Audience
from rules_core.cards import Card, cards
from rules_core.codec import load
from rules_core.forms import Option
from rules_core.free_roll import FreelyRolled
from rules_core.recap import recap_of
from threads.results import Results as Results
from threads.results import can_be_brief, events_by_entry
from web.phrases import listed

MAX_HIGHLIGHTS = 5
"""A released name, for `highlights`."""

_AUTHOR_FIELDS = ("id", "uid", "campaign", "user", "former_name", "is_gm")


@dataclass(frozen=True)
class Post:
    template = "thread/post.jinja"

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
    """A released name, always None."""
    plan: tuple[str, ...]
    is_rolling: bool
    second_chances: list[Option]
    has_claim: bool = False
    """Whether the reader is a GM who could refuse a modifier that its check claims."""
    with_dice: tuple[shown_rolls.Story, shown_rolls.Story] | None = None
    """The story and the notes, if they have dice to draw. `html` and `notes_html` tell those in words."""
    poll: ShownPoll | None = None

    @cached_property
    def cards(self) -> list[Card]:
        return self.tell()

    @property
    def key(self) -> Hashable:
        """A released name. With None, `{% keep %}` draws its content afresh."""
        return None


@dataclass(frozen=True)
class RoundMark:
    template = "thread/blocks.jinja"

    entry: Entry


@dataclass(frozen=True)
class Notice:
    template = "thread/blocks.jinja"

    entry: Entry
    text: str

    @property
    def link(self) -> str:
        return notices.link_of(self.entry)


Block = Post | Results | RoundMark | Notice


def as_shown(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """The entries with all that `Thread` reads, in one query."""
    of_user = (f"author__user__{f.name}" for f in User._meta.concrete_fields if f.name not in ("id", "username"))
    of_author = (f"author__{f.name}" for f in Member._meta.concrete_fields if f.name not in _AUTHOR_FIELDS)
    return entries.select_related("author__user", "action", "poll").defer("text", "notes", *of_user, *of_author)


def readable_html(
    viewer: Viewer, html: str, parts: list[dict[str, str]], speaker: Character | None, author: Member | None = None
) -> str:
    """A post's story, with the whisper blocks that this reader may see. For others it shows no trace of them."""
    if not parts:
        return html
    readable = [(Audience.parse(part["audience"]), part["html"]) for part in parts if viewer.may_read(part["audience"])]
    if all(audience.is_everyone for audience, _html in readable):
        return html
    shown = []
    for audience, words in readable:
        if not audience.is_everyone:
            label = _whisper_label(viewer, audience, speaker, _named_in_person(viewer, audience, author))
            words = f'<div class="whispered"><p class="tag secret">{escape(label)}</p>{words}</div>'
        shown.append(words)
    return "".join(shown)


def _named_in_person(viewer: Viewer, audience: Audience, author: Member | None) -> list[Member]:
    """The readers who are there as no character, besides the writer. It makes no query if there are none."""
    named = audience.ids - {author.uid} - viewer.everyone.keys() if author else ()
    return [member for member in viewer.members if member.uid in named] if named else []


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
    def __init__(
        self,
        viewer: Viewer,
        entries: Sequence[Entry],
        fights: Sequence[Fight],
        whole_from: int = 0,
        rolls: shown_rolls.Rolls | None = None,
    ) -> None:
        """Results before the entry numbered `whole_from` are told in brief. `rolls` is as for `ShownRolls`."""
        self.viewer, self.entries = viewer, entries
        self.system = viewer.campaign.system
        self._characters = {character.pk: character for character in viewer.everyone.values()}
        names = {entry.author.uid: _own_voice(entry) for entry in entries if entry.author}
        words = names | {uid: text for fight in fights for uid, text in fight.words.items()}
        revealed = [ref for fight in fights for ref in fight.revealed]
        self.lens = replace(viewer.lens(words), revealed=frozenset(revealed))
        self._voices = viewer.voices
        self._whole_from = whole_from if can_be_brief(self.system) else 0
        self._events = events_by_entry(viewer, entries, fights, self._whole_from)
        self._rolls = shown_rolls.ShownRolls(viewer, entries, rolls)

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
        stretches = groupby((pair for entry in entries for pair in self._events.get(entry.pk, ())), itemgetter(0))
        told = [
            replace(card, is_void=True) if is_void else card
            for is_void, stretch in stretches
            for card in cards(self.system, (event for _void, event in stretch), self.lens)
        ]
        recap = recap_of(told, self.viewer.reader)
        return Results(entries, told, recap.cards, recap, is_brief=entries[0].number < self._whole_from)

    def _post(self, entry: Entry) -> Post:
        viewer = self.viewer
        character = self._characters.get(entry.character_id or 0)
        action: Action | None = getattr(entry, "action", None)
        if action and not viewer.may_read(action.audience):
            action = None
        plan = load(self.system.types.plan, action.declared) if action and action.kind == Action.Kind.PLAN else None
        chances = checks.second_chances(action, character) if action and character and character in self._voices else {}
        withheld = entry.is_hidden and not viewer.is_gm
        html = "" if withheld else readable_html(viewer, entry.html, entry.parts, character, entry.author)
        notes_html = "" if withheld else entry.notes_html
        with_dice = self._rolls.in_post(entry, html, notes_html, is_withheld=withheld)
        if with_dice and not withheld:
            html, notes_html = map(shown_rolls.as_html, with_dice)
        poll = None if withheld else getattr(entry, "poll", None)
        return Post(
            entry=entry,
            html=html,
            with_dice=with_dice,
            is_mine=viewer.wrote(entry) and not entry.is_hidden,
            mentions_me=not viewer.reader.ids.isdisjoint(entry.mentions.split()),
            notes_html=notes_html,
            can_reveal=bool(viewer.is_gm and action and action.can_be_revealed),
            speaker=self.lens.name(character.uid) if character else speaker_of(viewer, entry, None),
            character=character if character and viewer.sees(character) else None,
            is_narration=character is None and not entry.alias and bool(entry.author and entry.author.is_gm),
            recipients=self._recipients(entry, character),
            tell=lambda: self._cards(action, withheld) if action else [],
            told_from=None,
            plan=self.system.planning.describe_plan(plan, self.lens) if plan else (),
            is_rolling=bool(action and action.due_at),
            second_chances=list(chances),
            poll=show(viewer, poll) if poll else None,
            has_claim=bool(viewer.is_gm and action and checks.standing_claim(action)),
        )

    def _cards(self, action: Action, is_withheld: bool) -> list[Card]:
        events = checks.events_of(self.viewer.campaign, action)
        if is_withheld:
            # A roll's label is part of the text that the GM hid.
            events = [replace(event, label="") if isinstance(event, FreelyRolled) else event for event in events]
        return cards(self.system, events, self.lens)

    @staticmethod
    def _is_roll(entry: Entry) -> bool:
        return hasattr(entry, "action") and entry.action.kind != Action.Kind.PLAN

    def _recipients(self, entry: Entry, speaker: Character | None) -> str | None:
        audience = Audience.parse(entry.audience)
        if (
            audience.is_everyone
            or audience.is_all_present
            or not (entry.html or entry.notes_html or self._is_roll(entry) or hasattr(entry, "poll"))
        ):
            return None
        return _whisper_label(self.viewer, audience, speaker, _named_in_person(self.viewer, audience, entry.author))
