"""Whom a typed name means: a character by any part of its name, a member by their username, or the GM."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from rules_core.audience import Audience
from rules_core.forms import folded

# Markup can be rendered with no site set up.
if TYPE_CHECKING:
    from campaigns.models import Campaign, Character, Member, Scene

_THE_GM = {"gm", "dj", "dm", "director", "directora", "master", "narrador", "narradora", "narrator"}
# Other games' words for the GM. They may as well be a creature's name, so they only make a tag doubtful.
_MAYBE_THE_GM = {"guardian", "keeper", "storyteller", "referee"}
_PARTICLES = {"de", "del", "el", "la", "los", "las", "y", "the", "of", "and", "no", "von", "van"}
_WITHOUT_APOSTROPHES = str.maketrans("", "", "'’‘´`ʼ")
_WORD = re.compile(r"[^\W_]+(?:['’‘´`][^\W_]+)*")
_POSSESSIVE = re.compile(r"['’]s$")
_SEPARATOR = re.compile(r"([,;&/]| (?:y|e|and) )")
_MAX_NAME_LENGTH = 80

_Key = tuple[str, ...]


def _plain(name: str) -> str:
    return folded(name.translate(_WITHOUT_APOSTROPHES))


def _key(name: str) -> _Key:
    """A name's words. One with no letters, such as an emoji, is its own word."""
    plain = _plain(name)
    return tuple(re.findall(r"[^\W_]+", plain)) or (plain,)


def _as_a_title(name: str) -> str:
    return re.sub("^(?:el|la|the) | de juego$", "", folded(name))


class _Index:
    """Characters by each run of words in their names."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.by_part: dict[_Key, list[Character]] = defaultdict(list)
        for character in characters:
            words = _key(character.name)
            for part in {words[start:end] for end in range(len(words) + 1) for start in range(end)}:
                self.by_part[part].append(character)

    def find(self, typed: str) -> list[Character]:
        """Those with this whole name, or else those with this part of one."""
        key = _key(typed)
        found = self.by_part.get(key, [])
        # "Ana, Luis" is two people, even beside a character called Ana Luis.
        if _SEPARATOR.search(typed):
            found = [each for each in found if _plain(typed).replace(" ", "") in _plain(each.name).replace(" ", "")]
        whole = [each for each in found if _key(each.name) == key]
        exact = [each for each in whole if each.name == typed]
        return exact or whole or ([] if key[-1] in _PARTICLES else found)


class Names:
    """The people whom a post may name. It reads the campaign only if the text needs that.

    `settled` has the audiences of the whispers that a post already holds, by their names as typed.
    """

    def __init__(
        self,
        party: Sequence[Character] = (),
        scene: Scene | None = None,
        settled: Mapping[str, str] | None = None,
        campaign: Campaign | None = None,
    ) -> None:
        self.party = party
        self.settled = settled or {}
        self._scene = scene
        self._campaign = campaign or (scene.campaign if scene else party[0].campaign if party else None)

    @cached_property
    def _present(self) -> _Index:
        return _Index(self.party)

    @cached_property
    def _played(self) -> _Index:
        """Every player character, in the scene or not."""
        return _Index(list(self._campaign.characters.exclude(player=None)) if self._campaign else [])

    @cached_property
    def _members(self) -> dict[str, list[Member]]:
        members = defaultdict(list)
        for member in self._campaign.members.select_related("user") if self._campaign else ():
            if member.user:
                members[folded(member.user.username)].append(member)
        return dict(members)

    def listeners(self, typed: str) -> list[str]:
        """The ids of those whom a whisper names. Raises `ValidationError` unless each name is of just one."""
        pieces = _SEPARATOR.split(typed)
        found: list[str] = []
        while pieces:
            # A name may hold a comma, so the longest run of pieces that is someone's name goes first.
            length = next((n for n in (5, 3) if n <= len(pieces) and self._present.find("".join(pieces[:n]))), 1)
            name, pieces = "".join(pieces[:length]).strip("\"'“”«»‘’ @"), pieces[length + 1 :]
            if name or not typed.strip(",; \"'"):
                found += self._one_listener(name)
        return found

    def _one_listener(self, name: str) -> list[str]:
        characters = self._present.find(name) if name else []
        if _as_a_title(name) in _THE_GM and not any(_key(each.name) == _key(name) for each in characters):
            return []
        meanings = [[each.uid] for each in characters]
        if not any(each.name == name for each in characters):
            meanings += [
                self._ids_of(member)
                for member in self._users(name)
                if self._can_hear(member) and not any(each.player_id == member.pk for each in characters)
            ]
        if len(meanings) == 1:
            return meanings[0]
        message = _("A whisper names “%(name)s”, which is not one character of this scene. They are: %(names)s.")
        raise ValidationError(message % {"name": name, "names": ", ".join(each.name for each in self.party)})

    def _users(self, name: str) -> list[Member]:
        members = self._members.get(folded(name), [])
        return [member for member in members if str(member) == name] or members

    def _can_hear(self, member: Member) -> bool:
        audience = Audience.parse(self._scene.audience) if self._scene else Audience()
        is_in_scene = audience.is_everyone or member.uid in audience.ids
        plays_here = any(member.pk in (each.player_id, each.stand_in_id) for each in self.party)
        return not member.removed and (member.is_gm or is_in_scene or plays_here)

    def _ids_of(self, member: Member) -> list[str]:
        """A member's own characters here, or else the member. One that is lent would let someone else read."""
        if member.is_gm:
            return []
        return [each.uid for each in self.party if each.player_id == member.pk and not each.stand_in_id] or [member.uid]

    def has_anyone(self, typed: str) -> bool:
        """Whether any of some names is of someone at the table."""
        names = [name for piece in _SEPARATOR.split(typed)[::2] if (name := piece.strip("\"'“”«»‘’ @"))]
        titles = _THE_GM | _MAYBE_THE_GM
        return any(_as_a_title(name) in titles or self._played.find(name) or self._users(name) for name in names)

    def resembles_anyone(self, typed: str) -> bool:
        """Whether it is someone's name, or could be one that is misspelt."""
        if typed in self.settled or self.has_anyone(typed):
            return True
        known = [*self._members, *(part[0] for part in self._played.by_part if len(part) == 1)]
        return bool(get_close_matches(folded(typed), known, cutoff=0.75))

    def length_of_name_at(self, text: str, start: int) -> int:
        """How much of a text, from `start` on, is a character's name or a part of one."""
        line = text[start : start + _MAX_NAME_LENGTH].partition("\n")[0]
        length = 0
        for word in _WORD.finditer(line) if _WORD.match(line) else ():
            so_far = line[: word.end()]
            if _key(so_far) not in self._played.by_part:
                so_far = _POSSESSIVE.sub("", so_far)
            if _key(so_far) not in self._played.by_part or re.search(r"[\[\]*@\0]", so_far):
                break
            if self._played.find(so_far):
                length = len(so_far)
        return length

    def mentioned(self, name: str) -> list[str]:
        """The ids of all whom a mention could mean. A username goes before a part of someone else's name."""
        members, characters = self._users(name), self._played.find(name)
        characters = [each for each in characters if not members or _key(each.name) == _key(name)]
        return [*(member.uid for member in members), *(each.uid for each in characters)]
