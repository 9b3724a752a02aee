"""The written part of a post, and the checks that it must pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from campaigns.writing import posts
from combat import refusals
from rules_core.forms import Refusal
from rules_core.system import AnyFight
from rules_core.telling import THE_GM
from threads import readers
from threads.speakers import choose_speaker
from web.text import clean_line, clean_prose, fault_in


@dataclass(frozen=True)
class Story:
    """What a member wrote, as it was typed."""

    text: str = ""
    notes: str = ""
    speaker: str = ""
    """A character's id. With none, a player speaks as their own character and a GM as the narrator."""
    recipients: Sequence[str] = ()
    """The characters or players to whisper to, by id, or `"gm"`. With none, everyone in the scene reads it."""
    alias: str = ""
    """A one-off name. Only a GM's narration takes one."""
    reply_to: str = ""
    """The id of the post that it answers."""
    seen: str | None = None
    """The id of the last entry that the writer saw, or "" in an empty scene. None does not look for crossed posts."""


@dataclass(frozen=True)
class CheckedStory:
    speaker: Character | None
    written: posts.Written
    recipients: list[str]
    alias: str

    @property
    def is_blank(self) -> bool:
        return not (self.written.text or self.written.notes)


def check_story(viewer: Viewer, scene: Scene, state: AnyFight | None, story: Story) -> CheckedStory | Refusal:
    """A story made ready to store, or why it cannot be."""
    speaker = choose_speaker(viewer, scene, state, story.speaker)
    if story.speaker and speaker is None:
        return refusals.not_your_character("speaker")

    party = viewer.party_in(scene)
    listeners = {THE_GM, *(character.uid for character in party if character != speaker)}
    # Read once: an iterator would be empty the second time, and the whisper public.
    chosen = list(story.recipients)
    listeners |= {member.uid for member in readers.members_among(viewer, chosen)}
    if not listeners.issuperset(chosen):
        return refusals.option_gone("recipients")

    text, notes, alias = clean_prose(story.text), clean_prose(story.notes), clean_line(story.alias)
    faults = {
        "text": fault_in(text, posts.MAX_POST_LENGTH),
        "notes": fault_in(notes, posts.MAX_POST_LENGTH),
        "alias": fault_in(alias, posts.MAX_ALIAS_LENGTH),
    }
    for field, fault in faults.items():
        if fault:
            return Refusal(field, fault)

    recipients = posts.recipient_ids(viewer.member, chosen)
    voice = posts.voice(viewer.member, speaker)
    try:
        written = posts.prepare(text, notes, party, voice, scene=scene)
        posts.check_listeners(written, recipients, voice)
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        return Refusal(field, messages[0])
    is_narrator = viewer.is_gm and speaker is None
    return CheckedStory(speaker, written, recipients, alias if is_narrator else "")
