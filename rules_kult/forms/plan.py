"""The form for a round's plan: one section for each action still to be played."""

from dataclasses import replace

from rules_core.codec import dump
from rules_core.dice import Secret, Terms
from rules_core.forms import Field, Form, Option, Refusal, Section, Values, options
from rules_core.growth import ticks
from rules_core.i18n import gettext as _
from rules_core.telling import Lens
from rules_kult import legality
from rules_kult.board import Combatant, KultFight, played
from rules_kult.forms.starting_plan import starting_action
from rules_kult.hero_points import MAX_POINTS_PER_ACTION
from rules_kult.initiative import order
from rules_kult.parry import parries_with
from rules_kult.plan import Action, Plan
from rules_kult.scope import SCOPE
from rules_kult.ticks import with_extra_actions
from rules_kult.weapons import BODY
from rules_kult.words import plans
from rules_kult.words.names import weapon_name

describe_plan = plans.describe_plan
refusal_of = legality.refusal_of

_OFFENSIVE = ("attack", "grab")
_ROLLED = (*_OFFENSIVE, "escape")
_SIMPLE = ("move", "stand", "other")


def can_plan(fight: KultFight, who: str) -> bool:
    return bool(fight.board.open_phases(who))


def situation(fight: KultFight, who: str) -> str:
    """The phases still to be played, as in `2.3`."""
    return ".".join(map(str, fight.board.open_phases(who)))


def plan_form(fight: KultFight, who: str, lens: Lens) -> Form:
    warning = _forfeit_warning(fight, who, lens)
    sections = []
    for phase in fight.board.open_phases(who):
        start = starting_action(fight, who, phase)
        fields = tuple(_in_phase(field, phase) for field in _fields(fight, who, phase, start, lens))
        acting = (f"do{phase}", (*_ROLLED, *_SIMPLE, "draw", "flee"))
        sections.append(Section(_("Action %(phase)d") % {"phase": phase}, fields, warning=warning, warn_if=acting))
    earlier = fight.plans.get(who)
    claiming = ticks.claim_fields(SCOPE, earlier.claim if earlier else None)
    return (*sections, Section("", claiming, extras_title=_("Claim a modifier for this round")))


def _in_phase(field: Field, phase: int) -> Field:
    shown_if = field.shown_if and (f"{field.shown_if[0]}{phase}", field.shown_if[1])
    return replace(field, name=f"{field.name}{phase}", shown_if=shown_if)


def _fields(fight: KultFight, who: str, phase: int, start: Action, lens: Lens) -> list[Field]:
    board = fight.board
    me = board.fighters[who]
    alive = [other for other in fight.known_to(who) if not board.fighters[other].is_lost]
    alive.sort(key=lambda other: not board.fighters[other].can_act)
    targets = tuple(Option(other, lens.name(other)) for other in alive)
    whole = [weapon for weapon in me.stats.weapons if weapon.name not in me.condition.broken]
    carried = tuple(Option(weapon.name, weapon.name) for weapon in whole)
    body = tuple(Option(w.name, weapon_name(w)) for w in BODY if me.stats.weapon(w.name) is w)
    in_hand = Option("", _("The one in hand") if me.in_hand else _("Bare hands"))
    sheathed = (weapon.name for weapon in whole if weapon.name != me.drawn)
    to_draw = start.weapon if start.do == "draw" else next(sheathed, None)
    return [
        Field(
            "do", _("What I do"), "choice", start.do, options=_deeds(fight, who, phase, bool(targets), bool(carried))
        ),
        Field("target", _("Target"), "choice", start.target, options=targets, shown_if=("do", _OFFENSIVE)),
        Field("draw", _("Weapon to draw"), "choice", to_draw, options=carried, shown_if=("do", ("draw",))),
        Field("words", _("In a few words"), "words", start.words, high=200, shown_if=("do", _SIMPLE)),
        ticks.tick_field(SCOPE, board.kit_in(who, phase), ticks.targets_in_a_plan(SCOPE), start.invoke),
        Field("if_hit", _("If I am hit"), "choice", start.if_hit, options=_reactions(me)),
        Field(
            "weapon",
            _("Weapon"),
            "choice",
            start.weapon if start.do == "attack" else None,
            options=(in_hand, *carried, *body),
            extra=True,
            shown_if=("do", ("attack",)),
        ),
        Field(
            "fallback",
            _("If the target falls"),
            "choice",
            start.fallback,
            extra=True,
            options=(Option("", _("Follow my standing orders")), *targets),
            shown_if=("do", _OFFENSIVE),
        ),
        Field(
            "hero_points",
            _("Hero points off my die"),
            "number",
            start.hero_points or None,
            high=MAX_POINTS_PER_ACTION,
            extra=True,
            shown_if=("do", _ROLLED),
        ),
        Field(
            "hinder",
            _("Hero points against the first attack on me"),
            "number",
            start.hinder or None,
            high=MAX_POINTS_PER_ACTION,
            extra=True,
        ),
        Field("let_go", _("Let go of my hold first"), "flag", start.let_go, extra=not board.held_by(who)),
    ]


