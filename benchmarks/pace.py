"""How many days a round takes when players look in once a day. docs/benchmarks.md gives the method."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any
from unittest.mock import patch

import time_machine
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils import timezone

from accounts.models import User
from benchmarks import Figures
from benchmarks.isolation import make_site
from benchmarks.posting import accepted
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character
from combat import due
from combat.fights import start_fight
from combat.models import Fight, LogEntry
from play import commands
from rules_core import runner
from rules_core.codec import Stored, load_exactly
from rules_core.events import PLAN, RoundEnded

SEED = 1
ROUNDS, QUICK_ROUNDS = 500, 4
PLAYERS = 4
MISSED_DAYS = 1 / 5
DEADLINE_HOURS = 24
START = datetime(2027, 3, 1, tzinfo=UTC)
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Scenario:
    system: str
    stats: dict[str, Any]
    """The stats of all eight fighters, so that the sides are even."""
    decisions: tuple[str, ...]
    """The kinds of event that strict order would have asked their fighter about."""


KULT = Scenario(
    "kult",
    {
        "agility": 13,
        "strength": 12,
        "constitution": 13,
        "skills": {"dodge": 11, "unarmed": 10, "axe": 13},
        "weapons": [{"name": "axe", "skill": "axe", "fed": 6}],
    },
    ("attacked", "acted", "drew", "struggled", "passed", "defended", "hero_points_spent"),
)
L5R = Scenario(
    "l5r",
    {
        "stamina": 3,
        "willpower": 3,
        "agility": 3,
        "reflexes": 3,
        "strength": 3,
        "void": 2,
        "skills": {"kenjutsu": 3, "defense": 2},
        "weapons": [{"name": "katana", "skill": "kenjutsu", "damage": "3k2", "hands": 2}],
    },
    ("declared", "turn_taken", "void_spent"),
)


def kult(quick: bool) -> Figures:
    return _measure(KULT, QUICK_ROUNDS if quick else ROUNDS)


def l5r(quick: bool) -> Figures:
    return _measure(L5R, QUICK_ROUNDS if quick else ROUNDS)


def _measure(scenario: Scenario, rounds: int) -> Figures:
    rng = random.Random(SEED)
    # Dice depend on their seal's place in the chain, whose first record holds the site's key.
    key = Ed25519PrivateKey.from_private_bytes(rng.randbytes(32))
    with patch.object(Ed25519PrivateKey, "generate", return_value=key):
        make_site()
    # The ledger's random_hex draws from this, and so do the ids that its records hold.
    seeded = patch("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    with seeded, time_machine.travel(START, tick=False) as clock:
        table = _Group(scenario)
        visits = _Visits()
        reported = 0
        while (played := table.rounds_played()) < rounds:
            if played >= reported + 100:
                reported = played
                print(f"pace: {scenario.system}, {played} of {rounds} rounds")
            if table.fight.is_over:
                table.earlier_rounds, table.fight = played, table.new_fight()
                continue
            at, seat = min((visits.next[seat], seat) for seat in range(PLAYERS))
            if table.fight.due_at and table.fight.due_at <= at:
                clock.move_to(table.fight.due_at)
                for campaign_id, fight_id in due.due_fights():
                    due.advance_fight(campaign_id, fight_id)
            else:
                clock.move_to(at)
                table.look_in(seat)
                visits.pass_one(seat)
        days = (timezone.now() - START) / DAY
    figures = {"days": days / played} | _read_log(scenario, table.seats, played)
    return {f"pace_{scenario.system}_{name}": round(value, 3) for name, value in figures.items()}


class _Visits:
    """When each player next looks in. Every instance gives the same times."""

    def __init__(self) -> None:
        self._times = [self._of(seat) for seat in range(PLAYERS)]
        self.next = [next(times) for times in self._times]

    def pass_one(self, seat: int) -> None:
        self.next[seat] = next(self._times[seat])

    @staticmethod
    def _of(seat: int) -> Iterator[datetime]:
        rng = random.Random(f"{SEED} {seat}")
        for day in count():
            if rng.random() >= MISSED_DAYS:
                yield START + timedelta(days=day, minutes=rng.randrange(24 * 60))


class _Group:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.campaign_id = actions.create_campaign(_user("gm"), "Pace", scenario.system).campaign_id
        Campaign.objects.filter(pk=self.campaign_id).update(round_hours=DEADLINE_HOURS)
        with locked(self.campaign_id) as campaign:
            self.members = [actions.join(campaign, _user(f"player{seat}")) for seat in range(PLAYERS)]
        self.seats: dict[str, int] = {}
        """Whose each player's character is, over all the fights."""
        self.planned: set[tuple[str, int]] = set()
        self.earlier_rounds = 0
        self.fight = self.new_fight()

    def rounds_played(self) -> int:
        self.fight.refresh_from_db()
        state = self.fight.stored_state
        return self.earlier_rounds + int(state["round"]) - (state["stage"] in ("planning", "running"))

    def new_fight(self) -> Fight:
        with locked(self.campaign_id) as campaign:
            sheet = load_exactly(campaign.system.types.sheet, {"stats": self.scenario.stats})
            self.cast = [characters.create_character(campaign, member, sheet, name="Hero") for member in self.members]
            self.seats |= {character.uid: seat for seat, character in enumerate(self.cast)}
            npcs = [characters.create_character(campaign, None, sheet, name="Foe") for _ in self.members]
            sides: dict[Character, str] = dict.fromkeys(self.cast, "a") | dict.fromkeys(npcs, "b")
            return start_fight(scenes.open_scene(campaign, "Fight"), sides, narration_hours=0)

    def look_in(self, seat: int) -> None:
        """Makes one post for a player's visit: whoever closes a round does not stay to plan the next."""
        member, character = self.members[seat], self.cast[seat]
        fight = Fight.objects.get(pk=self.fight.pk)
        system, state, who = fight.campaign.system, fight.state(), character.uid
        if question := next((q for q in state.questions if q.fighter == who and q.kind != PLAN), None):
            accepted(commands.answer(member, fight, question.number, question.default))
            return
        if (who, state.round) in self.planned or not runner.may_plan(system, state, who):
            return
        plan = system.orders.default_plan(state, who, replace(character.orders, action="attack"))
        action = commands.DeclarePlan(plan, commands.turn_to_plan(fight, who, state))
        accepted(commands.post(member, fight.scene, commands.Story("I attack.", speaker=who), action))
        self.planned.add((who, state.round))


