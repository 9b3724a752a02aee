"""The rules page. Its tables are drawn from the ones that the rules use."""

from collections.abc import Sequence
from itertools import pairwise

from rules_core.i18n import gettext as _
from rules_core.telling import Chapter, Rule, Rulebook, signed
from rules_kult.damage import FATAL_FROM, FED_MODIFIERS, LIGHT_FROM, SERIOUS_FROM
from rules_kult.damage_table import write_table
from rules_kult.growth.rulebook import chapters as growth_chapters
from rules_kult.house_rules import HouseRules
from rules_kult.sheet import DAMAGE_BONUSES
from rules_kult.weapons import BODY, GRAB
from rules_kult.words.names import weapon_name
from rules_kult.wounds import CONVERSIONS


def rulebook(rules: HouseRules) -> Rulebook:
    chapters = (
        _rolls(),
        _rounds(rules),
        _attacks(),
        _defences(),
        _wounds(rules),
        _grabs(),
        _hero_points(rules),
        *growth_chapters(rules),
    )
    return Rulebook(chapters, _("Roll20's community character sheet for Kult"))


def _spans(starts: Sequence[int]) -> list[str]:
    ends = [f"–{after - 1}" if after - 1 > start else "" for start, after in pairwise(starts)]
    return [f"{start}{end}" for start, end in zip(starts, [*ends, "+"], strict=True)]


def _bands(heading: tuple[str, str], table: Sequence[tuple[int, int]]) -> tuple[tuple[str, ...], ...]:
    spans = _spans([lowest for lowest, _value in table])
    return (heading, *((span, signed(value)) for span, (_lowest, value) in zip(spans, table, strict=True)))


def _rolls() -> Chapter:
    return Chapter(
        _("Rolls"),
        (
            Rule(
                _(
                    "Roll a d20 against a skill or attribute. At or under it, you succeed, and the gap is the effect. "
                    "A natural 1 adds 10 to the effect."
                )
            ),
            Rule(_("A natural 1 always succeeds and a natural 20 always fails. Halves round down."), "asalto"),
        ),
    )


def _rounds(rules: HouseRules) -> Chapter:
    threshold = {"threshold": rules.initiative_threshold}
    return Chapter(
        _("Rounds and actions"),
        (
            Rule(
                _(
                    "Initiative is a d20, plus 1 for each point of Agility above %(threshold)d. The highest goes "
                    "first; on a tie, the more agile."
                )
                % threshold
            ),
            Rule(_("Initiative is rolled once for the whole fight, and a tie that remains goes to a d20."), "asalto"),
            Rule(
                _(
                    "You have two actions a round, three from Agility 16 and four from 20. Everyone takes their first "
                    "action in order, then their second, and so on. Attacking, drawing a weapon, moving and standing "
                    "up take one each."
                )
            ),
            Rule(_("From Agility 30, every ten points give one more action."), "reference"),
            Rule(
                _(
                    "On guard keeps that action for a dodge or a full parry. It is what a silent player does, unless "
                    "their standing orders say otherwise."
                ),
                "asalto",
            ),
        ),
    )


def _attacks() -> Chapter:
    body = tuple((weapon_name(weapon), str(weapon.fed)) for weapon in (*BODY, GRAB))
    return Chapter(
        _("Attacks"),
        (
            Rule(
                _("Every weapon has a damage factor, its FED. The body's are these."),
                table=((_("Attack"), _("FED")), *body),
            ),
            Rule(
                _(
                    "The effect that is left after any dodge changes the FED. A poor hit with a weak weapon does "
                    "nothing."
                ),
                table=_bands((_("Effect"), _("FED")), FED_MODIFIERS),
            ),
            Rule(_("The damage bonus is added to the FED in close combat, armed or not.")),
            Rule(
                _("Unless the sheet gives its own, the damage bonus comes from Strength and Agility together."),
                "reference",
                _bands((_("Strength + Agility"), _("Damage bonus")), DAMAGE_BONUSES),
            ),
            Rule(
                _(
                    "An attack goes in this order: attack roll, one defence, armour, damage. A miss costs the defender "
                    "nothing. The site does not count ammunition or thrown weapons."
                ),
                "asalto",
            ),
        ),
    )