def _deeds(fight: KultFight, who: str, phase: int, has_targets: bool, has_weapons: bool) -> tuple[Option, ...]:
    hold = fight.board.fighters[who].hold
    first = phase == fight.board.open_phases(who).start
    why_not: dict[str, str] = {}
    if not has_targets:
        why_not |= dict.fromkeys(_OFFENSIVE, _("nobody in sight"))
    if not has_weapons:
        why_not["draw"] = _("no weapon carried")
    if not fight.has_way_out:
        why_not["flee"] = _("no way out")
    if first and hold:
        why_not |= dict.fromkeys((*_OFFENSIVE, *_SIMPLE, "draw", "flee"), _("you are held"))
    if first and fight.stage == "running" and fight.owes_plan(who):
        why_not["decide"] = _("your turn has come")
    deeds = [Option(deed, _(label), why_not.get(deed, "")) for deed, label in plans.DEEDS.items()]
    return tuple(sorted(deeds, key=lambda option: not (hold and option.value == "escape")))


def _reactions(me: Combatant) -> tuple[Option, ...]:
    can_parry = any(parries_with(me, weapon) for weapon in me.stats.weapons)
    return tuple(
        option if can_parry or "parry" not in option.value else replace(option, why_not=_("no weapon that can"))
        for option in options(plans.REACTIONS)
    )


def _forfeit_warning(fight: KultFight, who: str, lens: Lens) -> str:
    turns, enemies = order(fight), fight.enemies_of(who)
    later = [
        enemy
        for enemy in turns[turns.index(who) + 1 :]
        # A hidden one's place in the order is secret.
        if enemy in enemies and fight.board.fighters[enemy].actions and not fight.fighter(enemy).hidden
    ]
    if not later:
        return ""
    message = _("You act before %(names)s. Once you have acted, you cannot dodge until your next action.")
    return message % {"names": ", ".join(map(lens.name, later))}


def read_plan(fight: KultFight, who: str, values: Values) -> Plan | Refusal:
    actions = []
    for phase in fight.board.open_phases(who):
        action = _read_action({name: values.get(f"{name}{phase}") for name in (*vars(Action()), "draw")})
        if action.do == "other" and not action.words:
            return Refusal(f"words{phase}", _("Say what you do."))
        actions.append(action)
    claim = ticks.read_claim(SCOPE, values)
    if isinstance(claim, Refusal):
        return claim
    plan = with_extra_actions(fight, who, Plan((*played(fight, who), *actions), claim))
    earlier = fight.plans.get(who)
    # A plan that comes back as its form opened stands as it was, even one that left phases out.
    is_unchanged = earlier and plan_values(fight, who, earlier) == plan_values(fight, who, plan)
    if earlier and is_unchanged and refusal_of(fight, who, earlier) is None:
        return replace(earlier, by_orders=False)
    return refusal_of(fight, who, plan) or plan


def plan_values(fight: KultFight, who: str, plan: Plan) -> Values:
    values: dict[str, object] = dict(ticks.claim_values(SCOPE, plan.claim))
    for phase in fight.board.open_phases(who):
        action = plan.actions[phase - 1] if phase <= len(plan.actions) else Action()
        boxes = vars(action) | {"draw": action.weapon}
        values |= {f"{name}{phase}": value for name, value in boxes.items()}
    return values


def _read_action(values: Values) -> Action:
    """One action, from only the boxes that matter to its deed: without JavaScript all of them are sent."""
    do = values["do"]
    boxes = {name: values[name] for name in ("hinder", "let_go", "if_hit")}
    boxes["invoke"] = tuple(values["invoke"] or ())
    if do in _OFFENSIVE:
        boxes |= {"target": values["target"] or None, "fallback": values["fallback"] or None}
    if do in _ROLLED:
        boxes["hero_points"] = values["hero_points"]
    if do in _SIMPLE:
        boxes["words"] = values["words"] or None
    if do in ("attack", "draw"):
        boxes["weapon"] = values["draw" if do == "draw" else "weapon"] or None
    return Action(do, **boxes)


def plan_terms(fight: KultFight, plan: Plan) -> Terms:
    actions = [
        dump(action)
        | {"target": fight.term(action.target, action.target), "fallback": Secret(action.fallback)}
        | ticks.concealed(dump(action))
        for action in plan.actions
    ]
    return {"actions": actions, **ticks.concealed(dump(plan))}
