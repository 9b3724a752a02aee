"""The form for a round's plan. A plain attack is a target and a button; the rest unfolds."""

import math
from collections.abc import Mapping
from dataclasses import asdict, replace

from rules_core.codec import dump
from rules_core.dice import Secret, Terms
from rules_core.forms import Field, Form, Option, Refusal, Section, Values, options
from rules_core.growth import ticks
from rules_core.i18n import gettext as _
from rules_core.telling import Lens
from rules_l5r import guns, legality
from rules_l5r.board import Combatant, L5RFight
from rules_l5r.forms.starting_plan import starting_plan
from rules_l5r.grapple import FEET_PER_STRENGTH
from rules_l5r.maneuvers import CALLED_SHOTS
from rules_l5r.plan import Plan, Strike
from rules_l5r.rounds import can_act
from rules_l5r.scope import SCOPE
from rules_l5r.sheet import DEFENSE
from rules_l5r.void import VOID_IN_MID_ROUND
from rules_l5r.weapons import FISTS, Weapon
from rules_l5r.words import names, plans

describe_plan = plans.describe_plan
refusal_of = legality.refusal_of

_ATTACKING = ("do", ("attack",))
_TICKED = ("maneuvers", "second_maneuvers", "also", "keep_low", "invoke")
_ACTIVE = ("stance", ("attack", "full_attack", "defense"))
_SIMPLE = tuple(deed for deed in plans.SIMPLE_DEEDS if deed != "wait")


def can_plan(fight: L5RFight, who: str) -> bool:
    me = fight.board.fighters[who]
    return can_act(fight, who) and not (me.now.done or me.kit.is_stopped)


def situation(fight: L5RFight, who: str) -> str:
    """The circumstances that change what there is to plan, as in `declared.placed`."""
    me = fight.board.fighters[who]
    circumstances = {
        "declared": me.now.declared,
        "grappling": me.grappling,
        "placed": who in fight.positions,
        "mapped": fight.map,
    }
    return ".".join(name for name, holds in circumstances.items() if holds)


def plan_form(fight: L5RFight, who: str, lens: Lens) -> Form:
    me = fight.board.fighters[who]
    start = _spelled_out(me, starting_plan(fight, who))
    in_full_attack = ("stance", ("full_attack",))
    stance = (
        Field("stance", _("Stance"), "choice", start.stance, options=_stances(me)),
        Field("bonus", _("Its +2k1 goes to"), "choice", start.bonus, options=_rolls(), shown_if=in_full_attack),
    )
    ticked = ticks.tick_field(SCOPE, me.kit, ticks.targets_in_a_plan(SCOPE), start.invoke)
    spending = (ticked, *_void_fields(fight, who, start, lens), *ticks.claim_fields(SCOPE, start.claim))
    if me.grappling:
        folded = (replace(field, extra=True) for field in stance)
        return (Section("", (*_control_fields(me, start), *_center_fields(me, start), *spending, *folded)),)
    deeds = _deeds(fight, who)
    targets = _fighters(fight, who, lens)
    seconds = tuple(option for option in deeds if option.value in plans.SIMPLE_DEEDS)
    carried = tuple(Option(weapon.name, weapon.name) for weapon in _to_draw(me))
    # A guard counts from the start of the round, so it cannot change hands once that has begun.
    wards = tuple(option for option in targets[::-1] if me.now.ward in (None, option.value))
    target, ward = (None, start.target) if "guard" in start.deeds else (start.target, None)
    drawn = start.weapon if "draw" in start.deeds else None
    fields = (
        *stance,
        Field("do", _("What I do"), "choice", start.do, options=deeds, shown_if=_ACTIVE),
        Field("target", _("Target"), "choice", target, options=targets, shown_if=("do", ("attack", "grapple"))),
        Field("then", _("Second Simple Action"), "choice", start.then, options=seconds, shown_if=("do", _SIMPLE)),
        Field("draw", _("Weapon to draw"), "choice", drawn, options=carried, shown_if=("do then", ("draw",))),
        Field("ward", _("Whom to guard"), "choice", ward, options=wards, shown_if=("do then", ("guard",))),
        Field("words", _("In a few words"), "words", start.words, high=200, shown_if=("do then", ("use", "other"))),
        *_move_fields(fight, who, start),
        *_center_fields(me, start),
        *_attack_fields(me, start, targets),
        *spending,
        *(replace(field, extra=True) for field in _control_fields(me, start)),
    )
    return (Section("", fields),)


