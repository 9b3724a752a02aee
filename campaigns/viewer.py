"""Who may see what: the one rule behind every page, fragment and export."""

import operator
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.appearances import place
from campaigns.models import Campaign, Character, Entry, Member, Scene
from rules_core.audience import Audience, Reader
from rules_core.telling import THE_GM, Lens
from web.compiled import by_key, fetch

UNSEEN = "unseen:"
"""With a hidden fighter's id, the key of its number among a fight's words."""

_SPECTATOR = "spectator"


def readable_by(reader: Reader, field: str = "audience") -> Q:
    """The filter for rows whose audience holds the reader. It is `Reader.is_in` for queries."""
    return holding_any(keys_of(reader), field)


def keys_of(reader: Reader) -> list[str]:
    """The ids that admit a reader to an audience. Only the GM has none, and needs none."""
    return [] if reader.gm else sorted(reader.keys)


def holding_any(keys: Iterable[Any], field: str = "audience") -> Q:
    """The filter for audiences with any of the keys. Ids are random and of one length, so none is part of another."""
    return reduce(operator.or_, (Q(**{f"{field}__contains": key}) for key in keys), Q())


@by_key
def _characters(campaign: Any) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign).select_related("engagement").order_by("pk")


@by_key
def _characters_and_players(campaign: Any) -> QuerySet[Character]:
    """The characters with their players, since the GM's tracker says who has stopped posting."""
    return _characters(campaign).select_related("player")


