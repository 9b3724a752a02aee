"""How many days a round takes when players look in once a day. docs/benchmarks.md gives the method."""

import random
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any
from unittest.mock import patch

import time_machine
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils import timezone

from accounts.models import User
from benchmarks import Figures
from benchmarks.isolation import make_site
from benchmarks.pace_phones import Phones
from benchmarks.pace_visits import SEED, START, Visits
from benchmarks.posting import accepted
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import ROUNDS_UNTIL_AWAY, Campaign, Character
from combat import due
from combat.fights import start_fight
from combat.models import Fight, LogEntry
from play import commands
from rules_core import runner
from rules_core.codec import Stored, load_exactly
from rules_core.events import PLAN, RoundEnded

ROUNDS, QUICK_ROUNDS = 500, 4
PLAYERS = 4
DEADLINE_HOURS = 24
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


@dataclass(frozen=True)
class Habits:
    """How the table is set up, and how its players behave."""

    name: str
    round_hours: int | None = None
    """None leaves the site's default, here and for the narration."""
    narration_hours: int | None = None
    stay_for_the_next_round: bool = True
    have_alerts: bool = False


HURRIED = Habits("", DEADLINE_HOURS, narration_hours=0, stay_for_the_next_round=False)
DEFAULT = Habits("default")
ALERTED = Habits("alerted", have_alerts=True)


def kult(quick: bool) -> Figures:
    return _measure(KULT, HURRIED, quick)


def l5r(quick: bool) -> Figures:
    return _measure(L5R, HURRIED, quick)


def kult_default(quick: bool) -> Figures:
    return _measure(KULT, DEFAULT, quick)


def l5r_default(quick: bool) -> Figures:
    return _measure(L5R, DEFAULT, quick)


def kult_alerted(quick: bool) -> Figures:
    return _measure(KULT, ALERTED, quick)


def l5r_alerted(quick: bool) -> Figures:
    return _measure(L5R, ALERTED, quick)


def _measure(scenario: Scenario, habits: Habits, quick: bool) -> Figures:
    rng = random.Random(SEED)
    # Dice depend on their seal's place in the chain, whose first record holds the site's key.
    key = Ed25519PrivateKey.from_private_bytes(rng.randbytes(32))
    with patch.object(Ed25519PrivateKey, "generate", return_value=key):
        make_site()
    # The ledger's random_hex draws from this, and so do the ids that its records hold.
    seeded = patch("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    prefix = "_".join(filter(None, ("pace", scenario.system, habits.name)))
    with seeded, time_machine.travel(START, tick=False) as clock:
        table = _Group(scenario, habits)
        played = _play(table, clock, QUICK_ROUNDS if quick else ROUNDS, prefix)
        days = (timezone.now() - START) / DAY
    figures = {"days": days / played} | _read_log(scenario, table.seats, played)
    wanted = figures if habits == HURRIED else ("days", "automatic")
    return {f"{prefix}_{name}": round(figures[name], 3) for name in wanted}


def _play(table: "_Group", clock: time_machine.Traveller, rounds: int, name: str) -> int:
    """Lets time pass from one event to the next, and gives the number of rounds played."""
    visits = Visits(PLAYERS)
    phones = Phones(table.members, visits) if table.habits.have_alerts else None
    reported = 0
    while (played := table.rounds_played()) < rounds:
        if played >= reported + 100:
            reported = played
            print(f"{name}: {played} of {rounds} rounds")
        if table.fight.is_over:
            table.earlier_rounds, table.fight = played, table.new_fight()
            continue
        next_alert = phones.ring() if phones else None
        at, seat = visits.earliest()
        sweep_at = min(filter(None, (table.fight.due_at, next_alert)), default=None)
        if sweep_at and sweep_at <= at:
            clock.move_to(sweep_at)
            for campaign_id, fight_id in due.due_fights():
                due.advance_fight(campaign_id, fight_id)
        else:
            clock.move_to(at)
            while table.look_in(seat) and table.habits.stay_for_the_next_round:
                pass
            visits.pass_one(seat)
    return played


class _Group:
    def __init__(self, scenario: Scenario, habits: Habits) -> None:
        self.scenario, self.habits = scenario, habits
        self.campaign_id = actions.create_campaign(_user("gm"), "Pace", scenario.system).campaign_id
        if habits.round_hours:
            Campaign.objects.filter(pk=self.campaign_id).update(round_hours=habits.round_hours)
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
            hours = self.habits.narration_hours
            options: dict[str, Any] = {} if hours is None else {"narration_hours": hours}
            return start_fight(scenes.open_scene(campaign, "Fight"), sides, **options)

    def look_in(self, seat: int) -> bool:
        """Makes one post or answer for a player, and says whether there was any to make."""
        member, character = self.members[seat], self.cast[seat]
        fight = Fight.objects.get(pk=self.fight.pk)
        system, state, who = fight.campaign.system, fight.state(), character.uid
        if question := next((q for q in state.questions if q.fighter == who and q.kind != PLAN), None):
            accepted(commands.answer(member, fight, question.number, question.default))
            return True
        if (who, state.round) in self.planned or not runner.may_plan(system, state, who):
            return False
        plan = system.orders.default_plan(state, who, replace(character.orders, action="attack"))
        action = commands.DeclarePlan(plan, commands.turn_to_plan(fight, who, state))
        accepted(commands.post(member, fight.scene, commands.Story("I attack.", speaker=who), action))
        self.planned.add((who, state.round))
        return True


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

    Each decision in turn waits for its player's next visit, or for a deadline of its own. As on the site, whoever
    has missed two is away until they look in again, and is not waited for unless everyone is.
    """
    visits, now, missed = Visits(PLAYERS), START, [0] * PLAYERS
    for seat in deciders:
        for each in range(PLAYERS):
            while visits.next_of(each) < now:
                visits.pass_one(each)
                missed[each] = 0
        if missed[seat] >= ROUNDS_UNTIL_AWAY and min(missed) < ROUNDS_UNTIL_AWAY:
            continue
        deadline = now + timedelta(hours=DEADLINE_HOURS)
        missed[seat] += visits.next_of(seat) > deadline
        now = min(visits.next_of(seat), deadline)
    return (now - START) / DAY
