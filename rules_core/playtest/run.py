"""Running a playtest through the same rules code as the site."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rules_core import events as core
from rules_core import runner
from rules_core.codec import Malformed, dump, load, load_exactly
from rules_core.events import Event
from rules_core.forms import Refusal
from rules_core.playtest.script import Script, read_script
from rules_core.playtest.scripted_dice import BadDice, ScriptedDice
from rules_core.recording import apply_all, rebuild
from rules_core.system import System
from rules_core.table import INITIATIVE, Table


@dataclass
class Report:
    title: str = ""
    system: System | None = None
    events: list[Event] = field(default_factory=list)
    refusal: str = ""
    """Why a plan was refused, when the file expected it."""
    failures: list[str] = field(default_factory=list)


def run_playtest(raw: bytes, systems: Mapping[str, System]) -> Report:
    report = Report()
    try:
        script = read_script(raw)
        report.title = script.title
        if script.system not in systems:
            raise Malformed(f"Unknown system `{script.system}`: use {' or '.join(systems)}")
        report.system = systems[script.system]
        _Playtest(script, report.system, report).run()
    except (Malformed, BadDice) as error:
        report.failures.append(str(error))
    return report


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise Malformed(f"In {place}: {error}") from None


class _Playtest:
    def __init__(self, script: Script, system: System, report: Report) -> None:
        self.script, self.system, self.report = script, system, report
        self.dice = ScriptedDice(script.dice)
        self.answers = {who: list(answers) for who, answers in script.answers.items()}
        self.orders: dict[str, Any] = {}
        self.table = Table(self.dice, self.orders)
        self.fight = rebuild(system, ())

    def run(self) -> None:
        self._set_up()
        refused = self._play()
        failures = self.report.failures
        expected = self.script.expect.get("refused")
        if isinstance(expected, str) and expected in refused:
            self.report.refusal = f"{expected}: {refused.pop(expected)}"
        elif expected is not None:
            failures.append(f"The plan of {expected} should have been refused, and was not")
        failures += [f"The plan of {who} was refused: {why}" for who, why in refused.items()]
        if not refused:
            failures += self._unmet()
            failures += [f"Dice left over: `{key}` {faces}" for key, faces in self.dice.left_over().items()]
            failures += [f"Answers left over: `{who}` {left}" for who, left in self.answers.items() if left]

    def _record(self, events: Sequence[Event]) -> None:
        self.fight = apply_all(self.system, self.fight, events)
        self.report.events += events

    def _set_up(self) -> None:
        for who, rolls in self.script.dice.items():
            for purpose in rolls:
                if purpose not in self.system.playtests.PURPOSES:
                    raise Malformed(f"Unknown key `{who}.{purpose}` in `dice`")
        with _within("`house_rules`"):
            rules = load_exactly(self.system.types.house_rules, self.script.house_rules)
        self._record(self.system.rounds.begin(rules))
        if not self.script.way_out:
            self._record([core.WayOutSet(is_open=False)])
        for who, written in self.script.fighters.items():
            sheet = dict(written)
            with _within(f"`fighters.{who}`"):
                if not isinstance(side := sheet.pop("side", None), str):
                    raise Malformed("`side` must be given, as text")
                if "orders" in sheet:
                    self.orders[who] = load_exactly(self.system.types.orders, sheet.pop("orders"))
                self._record([core.Joined(who, side), *self.system.playtests.read_fighter(who, sheet)])

    def _play(self) -> dict[str, str]:
        """Plays until a round holds illegal plans, and gives their causes."""
        rolls_initiative = any(INITIATIVE in rolls for rolls in self.script.dice.values())
        # A file about initiative alone still needs a round to roll it in.
        rounds = self.script.rounds or ([{}] if rolls_initiative else [])
        for number, written in enumerate(rounds, start=1):
            self._record([core.RoundOpened(number)])
            plans = {}
            for who, plan in written.items():
                with _within(f"round {number}, `{who}`"):
                    plans[who] = self.system.playtests.read_scripted_plan(self.fight, who, plan)
            refused = {who: plan.message for who, plan in plans.items() if isinstance(plan, Refusal)}
            # A file about a refusal need not script the dice of a fight that never starts.
            if not refused or rolls_initiative:
                self._prepare()
            if refused:
                return refused
            self._record([core.Planned(who, plan, "player") for who, plan in plans.items()])
            self._record([core.RoundBegan()])
            while self.fight.stage == "running":
                self._record(runner.step(self.system, self.fight, self.table) or [self._answer()])
        return {}

    def _prepare(self) -> None:
        while events := self.system.rounds.prepare(self.fight, self.table):
            self._record(events)

    def _answer(self) -> Event:
        question = self.fight.questions[0]
        who = question.fighter or ""
        answers = self.answers.get(who)
        if not answers or answers[0] not in question.options:
            raise Malformed(f"`answers.{who}` needs one of {list(question.options)} for `{question.kind}`")
        return core.Answered(question.number, who, answers.pop(0), "player")

    def _unmet(self) -> Iterator[str]:
        for who, expected in self.script.expect.items():
            if who == "refused":
                continue
            observed = dump(self.system.playtests.observe(self.fight, who))
            with _within(f"`expect.{who}`"):
                values = load(dict[str, Any], expected)
            for key, value in values.items():
                if key not in observed:
                    raise Malformed(f"Unknown key `{who}.{key}` in `expect`")
                if observed[key] != value or type(observed[key]) is not type(value):
                    yield f"{who}.{key} is {observed[key]!r}, expected {value!r}"
