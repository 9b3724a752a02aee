from importlib.resources import files

from rules_core.growth.contract import Growth
from rules_core.i18n import gettext_noop
from rules_core.system import System, Types
from rules_l5r import checks, forecast, overrules, playtests, rounds, shortcuts
from rules_l5r.board import Board
from rules_l5r.events import EVENTS
from rules_l5r.forms import condition, house_rules, orders, plan, sheet
from rules_l5r.growth import advancement, arms, care
from rules_l5r.growth.catalogue import COUNTERS, catalogue
from rules_l5r.house_rules import HouseRules
from rules_l5r.orders import Orders
from rules_l5r.plan import Plan
from rules_l5r.pool import limit_free_roll
from rules_l5r.ready_made import ready_made
from rules_l5r.recording import record
from rules_l5r.scope import SCOPE
from rules_l5r.sheet import Sheet
from rules_l5r.words.events import tell
from rules_l5r.words.names import roll_names
from rules_l5r.words.questions import prompt
from rules_l5r.words.rulebook import rulebook
from rules_l5r.words.tracker import standing

L5R = System(
    key="l5r",
    name=gettext_noop("Legend of the Five Rings"),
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
    odds=forecast,
    playtests=playtests,
    record=record,
    tell=tell,
    prompt=prompt,
    standing=standing,
    rulebook=rulebook,
    adjust_roll=limit_free_roll,
    sample=files("rules_l5r") / "sample.toml",
    shortcuts=shortcuts,
    growth=Growth(SCOPE, advancement, care, arms, COUNTERS, catalogue),
)