def _spelled_out(me: Combatant, plan: Plan) -> Plan:
    """A plan with what it leaves unsaid filled in, as its form shows it."""
    if plan.do == "attack":
        plan = replace(plan, weapon=plan.weapon or me.main_weapon.name)
    return replace(plan, center_bonus=plan.center_bonus or plan.bonus) if me.now.centered else plan


def _to_draw(me: Combatant) -> list[Weapon]:
    """The weapons that can be drawn. One that was dropped has to be picked up."""
    return [w for w in me.stats.weapons if me.can_hold(w) and w not in me.held and w.name not in me.dropped]


def _center_fields(me: Combatant, start: Plan) -> list[Field]:
    if not me.now.centered:
        return []
    rolls = (*_rolls(), Option("contest", _("Strength, in a Knockdown or a Disarm")))
    return [Field("center_bonus", _("Center's bonus goes to"), "choice", start.center_bonus, options=rolls)]


def _unless(choices: Mapping[str, str], why_not: Mapping[str, str]) -> tuple[Option, ...]:
    return tuple(replace(option, why_not=why_not.get(option.value, "")) for option in options(choices))


def _rolls() -> tuple[Option, ...]:
    return options(plans.ROLLS)


def _stances(me: Combatant) -> tuple[Option, ...]:
    why_not: dict[str, str] = {}
    if not (me.stats.skill(DEFENSE) or me.has_void or me.now.declared):
        why_not |= dict.fromkeys(("defense", "full_defense"), _("needs Defense"))
    if me.grappling:
        why_not |= dict.fromkeys(("full_defense", "center"), _("in a grapple"))
    if me.now.declared:
        why_not = {stance: _("the round has begun") for stance in names.STANCES if stance != me.now.stance}
    return _unless(names.STANCES, why_not)


def _deeds(fight: L5RFight, who: str) -> tuple[Option, ...]:
    me = fight.board.fighters[who]
    gun = guns.gun_to_reload(me)
    alone = all(fight.board.fighters[other].condition.dead for other in fight.known_to(who))
    blocked = {
        ("attack", "grapple", "guard"): alone and _("nobody in sight"),
        ("reload", "half_reload"): gun is None and _("nothing to load"),
        ("half_reload",): gun and gun.loading != "by_hand" and _("it takes a magazine"),
        ("draw",): not _to_draw(me) and _("no other weapon"),
        ("pick_up",): not me.dropped and _("nothing dropped"),
        ("flee",): not fight.has_way_out and _("no way out"),
        ("stand",): not me.prone and _("already standing"),
        ("guard",): me.now.declared and me.now.ward is None and _("the round has begun"),
        ("decide",): fight.stage == "running" and fight.owes_plan(who) and _("your turn has come"),
    }
    return _unless(plans.DEEDS, {deed: why for deeds, why in blocked.items() if why for deed in deeds})


def _fighters(fight: L5RFight, who: str, lens: Lens) -> tuple[Option, ...]:
    fighters = fight.board.fighters
    living = sorted(
        (o for o in fight.known_to(who) if not fighters[o].condition.dead), key=lambda o: fighters[o].is_out
    )

    def label(other: str) -> str:
        feet = fight.distance(who, other)
        return lens.name(other) + ("" if feet is None else f" · {names.feet_name(math.ceil(feet))}")

    return tuple(Option(other, label(other)) for other in living)


def _move_fields(fight: L5RFight, who: str, start: Plan) -> list[Field]:
    if who not in fight.positions:
        return []
    moves = _unless(plans.MOVES, {} if fight.map else {"to": _("no map")})
    moving = ("stance", (*_ACTIVE[1], "full_defense"))
    return [
        Field("move", _("Movement"), "choice", start.move, options=moves, shown_if=moving),
        *(
            [
                Field(
                    "to",
                    _("Destination"),
                    "point",
                    start.to,
                    _("Tap the map, or use the arrow keys on it."),
                    shown_if=("move", ("to",)),
                )
            ]
            if fight.map
            else []
        ),
    ]