def _defences() -> Chapter:
    return Chapter(
        _("Defence"),
        (
            Rule(
                _(
                    "You choose to dodge once you are hit. It uses your current action, so you cannot dodge if you "
                    "have already taken it. The dodge's effect comes off the attack's. Against thrown weapons you have "
                    "half your skill, and projectiles cannot be dodged."
                )
            ),
            Rule(_("A dodge whose effect equals or beats the attack's avoids the hit altogether."), "asalto"),
            Rule(
                _(
                    "A parry stops a melee blow whole if its effect is greater than the attack's. It is free at half "
                    "your weapon skill; a full parry uses all of it and costs your action. It takes a large weapon, or "
                    "a small one and training. The GM may rule that the weapon breaks."
                )
            ),
            Rule(
                _(
                    "Free parries have no limit. A small weapon never parries a large one, and guns and bows do not "
                    "parry."
                ),
                "asalto",
            ),
            Rule(_("Armour has a rating. If a d20 falls under it, the blow does no harm.")),
        ),
    )


def _wounds(rules: HouseRules) -> Chapter:
    spans = _spans([lowest for lowest, _limits in CONVERSIONS])
    rows = [(span, *map(str, limits)) for span, (_lowest, limits) in zip(spans, CONVERSIONS, strict=True)]
    heading = (_("Constitution"), _("Scratches"), _("Light wounds"), _("Serious wounds"))
    return Chapter(
        _("Wounds"),
        (
            _damage_table(rules),
            Rule(
                _(
                    "There are no hit points. When you gather this many wounds of one kind, they are erased and you "
                    "take one of the next. A fatal wound kills."
                ),
                table=(heading, *rows[:4]),
            ),
            Rule(_("Creatures tougher than any human take more."), "reference", (heading, *rows[4:])),
            Rule(
                _(
                    "Each light wound takes 2 off your attacks. Each serious wound takes away an action; with none "
                    "left you can do nothing."
                )
            ),
            Rule(
                _(
                    "The action lost is the round's last, and goes at once. Light wounds do not lower defences. "
                    "Nothing heals by itself. A player character's death waits for its player or the GM to confirm it."
                ),
                "asalto",
            ),
        ),
    )


def _damage_table(rules: HouseRules) -> Rule:
    wounds = (_("Scratch"), _("Light"), _("Serious"), _("Fatal"))
    if not rules.damage_table:
        spans = _spans([2, LIGHT_FROM, SERIOUS_FROM, FATAL_FROM])
        text = _("A d20 plus the final FED gives the wound. This table is Asalto's own, not the publisher's.")
        return Rule(text, "asalto", ((_("d20 + FED"), _("Wound")), *zip(spans, wounds, strict=True)))
    rows = map(tuple, write_table(rules.damage_table))
    return Rule(
        _("A d20 gives the wound, on the GM's table for this campaign."),
        "asalto",
        ((_("FED"), *wounds), *rows),
    )


def _grabs() -> Chapter:
    holds = (
        (_("Wound"), _("Hold"), _("Escape at or under")),
        (_("Scratch"), _("a poor hold"), _("Strength × 2")),
        (_("Light"), _("a fair hold"), _("Strength")),
        (_("Serious"), _("a good hold"), _("Strength ÷ 2")),
        (_("Fatal"), _("a perfect hold"), _("no escape")),
    )
    return Chapter(
        _("Grabs"),
        (
            Rule(
                _("A grab hurts nobody. The wound that it would have caused tells how firm the hold is."), table=holds
            ),
            Rule(
                _(
                    "A grab rolls Unarmed, or a fitting sport if higher. The holder attacks nobody else, lets go for "
                    "free, and lets go when unable to act. The held cannot defend, and can only spend actions on "
                    "escaping. Of two holds on one victim, the firmer stays."
                ),
                "asalto",
            ),
        ),
    )


def _hero_points(rules: HouseRules) -> Chapter:
    return Chapter(
        _("Hero points"),
        (
            Rule(
                _(
                    "You start with 10, and only the GM gives more. Spend up to 10 in one action, on your own roll or "
                    "an opponent's, even after the die has fallen."
                )
            ),
            Rule(
                _(
                    "Each point moves a d20 by %(step)d, never past 1 or 20. Points neither make nor cancel a natural "
                    "1 or 20 on a skill roll. If your standing orders say so, you are asked once in each attack, and "
                    "offered the cheapest way to each better outcome."
                )
                % {"step": rules.hero_point_step},
                "asalto",
            ),
        ),
    )