class Viewer:
    """One member looking at their campaign. Something forbidden answers like something missing."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.campaign = member.campaign
        self.is_gm = member.is_gm
        self.is_preview = False
        """Whether a GM is looking through this member's eyes."""

    @staticmethod
    def spectator(campaign: Campaign) -> "Viewer":
        return Viewer(Member(pk=0, uid=_SPECTATOR, campaign=campaign))

    @property
    def is_spectator(self) -> bool:
        return self.member.uid == _SPECTATOR

    @property
    def is_passive(self) -> bool:
        """Whether whoever is looking leaves no marks here, and has no private notes or drafts."""
        return self.is_spectator or self.is_preview

    @cached_property
    def everyone(self) -> dict[str, Character]:
        """Every character by id, the hidden included. Never hand this to a page."""
        characters = fetch(_characters_and_players if self.is_gm else _characters, self.campaign.pk)
        for character in characters:
            character.campaign = self.campaign
        return {character.uid: character for character in characters}

    @cached_property
    def members(self) -> list[Member]:
        """Every seat, the empty ones included."""
        return list(self.campaign.members.select_related("user").order_by("pk"))

    @cached_property
    def own(self) -> list[Character]:
        return [character for character in self.everyone.values() if self.plays(character)]

    def plays(self, character: Character) -> bool:
        return self.member.pk in (character.player_id, character.stand_in_id)

    @property
    def playing(self) -> list[Character]:
        """Their own characters without the retired."""
        return [character for character in self.own if not character.is_retired]

    @cached_property
    def reader(self) -> Reader:
        return self.reader_for(self.own)

    def reader_for(self, own: Iterable[Character]) -> Reader:
        """What `reader` is, given the characters that this member plays."""
        return Reader(frozenset([*self.member.seat_ids, *(character.uid for character in own)]), self.is_gm)

    @property
    def cast(self) -> list[Character]:
        return [character for character in self.everyone.values() if self.sees(character) and not character.in_bestiary]

    @property
    def active_cast(self) -> list[Character]:
        """Those who can be chosen for something new: not the retired, nor the creatures of past fights."""
        return [character for character in self.cast if not (character.is_retired or character.is_spent)]

    @property
    def with_sheets(self) -> list[Character]:
        """The active cast without the NPCs that are only a name and a face: those whom the rules can act on."""
        return [character for character in self.active_cast if character.has_sheet]

    @property
    def bestiary(self) -> list[Character]:
        return [character for character in self.everyone.values() if character.in_bestiary and self.is_gm]

    @property
    def voices(self) -> list[Character]:
        """The characters that this member may post as."""
        return [c for c in self.active_cast if c in self.own or (self.is_gm and c.is_npc)]

    def party_in(self, scene: Scene) -> list[Character]:
        """The player characters who are in a scene."""
        audience = Audience.parse(scene.audience)
        return [c for c in self.active_cast if not c.is_npc and (audience.is_everyone or c.uid in audience.ids)]

    def sees(self, character: Character) -> bool:
        if self.is_gm:
            return True
        if character.hidden or character.in_bestiary:
            return False
        if character.is_npc and character.known_in:
            return not self._places.isdisjoint(character.known_in.split())
        return True

    @cached_property
    def _places(self) -> frozenset[str]:
        """The words of a `known_in` by which this member would know of a creature."""
        return frozenset(place(scene, key) for scene in self.scene_uids for key in self.reader.keys)

    @cached_property
    def scene_uids(self) -> list[str]:
        """The ids of the scenes that this member may enter."""
        return list(self.scenes().values_list("uid", flat=True))

    def controls(self, character: Character) -> bool:
        """Whether this member may read and change the sheet."""
        return self.is_gm or character in self.own

    def owns(self, character: Character) -> bool:
        """Whether this member may retire or delete it, which a stand-in may not."""
        return self.is_gm or character.player_id == self.member.pk

    def wrote(self, entry: Entry) -> bool:
        return entry.author is not None and entry.author.uid in self.member.seat_ids

    def may_read(self, audience: str) -> bool:
        return self.reader.is_in(Audience.parse(audience))

    def name_of(self, character: Character) -> str:
        return character.name if self.sees(character) else public_name(character)

    def portrait_of(self, uid: str) -> str:
        """The address of a character's portrait. Empty if it has none, or if that would give it away."""
        character = self.everyone.get(uid)
        return character.portrait_url if character and character.portrait and self.sees(character) else ""

    def lens(self, words: Mapping[str, str] | None = None) -> Lens:
        return _lens(self.everyone, self.reader, words or {})

    @property
    def lens_key(self) -> object:
        """All that `lens` depends on, besides its words and the language."""
        cast = [(c.uid, c.name, c.alias, c.hidden, c.veiled) for c in self.everyone.values()]
        return self.is_gm, sorted(self.reader.ids), cast

    def public_lens(self, words: Mapping[str, str]) -> Lens:
        """The lens for what the GM will publish: it shows only what every player may know."""
        return _lens(self.everyone, Reader(), words)

    def character(self, uid: str) -> Character:
        character = self.everyone.get(uid)
        if character is None or not self.sees(character):
            raise Http404
        return character

    def controlled_character(self, uid: str) -> Character:
        character = self.character(uid)
        if not self.controls(character):
            raise Http404
        return character

    def scenes(self) -> QuerySet[Scene]:
        scenes = self.campaign.scenes.filter(readable_by(self.reader))
        return scenes.filter(is_off_topic=False) if self.is_spectator else scenes

    def may_enter(self, scene: Scene) -> bool:
        """Whether one of the campaign's scenes is among `scenes`."""
        return self.may_read(scene.audience) and not (self.is_spectator and scene.is_off_topic)

    def may_post_in(self, scene: Scene) -> bool:
        """Whether a scene that this member may enter is open to their posts."""
        return self.is_gm or not (scene.is_closed or self.is_spectator)

    def scene(self, uid: str) -> Scene:
        return get_object_or_404(self.scenes(), uid=uid)

    def post(self, uid: str) -> Entry:
        posts = Entry.objects.filter(readable_by(self.reader), scene__in=self.scenes(), kind=Entry.Kind.POST)
        return get_object_or_404(posts.select_related("scene__campaign", "character", "author__user"), uid=uid)

    def entries(self, scene: Scene) -> QuerySet[Entry]:
        return scene.entries.filter(readable_by(self.reader))


def public_name(character: Character) -> str:
    return (character.alias or _("Something unseen")) if character.hidden else character.name


def _numbered_name(character: Character, characters: Mapping[str, Character], words: Mapping[str, str]) -> str:
    """A public name, with a number if players have noticed another creature under the same alias."""
    number = words.get(UNSEEN + character.uid)
    if not (character.hidden and number):
        return public_name(character)
    namesakes = [c for c in characters.values() if UNSEEN + c.uid in words and c.alias == character.alias]
    return f"{public_name(character)} {number}" if len(namesakes) > 1 else public_name(character)


def _lens(characters: Mapping[str, Character], reader: Reader, words: Mapping[str, str]) -> Lens:
    def name(uid: str) -> str:
        if character := characters.get(uid):
            return character.name if reader.gm else _numbered_name(character, characters, words)
        return words.get(uid) or _("Someone")

    def sees(uid: str) -> bool:
        return reader.gm or uid not in characters or not characters[uid].hidden

    def knows(uid: str) -> bool:
        return reader.gm or (sees(uid) and uid != THE_GM and not (uid in characters and characters[uid].veiled))

    return Lens(reader, name, knows, sees)