def _attack_fields(me: Combatant, start: Plan, targets: tuple[Option, ...]) -> list[Field]:
    natural = [weapon for weapon in (*me.stats.weapons, FISTS) if weapon.kind == "natural"]
    ready = tuple(Option(name, names.weapon_name(name)) for name in dict.fromkeys(w.name for w in (*me.held, *natural)))
    specials = {special for weapon in me.held for special in weapon.specials}
    fields = [
        Field("weapon", _("Weapon"), "choice", start.weapon, options=ready),
        Field(
            "fallback",
            _("If the target falls"),
            "choice",
            start.fallback,
            options=(Option("", _("Follow my standing orders")), *targets),
        ),
        *_raise_fields(start, "", tuple(names.MANEUVERS)),
        Field("keep_low", _("Keep the lowest dice"), "choices", start.keep_low, options=_rolls()),
    ]
    if "burst" in specials:
        fields.append(Field("also", _("Burst: further targets, a raise each"), "choices", start.also, options=targets))
    if any(weapon.kind == "melee" and weapon.range for weapon in me.held):
        fields.append(Field("throw", _("Throw the weapon"), "flag", start.throw))
    if "heavy" in specials:
        fields.append(Field("braced", _("The weapon rests on a support"), "flag", start.braced))
    second = [
        replace(
            field,
            label=_("Second attack: %(field)s") % {"field": field.label},
            extra=True,
            shown_if=("maneuvers", ("extra_attack",)),
        )
        for field in _raise_fields(start.second, "second_", ("feint", "knockdown", "disarm"))
    ]
    return [*(replace(field, extra=True, shown_if=_ATTACKING) for field in fields), *second]


def _raise_fields(start: Strike, prefix: str, maneuvers: tuple[str, ...]) -> list[Field]:
    costs = {"feint": "2", "knockdown": "2/4", "disarm": "3", "extra_attack": "5/4"}
    offered = tuple(Option(name, f"{_(names.MANEUVERS[name])} ({costs[name]})") for name in maneuvers)
    spots = options(names.CALLED_SHOTS)
    aims = (Option("", _("No")), *(replace(spot, label=f"{spot.label} ({CALLED_SHOTS[spot.value]})") for spot in spots))
    return [
        Field(f"{prefix}increased_damage", _("Increased Damage"), "number", start.increased_damage or None, high=20),
        Field(f"{prefix}called_shot", _("Called shot"), "choice", start.called_shot, options=aims, is_in_chips=True),
        Field(f"{prefix}maneuvers", _("Maneuvers, with their raises"), "choices", start.maneuvers, options=offered),
    ]


def _void_fields(fight: L5RFight, who: str, start: Plan, lens: Lens) -> list[Field]:
    me = fight.board.fighters[who]
    allies = tuple(
        option for option in _fighters(fight, who, lens) if fight.fighter(option.value).side == fight.fighter(who).side
    )
    why_not = {} if me.is_down else {"rise": _("only when Down")}
    why_not |= {} if allies else {"swap": _("no ally")}
    if me.now.declared:
        why_not |= {use: _("the round has begun") for use in names.VOID_USES if use not in VOID_IN_MID_ROUND}
    if not me.has_void:
        why_not = dict.fromkeys(names.VOID_USES, _("none left"))
    if start.void and start.void == me.now.void:
        # The plan that spent this round's point still names its use.
        del why_not[start.void]
    uses = (Option("", _("Follow my standing orders")), *_unless(names.VOID_USES, why_not))
    fields = [
        Field("void", _("Spend Void"), "choice", start.void, options=uses, extra=not me.is_down),
        Field(
            "swap_with",
            _("Swap with"),
            "choice",
            start.swap_with,
            options=allies,
            extra=True,
            shown_if=("void", ("swap",)),
        ),
    ]
    if fight.round > 1 and not me.now.declared:
        fields.append(
            Field(
                "new_course", _("I change course entirely: roll initiative again"), "flag", start.new_course, extra=True
            )
        )
    return fields


def _control_fields(me: Combatant, start: Plan) -> list[Field]:
    return [
        Field("if_control", _("If I control a grapple"), "choice", start.if_control, options=options(plans.CONTROLS)),
        Field(
            "throw_feet",
            _("Throw how many feet"),
            "number",
            start.throw_feet or None,
            high=FEET_PER_STRENGTH * me.stats.strength,
            shown_if=("if_control", ("throw",)),
        ),
    ]


