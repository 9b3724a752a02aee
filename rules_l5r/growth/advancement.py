"""What a character costs: every rank on the way is paid, at creation and afterwards."""

from dataclasses import replace

from rules_core.forms import Refusal, folded
from rules_core.growth.contract import Advance, Budget, Rank, Total
from rules_core.growth.prices import cost_of, refusal_of_rank
from rules_core.i18n import gettext as _
from rules_l5r.house_rules import HouseRules
from rules_l5r.scope import SCOPE
from rules_l5r.sheet import MAX_EMPHASES_LENGTH, MAX_RANK, TRAITS, Sheet
from rules_l5r.vocabulary import SKILLS

_STARTING_TRAIT = 2


def budget(sheet: Sheet, rules: HouseRules) -> Budget:
    stats, features, every = sheet.stats, sheet.features, ranks(sheet)
    traits = sum(_cost(rank, _STARTING_TRAIT, rank.now, rules) for rank in every if rank.kind == "trait")
    skills = sum(_cost(rank, 0, rank.now, rules) for rank in every if rank.kind == "skill")
    skills += rules.emphasis_cost * sum(map(len, stats.emphases.values()))
    talents, flaws = cost_of(features, "technique", "advantage"), cost_of(features, "disadvantage")
    given = min(flaws, rules.disadvantage_cap)
    warnings = []
    if too_high := [SCOPE.label(rank.name) for rank in every if rank.now > rules.creation_cap]:
        message = _("Above %(most)d, which is the most for a new character: %(names)s.")
        warnings.append(message % {"most": rules.creation_cap, "names": ", ".join(too_high)})
    if flaws > given:
        warnings.append(_("Disadvantages give no more points than %(most)d.") % {"most": given})
    totals = (
        Total(_("Traits"), traits),
        Total(_("Skills"), skills),
        Total(_("Techniques and advantages"), talents),
        Total(_("From disadvantages"), -given),
        Total(_("Points spent"), traits + skills + talents - given, rules.creation_points),
    )
    return Budget(totals, tuple(warnings))


def _cost(rank: Rank, start: int, end: int, rules: HouseRules) -> int:
    each = rules.skill_cost if rank.kind == "skill" else rules.void_cost if rank.name == "void" else rules.trait_cost
    return each * sum(range(start + 1, end + 1))


def ranks(sheet: Sheet) -> tuple[Rank, ...]:
    stats = sheet.stats
    return (
        *(Rank("trait", trait, getattr(stats, trait), MAX_RANK) for trait in TRAITS),
        *(Rank("skill", name, rank, MAX_RANK) for name, rank in sorted(stats.skills.items())),
    )


def new_skill(sheet: Sheet, name: str) -> Rank:
    skill = SKILLS.find(name, sheet.stats.skills) or SKILLS.key(name)
    return Rank("skill", skill, sheet.stats.skill(skill), MAX_RANK)


def price(sheet: Sheet, advance: Advance, rules: HouseRules) -> int | Refusal:
    if advance.kind == "emphasis":
        return _refusal_of_emphasis(sheet, advance) or rules.emphasis_cost
    if advance.kind == "skill":
        rank = new_skill(sheet, advance.name)
    elif advance.name in TRAITS:
        rank = Rank("trait", advance.name, getattr(sheet.stats, advance.name), MAX_RANK)
    else:
        return Refusal("", _("That option is no longer available. Choose again."))
    return refusal_of_rank(rank, advance) or _cost(rank, rank.now, advance.rank, rules)


def _refusal_of_emphasis(sheet: Sheet, advance: Advance) -> Refusal | None:
    had = sheet.stats.emphases_in(advance.name)
    if not sheet.stats.skill(advance.name):
        return Refusal("name", _("An emphasis needs a rank in its skill."))
    if not advance.emphasis or {",", ";"} & set(advance.emphasis):
        return Refusal("emphasis", _("Name one emphasis, with no commas."))
    if folded(advance.emphasis) in map(folded, had):
        return Refusal("emphasis", _("“%(name)s” is already on the sheet.") % {"name": advance.emphasis})
    if len(", ".join((*had, advance.emphasis))) > MAX_EMPHASES_LENGTH:
        return Refusal("emphasis", _("That skill has no room for another emphasis."))
    return None


def advanced(sheet: Sheet, advance: Advance) -> Sheet:
    stats = sheet.stats
    if advance.kind == "trait":
        return replace(sheet, stats=replace(stats, **{advance.name: advance.rank}))  # type: ignore[arg-type]
    skill = new_skill(sheet, advance.name).name
    if advance.kind == "skill":
        return replace(sheet, stats=replace(stats, skills=stats.skills | {skill: advance.rank}))
    emphases = stats.emphases | {skill: (*stats.emphases_in(skill), advance.emphasis)}
    return replace(sheet, stats=replace(stats, emphases=emphases))


def emphasis_cost(rules: HouseRules) -> int:
    return rules.emphasis_cost
