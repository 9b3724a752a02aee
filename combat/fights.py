"""Starting, hurrying and ending fights. The caller holds the campaign's lock."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import Character, Scene
from combat.advance import answer_by_default, save_and_advance
from combat.fight_dice import FightDice
from combat.journal import Journal
from combat.models import Engagement, Fight
from dice.chain import Chain
from rules_core.codec import dump
from rules_core.events import FightEnded, Joined
from rules_core.recording import rebuild


def start_fight(scene: Scene, sides: Mapping[Character, str], **options: Any) -> Fight:
    campaign = scene.campaign
    system = campaign.system
    fight = campaign.fights.create(scene=scene, stored_state=dump(rebuild(system, ())), **options)
    journal = Journal(fight)
    journal.append(system.rounds.begin(campaign.rules))
    for character, side in sides.items():
        Engagement.objects.create(character=character, fight=fight)
        journal.append([Joined(character.uid, side, character.is_npc, character.hidden)])
        journal.append(system.rounds.enter(character.uid, character.sheet))
    save_and_advance(journal)
    return fight


def stop_waiting(fight: Fight, up_to: int) -> None:
    """The silent take their defaults. Questions asked since the GM's page was drawn stay open."""
    journal = Journal(fight)
    fight.last_human_round = journal.state.round
    for question in journal.state.questions:
        if question.number <= up_to:
            answer_by_default(journal, question)
    save_and_advance(journal)


def end_fight(fight: Fight) -> None:
    journal = Journal(fight)
    journal.append([FightEnded(None, by_gm=True)])
    with Chain(fight.campaign.ledger) as chain:
        FightDice(chain, fight).settle(close_all=True)
    journal.save(due_now=False)
