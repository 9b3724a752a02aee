"""A trial load of all that a page or the sweep will load, so that it fails now and not in play."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.zones import time_zones
from archives import format as limits
from archives.checking_growth import check_growth
from archives.checking_home import check_home
from archives.format import TABLES, Contents, Refused
from archives.rows import reading, require
from campaigns import notices
from campaigns.models import Character, Entry, Member, Revision, SheetEdit
from combat import free_rolls
from combat.effects import effects_of
from combat.models import Action, Engagement, Fight, LogEntry, OpenQuestion, PreparedFight, StoryRoll
from rules_core import registry
from rules_core.codec import load
from rules_core.free_roll import FreelyRolled
from rules_core.recording import apply, rebuild
from rules_core.storage import load_event
from rules_core.system import AnyFight, System

_EVENTS_BETWEEN_WEIGHINGS = 200


def check_story(contents: Contents) -> None:
    campaign = contents.campaign
    if campaign.system_key not in registry.systems():
        raise Refused(_("This site does not have the archive's game system, %(key)s.") % {"key": campaign.system_key})
    with reading("campaign"):
        load(campaign.system.types.house_rules, campaign.house_rules)
        require(campaign.time_zone in {"UTC", *time_zones()}, "time_zone")
        require(all(day in range(7) for day in load(list[int], campaign.weekdays)), "weekdays")
        require(campaign.round_hours, "round_hours")
        owners = [member for member in contents.rows[Member] if member.is_owner]
        require(len(owners) == 1 and owners[0].is_gm and not owners[0].removed, "is_owner")
    checker = _Checker(contents)
    for name, table in TABLES.items():
        for place, row in enumerate(contents.rows[table.model]):
            with reading(f"{name}[{place}]"):
                checker.check(row)
                check_growth(campaign, row)
                check_home(row)


class _Checker:
    def __init__(self, contents: Contents) -> None:
        self.system = contents.campaign.system
        self.cast = {character.uid for character in contents.rows[Character]}
        self.fighters: dict[str, set[str]] = {}
        self.logs: dict[str, list[LogEntry]] = defaultdict(list)
        for row in contents.rows[LogEntry]:
            self.logs[row.fight.uid].append(row)

    def check(self, row: Any) -> None:
        types = self.system.types
        match row:
            case Character():
                require(row.name.strip(), "name")
                load(types.sheet, row.stored_sheet)
                load(types.orders, row.stored_orders)
            case SheetEdit():
                load(list[types.sheet], [row.before, row.after])  # type: ignore[name-defined]
            case Entry():
                self._entry(row)
            case Revision():
                _check_parts(row.parts)
            case Fight():
                self._fight(row)
            case PreparedFight():
                load(dict[str, str], row.setup)
            case Engagement():
                require(row.character.uid in self.fighters[row.fight.uid], "character")
            case OpenQuestion() if row.fight:
                require(row.fight.state().question(row.number) and row.scene is row.fight.scene, "number")
            case OpenQuestion() if row.asked:
                require({"about", "against", "hidden", "secret", "values"} <= row.asked.keys(), "asked")
            case Action():
                self._action(row)
            case StoryRoll():
                free_rolls.rolls_in(row.declared)
                require(row.seal.declared_at is not None, "seal")
                require(all(isinstance(load_event(self.system, each), FreelyRolled) for each in row.events), "events")

    def _entry(self, entry: Entry) -> None:
        _check_parts(entry.parts)
        require(entry.kind != Entry.Kind.POST or entry.author, "author")
        if entry.kind == Entry.Kind.NOTICE:
            notices.sentence(entry, str)
            require(re.fullmatch(r"[\w/-]*", notices.link_of(entry)), "notice")
            require(self.cast.issuperset((entry.notice or {}).get("about", ())), "notice")

    def _fight(self, fight: Fight) -> None:
        log, state = sorted(self.logs[fight.uid], key=lambda row: row.number), fight.state()
        require(len(log) == fight.log_length and all(row.number == n for n, row in enumerate(log, 1)), "log_length")
        # Compared as values: the stored form lacks any field that was added since it was written.
        require(replay(self.system, log) == state, "stored_state")
        require(fight.is_over == (state.stage == "over"), "is_over")
        self.fighters[fight.uid] = {fighter.id for fighter in state.fighters}
        require(self.fighters[fight.uid] <= self.cast, "fighters")
        load(dict[str, str], fight.words)
        load(list[tuple[int, int]], fight.voided)
        load(list[str], fight.revealed)

    def _action(self, action: Action) -> None:
        types = self.system.types
        if action.kind == Action.Kind.ROLL:
            free_rolls.rolls_in(action.declared)
        else:
            load(types.plan if action.kind == Action.Kind.PLAN else types.check, action.declared)
        require(action.seal.declared_at is not None, "seal")
        require(action.kind == Action.Kind.ROLL or action.entry.character, "entry")
        require(action.kind != Action.Kind.PLAN or action.fight, "fight")
        if action.against is not None:
            who, check = action.against
            require(who in self.cast, "against")
            load(types.check, check)
        require(effects_of(action).patient in {"", *self.cast}, "effects")
        for event in action.events:
            load_event(self.system, event)


def replay(system: System, log: Iterable[LogEntry]) -> AnyFight:
    """The state that a log comes to, refused if it grows too large.

    Each event copies parts of the state, so a state that kept growing would take quadratic time.
    """
    state = rebuild(system, ())
    for row in log:
        state = apply(system, state, load_event(system, row.event))
        is_weighed = row.number % _EVENTS_BETWEEN_WEIGHINGS == 0
        if len(state.fighters) > limits.MAX_FIGHTERS_EVER or (
            is_weighed and len(msgspec.json.encode(state)) > limits.MAX_FIGHT_MEGABYTES * limits.MEGABYTE
        ):
            raise Refused(_("The archive is too large: one of its fights holds too much."))
    return state


def _check_parts(parts: object) -> None:
    require(all(part.keys() - {"to"} == {"audience", "html"} for part in load(list[dict[str, str]], parts)), "parts")
