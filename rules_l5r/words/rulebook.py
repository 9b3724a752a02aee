"""The rules page. Its tables are drawn from the ones that the rules use."""

from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Chapter, Rule, Rulebook, signed
from rules_l5r.growth.rulebook import chapters as growth_chapters
from rules_l5r.house_rules import HouseRules
from rules_l5r.sheet import Stats
from rules_l5r.vocabulary import STOCK
from rules_l5r.words.names import RANKS, dice_name, weapon_traits
from rules_l5r.wounds import PENALTIES, track


def rulebook(rules: HouseRules) -> Rulebook:
    chapters = (_character(), _dice(rules), _round(), _void(), _attacks(rules), _wounds(), _grapples(), _arms(rules))
    return Rulebook((*chapters, *growth_chapters(rules)), _("The standard 4th edition, as fan references give it"))


def _character() -> Chapter:
    return Chapter(
        _("The character"),
        (
            Rule(
                _(
                    "Earth, Fire, Air and Water each hold two traits, and are worth the lower one. Earth sets your "
                    "wounds, Fire adds to unarmed and grapple damage, Air to social rolls, and Water sets your speed. "
                    "Void stands alone, and gives as many Void points."
                )
            ),
            Rule(_("Insight is ten times your Rings, plus all your skill ranks.")),
            Rule(_("Insight rank is 1 below 150, 2 from there, and one more every 25."), "reference"),
        ),
    )


def _dice(rules: HouseRules) -> Chapter:
    cap = _("A roll takes at most your Void Ring in raises.") if rules.raise_cap else _("Raises have no limit.")
    return Chapter(
        _("Dice"),
        (
            Rule(
                _(
                    "5k3 rolls five d10 and keeps three. A skill rolls skill + trait and keeps the trait. A 10 is "
                    "rolled again and added, unless you lack the skill. An emphasis rerolls each 1 once."
                ),
                "reference",
            ),
            Rule(
                _(
                    "Past ten dice, every two more become one kept; past 10k10, each is +2. A raise adds 5 to the TN "
                    "before you roll, and needs the skill. A tied contest is rolled again."
                ),
                "reference",
            ),
            Rule(cap, "asalto"),
            Rule(_("In a fight, an emphasis counts when it has the name of the weapon used."), "asalto"),
        ),
    )


def _round() -> Chapter:
    stances = (
        (_("Stance"), _("Effect")),
        (_("Attack"), _("No change.")),
        (_("Full Attack"), _("Melee only: +2k1 to the attack or its damage, and −10 to your TN.")),
        (_("Defense"), _("Air + Defense to your TN. You cannot attack.")),
        (_("Full Defense"), _("Half a Defense/Reflexes roll to your TN while you hold it. Only free actions.")),
        (_("Center"), _("No actions. Next round, +10 initiative, and +1k1 plus your Void Ring on one roll.")),
    )
    return Chapter(
        _("The round"),
        (
            Rule(
                _(
                    "Everyone declares, then rolls initiative: Insight rank + Reflexes, keeping Reflexes. The order "
                    "lasts the fight, but someone who changes course entirely rolls again."
                )
            ),
            Rule(
                _(
                    "You have a free action, and two Simple Actions or one Complex. Attacking is Complex. You move "
                    "Water × 5 ft for free, × 10 with a Simple Action and × 20 with a Complex one."
                )
            ),
            Rule(_("You choose a stance every round. The two defensive ones need the Defense skill."), table=stances),
            Rule(
                _(
                    "Stances and guards count from the start of the round. A new initiative counts from the next. Ties "
                    "go to Reflexes, then to a d10. Moves add up, reach is 5 ft, and someone prone must stand to move."
                ),
                "asalto",
            ),
        ),
    )


def _void() -> Chapter:
    return Chapter(
        _("Void"),
        (
            Rule(
                _(
                    "You may spend one point a round: +1k1 on a roll, a rank in a skill that you lack, 10 less damage "
                    "from a hit, +10 initiative, a swap of initiative with someone willing, +10 to your TN, or no "
                    "wound penalties for the round. Sleep restores them."
                )
            ),
            Rule(_("Meditation/Void at TN 20 restores one point."), "reference"),
            Rule(_("Changes to initiative last the whole fight. Void adds no dice to damage."), "asalto"),
        ),
    )


