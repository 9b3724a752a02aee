"""How the CPU time of a fight's first round grows with its fighters."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from statistics import median
from time import process_time

from accounts.models import User
from benchmarks import Figures
from benchmarks.isolation import Failed, make_site
from benchmarks.pace import KULT, L5R, Scenario
from benchmarks.posting import accepted
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import Character
from combat.fights import start_fight
from play import commands
from rules_core.codec import load_exactly
from rules_core.events import RoundEnded
from rules_core.fight import MAX_FIGHTERS

FEW = 4
TIMES = 15
_table_numbers = count()


def growth(quick: bool) -> Figures:
    make_site()
    many, times = (2 * FEW, 1) if quick else (MAX_FIGHTERS, TIMES)
    return {
        **_compare("big_round", lambda size: _Melee(L5R, size).by_orders(), many, times),
        **_compare("big_round_kult", lambda size: _Melee(KULT, size).by_orders(), many, times),
        **_compare("big_round_planned", lambda size: _Melee(L5R, size).by_plans(), many, times),
    }


def _compare(name: str, seconds_with: Callable[[int], float], many: int, times: int) -> Figures:
    seconds_with(FEW)  # The first round of a process also fills its caches.
    # The sizes take turns, so that a busy machine slows both alike.
    pairs = [(seconds_with(FEW), seconds_with(many)) for _ in range(times)]
    small, large = (1000 * median(taken) for taken in zip(*pairs, strict=True))
    return {f"{name}_4_ms": round(small), f"{name}_40_ms": round(large), f"{name}_growth": round(large / small, 1)}


class _Melee:
    """A new fight between even sides, where everyone attacks. One fighter is a player's, and the rest are NPCs."""

    def __init__(self, scenario: Scenario, size: int) -> None:
        name = f"melee{next(_table_numbers)}"
        gm, player = (User.objects.create(username=name + seat, email=f"{name}{seat}@example.com") for seat in "ab")
        self.gm = actions.create_campaign(gm, name, scenario.system)
        with locked(self.gm.campaign_id) as campaign:
            sheet = load_exactly(campaign.system.types.sheet, {"stats": scenario.stats})
            self.player = actions.join(campaign, player)
            self.hero = characters.create_character(campaign, self.player, sheet, name="Hero")
            self.npcs = [characters.create_character(campaign, None, sheet, name=f"NPC {at}") for at in range(1, size)]
            sides = {fighter: "ab"[at % 2] for at, fighter in enumerate([self.hero, *self.npcs])}
            for fighter in sides:
                characters.give_orders(fighter, replace(fighter.orders, action="attack"))
            self.fight = start_fight(scenes.open_scene(campaign, "Fight"), sides, narration_hours=0)
        self.fight.refresh_from_db()

    def by_orders(self) -> float:
        """The CPU seconds of the player's post, which plays the round. The NPCs follow their standing orders."""
        plan = self._plan_of(self.hero)
        start = process_time()
        story = commands.Story("I attack.", speaker=self.hero.uid)
        accepted(commands.post(self.player, self.fight.scene, story, plan))
        taken = process_time() - start
        if not self.fight.log.filter(event__kind=RoundEnded.kind).exists():
            raise Failed("The round did not play to its end.")
        return taken

    def by_plans(self) -> float:
        """The same, with the CPU seconds in which the GM first gives every NPC a plan."""
        plans = {npc.uid: self._plan_of(npc) for npc in self.npcs}
        start = process_time()
        accepted(commands.give_plans(self.gm, self.fight, plans))
        return process_time() - start + self.by_orders()

    def _plan_of(self, fighter: Character) -> commands.DeclarePlan:
        plan = self.fight.campaign.system.orders.default_plan(self.fight.state(), fighter.uid, fighter.orders)
        return commands.DeclarePlan(plan, commands.turn_to_plan(self.fight, fighter.uid))
