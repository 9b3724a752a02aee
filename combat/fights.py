"""Finding, starting, joining, hurrying and ending fights."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet

from campaigns.appearances import appear_in
from campaigns.locking import needs_lock
from campaigns.models import Character, Scene
from campaigns.viewer import Viewer, readable_by
from combat.advance import answer_by_default, save_and_advance
from combat.fight_dice import close_seals
from combat.journal import Journal
from combat.models import Engagement, Fight, PreparedFight
from rules_core.codec import dump
from rules_core.events import FightEnded, Joined
from rules_core.recording import rebuild


def visible_fights(viewer: Viewer) -> QuerySet[Fight]:
    """The fights in the scenes that a member may read."""
    return viewer.campaign.fights.filter(readable_by(viewer.reader, "scene__audience")).select_related("scene")


@needs_lock
def prepare_fight(scene: Scene, setup: Mapping[str, Any]) -> None:
    """Keeps a filled-in setup form for later, in place of any earlier one."""
    discard_prepared_fight(scene)
    PreparedFight.objects.create(scene=scene, setup=setup)


@needs_lock
def discard_prepared_fight(scene: Scene) -> None:
    PreparedFight.objects.filter(scene=scene).delete()


@needs_lock
def start_fight(scene: Scene, sides: Mapping[Character, str], surprised: Collection[str] = (), **options: Any) -> Fight:
    """Starts a fight with these characters on their sides. `surprised` names sides."""
    campaign = scene.campaign
    fight = campaign.fights.create(scene=scene, stored_state=dump(rebuild(campaign.system, ())), **options)
    journal = Journal(fight)
    journal.append(campaign.system.rounds.begin(campaign.rules))
    _enter(journal, sides, surprised)
    return fight


@needs_lock
def reinforce(fight: Fight, sides: Mapping[Character, str]) -> None:
    _enter(Journal(fight), sides, ())


def _enter(journal: Journal, sides: Mapping[Character, str], surprised: Collection[str]) -> None:
    for character, side in sides.items():
        Engagement.objects.create(character=character, fight=journal.fight)
        appear_in(character, journal.fight.scene)
        journal.append(
            [Joined(character.uid, side, character.is_npc, character.hidden, character.veiled, side in surprised)]
        )
        journal.append(journal.system.rounds.enter(character.uid, character.sheet))
    save_and_advance(journal)


@needs_lock
def stop_waiting(fight: Fight, up_to: int) -> None:
    """Gives the silent their defaults. Questions asked since the GM's page was drawn stay open."""
    journal = Journal(fight)
    fight.last_human_round = journal.state.round
    for question in journal.state.questions:
        if question.number <= up_to:
            answer_by_default(journal, question)
    save_and_advance(journal)


@needs_lock
def end_fight(fight: Fight) -> None:
    journal = Journal(fight)
    journal.append([FightEnded(None, by_gm=True)])
    close_seals(fight)
    journal.save(due_now=False)