def _attacks(rules: HouseRules) -> Chapter:
    maneuvers = (
        (_("Maneuver"), _("Raises"), _("Effect")),
        (_("Increased Damage"), "1+", _("+1k0 damage for each.")),
        (_("Feint"), "2", _("Half your margin is added to the damage.")),
        (_("Knockdown"), "2 / 4", _("A Strength contest floors the target. Four legs cost more.")),
        (_("Disarm"), "3", _("2k1 damage, and a Strength contest for the weapon.")),
        (_("Extra Attack"), "5 / 4", _("A second attack. Two weapons cost less.")),
        (_("arm or leg"), "2", _("Earth × 10 damage disables it.")),
        (_("head or neck"), "3", _("Earth × 12 damage kills.")),
        (_("heart or eyes"), "4", _("Earth × 10 damage kills.")),
    )
    feint = _("A feint adds at most five times your Insight rank.") if rules.feint_cap else _("A feint has no cap.")
    return Chapter(
        _("Attacks"),
        (
            Rule(
                _(
                    "Attack with the weapon's skill and Agility, or Reflexes for a gun, against a TN of 5 + Reflexes × "
                    "5. Damage rolls the weapon's dice plus Strength (half as much again for two hands), or plus "
                    "Perception for a gun. Unarmed, it is Strength keeping one."
                ),
                table=maneuvers,
            ),
            Rule(
                _(
                    "Guarding someone within 5 ft is a Simple Action: +10 to their TN, and −5 to yours. In a Strength "
                    "contest a gun counts as its kept dice plus one."
                )
            ),
            Rule(
                _("Prone: −10 TN against melee, and −2k0 to your melee attacks. Standing is a Simple Action."),
                "reference",
            ),
            Rule(feint, "asalto"),
            Rule(
                _(
                    "A disabled arm drops its weapon and bars two-handed ones; a disabled leg halves movement. A "
                    "dropped weapon takes a Simple Action to pick up, and a thrown one is gone for the fight."
                ),
                "asalto",
            ),
        ),
    )


def _wounds() -> Chapter:
    sizes = track(Stats(stamina=1, willpower=1))
    rows = [(_(RANKS[rank]), f"× {sizes[rank]}", signed(penalty)) for rank, penalty in PENALTIES.items()]
    table = ((_("Wound rank"), _("Up to Earth"), _("Penalty")), *rows[:-1], (*rows[-1][:2], _("no actions")))
    return Chapter(
        _("Wounds"),
        (
            Rule(
                _(
                    "Wounds lower your physical rolls. When Down you act only by spending Void. Past the last rank, "
                    "you die."
                ),
                table=table,
            ),
            Rule(
                _(
                    "The penalty applies at once, but never to damage or initiative. Damage is first shared out, then "
                    "reduced by armour, then by Void."
                ),
                "asalto",
            ),
        ),
    )


def _grapples() -> Chapter:
    return Chapter(
        _("Grapples"),
        (
            Rule(
                _(
                    "A grapple starts with an attack. Each round after, both roll skill + Strength, and the winner "
                    "hurts (Strength keeping Strength), throws for the same damage, breaks away, or pins."
                )
            ),
            Rule(_("In a grapple your TN is 5, plus a shield."), "reference"),
            Rule(
                _("Full Attack works in a grapple: +2k1 to the roll for control or to the damage, and −10 to your TN."),
                "asalto",
            ),
            Rule(
                _(
                    "Grapples use Unarmed. Control is rolled on the earlier fighter's turn. A throw carries up to "
                    "Strength × 3 ft."
                ),
                "asalto",
            ),
        ),
    )


def _arms(rules: HouseRules) -> Chapter:
    armoury = [
        (STOCK.label(weapon.name), dice_name(*weapon.dice), ", ".join(weapon_traits(weapon)))
        for weapon in rules.armoury
    ]
    return Chapter(
        _("Guns and protection"),
        (
            Rule(
                _(
                    "A gun shoots at −5 up to half again its range, and at −10 up to double. Changing a magazine is a "
                    "Simple Action; loading by hand is Complex, or Simple for half."
                )
            ),
            Rule(
                _(
                    "Aim ignores range penalties and makes called shots free, if you do nothing else. Shrapnel deals "
                    "2k2 to anyone within 5 ft of the target. Burst takes a raise for each further target within 10 "
                    "ft, who gets half the damage. Heavy needs Strength 5 or a support. An Explosion adds no "
                    "Perception, and deals its whole damage to 5 ft, half to 15 and a quarter to 25."
                )
            ),
            Rule(
                _(
                    "A vest takes 15 off shots and 5 off anything else, loses 1 with each hit, and does nothing "
                    "against called shots. Riot gear takes off 15 and 6. A riot shield adds 10 to your TN."
                )
            ),
            Rule(
                ngettext(
                    "A burst uses %(rounds)d round. Shrapnel and blasts need a hit, and spare no friend. A blast is "
                    "not a shot. A vest and riot gear do not add up.",
                    "A burst uses %(rounds)d rounds. Shrapnel and blasts need a hit, and spare no friend. A blast is "
                    "not a shot. A vest and riot gear do not add up.",
                    rules.burst_rounds,
                )
                % {"rounds": rules.burst_rounds},
                "asalto",
            ),
            Rule(
                _(
                    "This is the armoury. Of those that come with the site, the bat, all ranges and magazines, and "
                    "every gun but the .22 are Asalto's own."
                ),
                "asalto",
                ((_("Weapon"), _("Damage"), _("Notes")), *armoury),
            ),
        ),
    )
