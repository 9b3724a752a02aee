from importlib.resources import files

from rules_core.growth.contract import Growth
from rules_core.growth.counters import EXPERIENCE
from rules_core.system import System, Types
from rules_kult import checks, odds, overrules, playtests, rounds, shortcuts
from rules_kult.board import Board
from rules_kult.events import EVENTS
from rules_kult.forms import condition, house_rules, orders, plan, sheet
from rules_kult.growth import advancement, arms, care
from rules_kult.growth.catalogue import catalogue, ready_requests
from rules_kult.house_rules import HouseRules
from rules_kult.orders import Orders
from rules_kult.plan import Plan
from rules_kult.ready_made import ready_made
from rules_kult.recording import record
from rules_kult.scope import SCOPE
from rules_kult.sheet import Sheet
from rules_kult.words.events import tell
from rules_kult.words.names import roll_names
from rules_kult.words.questions import prompt
from rules_kult.words.rulebook import rulebook
from rules_kult.words.tracker import standing

KULT = System(
    key="kult",
    name="Kult",
    types=Types(Sheet, HouseRules, Orders, checks.Check, Board, Plan, EVENTS),
    sheets=sheet,
    conditions=condition,
    checks=checks,
    planning=plan,
    orders=orders,
    rounds=rounds,
    overrules=overrules,
    house_rules=house_rules,
    ready_made=ready_made,
    roll_names=roll_names,
    odds=odds,
    playtests=playtests,
    record=record,
    tell=tell,
    prompt=prompt,
    standing=standing,
    rulebook=rulebook,
    sample=files("rules_kult") / "sample.toml",
    shortcuts=shortcuts,
    growth=Growth(SCOPE, advancement, care, arms, (EXPERIENCE,), catalogue, ready_requests),
)
