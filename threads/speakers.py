"""Who a post speaks as."""

from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from rules_core.audience import Audience
from rules_core.system import AnyFight


def voices_in(viewer: Viewer, scene: Scene) -> list[Character]:
    """The characters that a member may post as there. Off topic, people speak as themselves."""
    return [] if scene.is_off_topic else viewer.voices


def choose_speaker(viewer: Viewer, scene: Scene, state: AnyFight | None, uid: str | None) -> Character | None:
    """The voice with that id, or None if the member has no such voice.

    With no id it is whoever the fight awaits, or else a player's own character. A GM's empty id is the narrator.
    """
    voices = voices_in(viewer, scene)
    if uid:
        return next((voice for voice in voices if voice.uid == uid), None)
    if viewer.is_gm and (uid == "" or (state and state.narration)):
        return None
    awaited = [voice for voice in voices if state and state.owes_plan(voice.uid)]
    living_first = [] if viewer.is_gm else sorted(voices, key=lambda own: own.death_confirmed)
    return next(iter(awaited or living_first), None)


def speaker_for_whisper(viewer: Viewer, speaker: Character | None, audience: Audience) -> Character | None:
    """Who answers a whisper. Whoever else plays a speaker reads its posts, so must already know the secret."""
    if speaker is None or audience.is_everyone or speaker.uid in audience.ids or not is_shared(viewer, speaker):
        return speaker
    insiders = [voice for voice in viewer.voices if voice.uid in audience.ids]
    unshared = [voice for voice in viewer.voices if not is_shared(viewer, voice)]
    return next(iter(insiders or unshared), speaker)


def is_shared(viewer: Viewer, character: Character) -> bool:
    """Whether someone else plays it too, as when it is lent."""
    return not {character.player_id, character.stand_in_id} <= {None, viewer.member.pk}