def read_plan(fight: L5RFight, who: str, values: Values) -> Plan | Refusal:
    """The plan, from only the boxes that matter to what was chosen: without JavaScript all of them are sent."""
    given = {name: value for name, value in values.items() if value not in ("", None)}

    def take(*wanted: str) -> Values:
        return {name: given[name] for name in wanted if name in given}

    plan = Plan(**take("stance", "bonus", "center_bonus", "void", "new_course", "if_control", "throw_feet"))
    if plan.stance in _ACTIVE[1]:
        plan = replace(plan, **take("do", *(["then"] if given.get("do") in _SIMPLE else [])))
    if plan.stance != "center":
        plan = replace(plan, **take("move", *(["to"] if given.get("move") == "to" else [])))
    if plan.move == "close" and not _has_reason_to_close(plan):
        plan = replace(plan, move="stay")
    if plan.is_offensive:
        target = fight.board.fighters.get(given.get("target", ""))
        plan = replace(plan, **take("target"), finishing=target is not None and target.is_out)
    if plan.do == "attack":
        strike = _read_strike(values, "")
        second = _read_strike(values, "second_") if "extra_attack" in strike.maneuvers else Strike()
        plan = replace(plan, **take("weapon", "fallback", "throw", "braced"), **asdict(strike), second=second)
        plan = replace(plan, keep_low=tuple(values["keep_low"]))
    for deed, name, box in (
        ("draw", "weapon", "draw"),
        ("guard", "target", "ward"),
        ("use", "words", "words"),
        ("other", "words", "words"),
    ):
        if deed in plan.deeds:
            if box not in given:
                return Refusal(box, _("Say what you do."))
            plan = replace(plan, **{name: given[box]})
    plan = replace(plan, **take("swap_with")) if plan.void == "swap" else plan
    claim = ticks.read_claim(SCOPE, values)
    if isinstance(claim, Refusal):
        return claim
    plan = replace(plan, invoke=tuple(given.get("invoke", ())), claim=claim)
    if (earlier := fight.plans.get(who)) and _is_unchanged(fight, who, earlier, plan):
        return replace(earlier, by_orders=False)
    fault = refusal_of(fight, who, plan)
    if fault and fault.field == "target" and "guard" in plan.deeds:
        return replace(fault, field="ward")
    return fault or plan


def _is_unchanged(fight: L5RFight, who: str, earlier: Plan, read: Plan) -> bool:
    """Whether a form came back as it opened. The earlier plan then stands, with all that the form cannot show."""
    me = fight.board.fighters[who]

    def shown(plan: Plan) -> Values:
        values = dict(plan_values(fight, who, plan))
        # No box says whether the target had fallen, nor asks for a new course once the round has begun.
        del values["finishing"], values["second"]
        if me.now.declared:
            del values["new_course"]
        # A form sends ticks in its own order.
        return {name: set(value) if name in _TICKED else value for name, value in values.items()}

    return shown(earlier) == shown(read) and refusal_of(fight, who, earlier) is None


def _has_reason_to_close(plan: Plan) -> bool:
    return plan.is_offensive or bool({"guard", "move", "run"} & set(plan.deeds))


def plan_values(fight: L5RFight, who: str, plan: Plan) -> Values:
    plan = _spelled_out(fight.board.fighters[who], plan)
    values = asdict(plan) | {f"second_{name}": value for name, value in asdict(plan.second).items()}
    values["draw"] = plan.weapon
    values["ward"] = plan.target if "guard" in plan.deeds else None
    # The form cannot say the rest, but the rules allow it: consenting to a swap, and closing in on anyone at any time.
    del values["consent"]
    del values["by_orders"], values["claim"]
    values |= ticks.claim_values(SCOPE, plan.claim)
    if not plan.is_offensive:
        values["target"] = None
    if plan.move == "close" and not (who in fight.positions and _has_reason_to_close(plan)):
        values["move"] = "stay"
    return values


def _read_strike(values: Values, prefix: str) -> Strike:
    return Strike(
        tuple(values[f"{prefix}maneuvers"]),
        values[f"{prefix}increased_damage"],
        values[f"{prefix}called_shot"] or None,
        tuple(values.get(f"{prefix}also", ())),
    )


def plan_terms(fight: L5RFight, plan: Plan) -> Terms:
    concealed = {
        "target": fight.term(plan.target, plan.target),
        "also": [fight.term(other, other) for other in plan.also],
        "fallback": Secret(plan.fallback),
    }
    return {"plan": dump(plan) | concealed | ticks.concealed(dump(plan))}