def _user(name: str) -> User:
    return User.objects.create(username=name, email=f"{name}@example.com")


def _read_log(scenario: Scenario, seats: dict[str, int], rounds: int) -> Figures:
    ended = set(LogEntry.objects.filter(event__kind=RoundEnded.kind).values_list("fight", "round"))
    assert len(ended) == rounds
    questions, deciders = 0, []
    sources: dict[tuple[str, int], str] = {}
    for fight, round_, stored in LogEntry.objects.order_by("pk").values_list("fight", "round", "event"):
        event = stored["data"] | {"kind": stored["kind"]}
        who = event.get("question", event).get("fighter")
        if (fight, round_) not in ended or who not in seats:
            continue
        if event["kind"] == "asked":
            questions += 1
        elif event["kind"] == "planned":
            sources[who, round_] = event["source"]
        elif _is_decision(scenario, event):
            deciders.append(seats[who])
    return {
        # Per plan, so that the fallen, who are asked nothing, do not flatter the figure.
        "questions": questions / len(sources),
        "automatic": sum(source != "player" for source in sources.values()) / len(sources),
        "strict_days": _strict_days(deciders) / rounds,
    }


def _is_decision(scenario: Scenario, event: Stored) -> bool:
    # An action already spent on a defence leaves nothing to ask.
    return event["kind"] in scenario.decisions and event.get("why") != "defended"


def _strict_days(deciders: list[int]) -> float:
    """The days that the same decisions would take in strict order.

    Each decision in turn waits for its player's next visit, or for a deadline of its own.
    """
    visits, now = _Visits(), START
    for seat in deciders:
        while visits.next[seat] < now:
            visits.pass_one(seat)
        now = min(visits.next[seat], now + timedelta(hours=DEADLINE_HOURS))
    return (now - START) / DAY
