"""The campaigns that `benchmark pages` measures."""

import random
from copy import copy
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import F, Model
from django.test import Client
from django.utils import timezone

from accounts.models import User
from benchmarks.pace import KULT, PLAYERS
from benchmarks.posting import accepted
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character, Entry, Scene, new_uid
from combat.fights import start_fight
from combat.models import Action, Fight
from play import commands
from rules_core.codec import load_exactly

M = TypeVar("M", bound=Model)
POST_LENGTH = 900
PLAYED = 30
"""How many of a thread's posts are really played. Those before them are copies."""
BRAWL_ROUNDS = 4
"""Each leaves a heading, four posts and its results, so four of them fill a page."""
_MILD_WOUNDS = {"damage_table": [{"fed": 1, "light": 20, "serious": 21, "fatal": 21}]}
"""House rules under which blows land as usual and yet nobody falls, so that every round has all its attacks."""
_WORDS = (
    "the a of and she he it was not under over door rain cellar lamp knife stair window street shadow voice cold wet "
    "slowly never again behind waits turns listens opens whispers remembers something nobody Berlin midnight"
)


def prose(seed: int) -> str:
    rng, words = random.Random(seed), _WORDS.split()
    return "\n\n".join(" ".join(rng.choices(words, k=100))[: POST_LENGTH // 3 - 2].strip() + "." for _ in range(3))


def clone(row: M, **changes: Any) -> M:
    twin = copy(row)
    twin.pk, twin._state.adding = None, True
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin


class MeasuredCampaign:
    """A Kult campaign with four players. The first is the one at the browser."""

    def __init__(self, name: str) -> None:
        gm, *users = (
            User.objects.create(username=f"{name}{seat}", email=f"{name}{seat}@example.com")
            for seat in range(PLAYERS + 1)
        )
        self.campaign_id = actions.create_campaign(gm, name, KULT.system).campaign_id
        with locked(self.campaign_id) as campaign:
            self.sheet = load_exactly(campaign.system.types.sheet, {"stats": KULT.stats})
            self.members = [actions.join(campaign, user) for user in users]
            self.cast = [characters.create_character(campaign, m, self.sheet, name=f"Hero {m}") for m in self.members]
        self.client = Client(headers={"Host": "127.0.0.1", "Accept-Language": "en"})
        self.client.force_login(users[0])

    def thread(self, length: int) -> Scene:
        """A scene in which one post in three has a roll, and one in ten is a whisper to the first player."""
        with locked(self.campaign_id) as campaign:
            scene = scenes.open_scene(campaign, "Scene")
        for at in range(PLAYED):
            story = commands.Story(prose(at), recipients=[self.cast[0].uid] if at % 10 == 9 else [])
            roll = commands.DeclareRoll("2d10+3") if at % 3 == 0 else None
            accepted(commands.post(self.members[at % PLAYERS], scene, story, roll))
        self._age_posts()
        played = list(scene.entries.order_by("number"))
        rolls = {action.entry_id: action for action in Action.objects.filter(entry__scene=scene)}
        scene.entries.update(number=F("number") + length - PLAYED)
        originals = [played[at % PLAYED] for at in range(length - PLAYED)]
        copies = [clone(entry, uid=new_uid(), number=at) for at, entry in enumerate(originals, 1)]
        pairs = zip(originals, Entry.objects.bulk_create(copies, 1000), strict=True)
        Action.objects.bulk_create((clone(rolls[old.pk], entry=new) for old, new in pairs if old.pk in rolls), 1000)
        return scene

    def fight(self, round_: int) -> Fight:
        """A fight of eight who stay on guard, so that none falls. Only the first player has yet to plan."""
        fight = self._start_fight("guard")
        for turn in range(round_ * PLAYERS - 1):
            self._plan(fight.pk, (turn + 1) % PLAYERS, "guard", "I wait.")
        fight.refresh_from_db()
        assert fight.stored_state["round"] == round_
        return fight

    def brawl(self) -> Fight:
        """A fight of eight who all attack, just after the round that fills its page. Nobody has planned the next."""
        Campaign.objects.filter(pk=self.campaign_id).update(house_rules=_MILD_WOUNDS)
        fight = self._start_fight("attack")
        for round_ in range(BRAWL_ROUNDS):
            for seat in range(PLAYERS):
                self._plan(fight.pk, seat, "attack", prose(round_ * PLAYERS + seat))
        fight.refresh_from_db()
        assert (fight.stored_state["round"], fight.questions.count()) == (BRAWL_ROUNDS + 1, PLAYERS)
        return fight

    def _start_fight(self, npc_action: str) -> Fight:
        with locked(self.campaign_id) as campaign:
            npcs = [characters.create_character(campaign, None, self.sheet, name=f"Foe {at}") for at in range(PLAYERS)]
            for npc in npcs:
                characters.give_orders(npc, replace(npc.orders, action=npc_action))
            sides: dict[Character, str] = dict.fromkeys(self.cast, "a") | dict.fromkeys(npcs, "b")
            return start_fight(scenes.open_scene(campaign, "Fight"), sides, narration_hours=0)

    def _plan(self, fight_id: int, seat: int, action: str, text: str) -> None:
        fight, character = Fight.objects.get(pk=fight_id), self.cast[seat]
        orders = replace(character.orders, action=action)
        plan = fight.campaign.system.orders.default_plan(fight.state(), character.uid, orders)
        declared = commands.DeclarePlan(plan, commands.turn_to_plan(fight, character.uid))
        accepted(commands.post(self.members[seat], fight.scene, commands.Story(text, speaker=character.uid), declared))
        self._age_posts()

    def _age_posts(self) -> None:
        """Makes the posts an hour old, or they would count towards the limit of posts in a minute."""
        Entry.objects.filter(author__in=self.members).update(created_at=timezone.now() - timedelta(hours=1))
