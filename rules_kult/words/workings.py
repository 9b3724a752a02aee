"""The arithmetic of Kult's rolls."""

from collections.abc import Sequence

from rules_core.growth.kit import Applied, facts, total
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import THE_GM, WORDS, Fact, Working, modifiers, plain, signed
from rules_kult.blow import Blow, Defence, Result
from rules_kult.d20 import Die, Test
from rules_kult.words.names import HOLDS, WOUNDS, skill_name, weapon_name
from rules_kult.wounds import LEVELS

_DEFENCES = {
    "dodge": gettext_noop("Dodge"),
    "parry": gettext_noop("Free parry"),
    "full_parry": gettext_noop("Full parry"),
}
_DICE = {
    "attack": gettext_noop("attack die"),
    "defence": gettext_noop("defence die"),
    "armour": gettext_noop("armour die"),
    "damage": gettext_noop("damage die"),
}


def of_test(title: str, goal: tuple[Fact, ...], test: Test, who: str) -> Working:
    """The arithmetic of one d20 test.

    `goal` adds up to the number to roll under; the die and hero points take it to the effect.
    """
    natural, terms = test.die.natural, () if who == THE_GM else (("actor", who), ("goal", test.goal))
    said = _test_in_words(test)
    parts = goal
    if test.ruled:
        verdict = (
            Fact(_("the GM rules effect"), plain(test.effect)) if test.success else Fact(_("the GM rules a failure"))
        )
    elif natural == 20:
        verdict = Fact(_("a natural 20 always fails"))
    else:
        margin = test.goal - test.die.value
        parts += (Fact(_("die"), signed(-natural)),)
        if natural != test.die.value:
            parts += modifiers((_("hero points"), natural - test.die.value))
        if natural == 1:
            parts += modifiers((_("natural 1"), test.effect - margin))
        verdict = Fact(_("effect"), plain(test.effect)) if test.success else Fact(_("short by"), plain(-margin))
    return Working(title, test.die.roll, parts, verdict, (who,), terms=terms, said=said, basis=goal)


def _test_in_words(test: Test) -> str:
    said = _("needed %(goal)s or less, %(rolled)s") % {"goal": plain(test.goal), "rolled": _rolled(test.die)}
    if test.ruled:
        ruling = _("the GM rules effect %(effect)d") if test.success else _("the GM rules a failure")
        return f"{said}: {ruling % {'effect': test.effect}}"
    if test.die.natural == 20:
        return _("%(roll)s, which always fails") % {"roll": said}
    if not test.success:
        return said
    effect = _("%(roll)s, a critical: effect %(effect)d") if test.die.natural == 1 else _("%(roll)s: effect %(effect)d")
    return effect % {"roll": said, "effect": test.effect}


def _rolled(die: Die) -> str:
    if die.value == die.natural:
        return _("rolled %(die)d") % {"die": die.natural}
    return _("rolled %(die)d (%(moved)d with hero points)") % {"die": die.natural, "moved": die.value}


def of_attack(blow: Blow) -> Working:
    skill = _("Grab") if blow.is_grab else skill_name(blow.weapon.skill)
    ruled = ((WORDS + words, amount) for words, amount in blow.modifiers)
    goal = (
        Fact(skill, plain(blow.skill)),
        *modifiers((_("light wounds"), blow.penalty), *ruled),
        *facts(blow.attack_bonuses),
    )
    return of_test(_("Attack"), goal, blow.attack, blow.attacker)


def of_defence(defence: Defence, test: Test, who: str) -> Working:
    halved = test.goal - defence.skill - total(defence.bonuses)
    goal = (Fact(_("skill"), plain(defence.skill)), *facts(defence.bonuses), *modifiers((_("halved"), halved)))
    return of_test(_(_DEFENCES[defence.kind]), goal, test, who)


def of_armour(rating: int, die: Die, stopped: bool, who: str, bonuses: Sequence[Applied] = ()) -> Working:
    parts = (Fact(_("die"), plain(die.natural)), *modifiers((_("hero points"), die.value - die.natural)))
    verdict = _("under the rating of") if stopped else _("not under the rating of")
    terms = (("actor", who), ("rating", rating))
    basis = (Fact(_("worn"), plain(rating - total(bonuses))), *facts(bonuses)) if bonuses else ()
    said = _("needed under %(rating)d, %(rolled)s") % {"rating": rating, "rolled": _rolled(die)}
    ending = Fact(verdict, plain(rating))
    return Working(_("Armour"), die.roll, parts + basis, ending, (who,), terms=terms, said=said, basis=basis)


def of_fed(blow: Blow, result: Result) -> Working:
    dodged = blow.attack.effect - result.effect
    effect = f"{blow.attack.effect} − {dodged} = {result.effect}" if dodged else str(result.effect)
    parts = (
        Fact(weapon_name(blow.weapon), plain(blow.weapon.fed)),
        *modifiers((_("damage bonus"), blow.bonus)),
        Fact(_("for effect %(effect)s") % {"effect": effect}, signed(result.modifier)),
        *facts(blow.fed_bonuses),
    )
    about = (blow.attacker, blow.target) if dodged else (blow.attacker,)
    said = _("FED %(fed)s") % {"fed": plain(result.fed)}
    return Working(_("Force of the blow"), None, parts, Fact(_("FED"), plain(result.fed)), about, said=said)


def of_damage(blow: Blow, result: Result) -> tuple[Working, ...]:
    if blow.damage is None or result.level is None:
        return ()
    die = blow.damage
    parts = (
        Fact(_("die"), plain(die.natural)),
        *modifiers((_("hero points"), die.value - die.natural)),
        Fact(_("FED"), signed(result.fed)),
    )
    figures = {"rolled": _rolled(die), "fed": plain(result.fed), "sum": die.value + result.fed}
    harm = Fact(f"{figures['sum']}:", harm_name(blow, result))
    said = _("%(rolled)s + FED %(fed)s = %(sum)d: %(harm)s") % (figures | {"harm": harm.value})
    return (of_fed(blow, result), Working(_("Damage"), die.roll, parts, harm, (blow.attacker,), said=said, basis=()))


def of_spending(moves: dict[str, int], blow: Blow, result: Result, who: str) -> tuple[Working, ...]:
    """Which dice the points moved, and the sums that this changed."""
    moved = tuple(Fact(_(_DICE[die]), signed(by)) for die, by in moves.items())
    again = [Working(_("Hero points"), None, moved, None, (who,))]
    if "attack" in moves:
        again.append(of_attack(blow))
    if "defence" in moves and blow.defence and blow.defence.test:
        again.append(of_defence(blow.defence, blow.defence.test, blow.target))
    if "armour" in moves and blow.armour:
        again.append(
            of_armour(blow.armour_rating, blow.armour, result.kind == "armoured", blow.target, blow.armour_bonuses)
        )
    return (*again, *of_damage(blow, result))


def of_ruling(blow: Blow, result: Result) -> tuple[Working, ...]:
    defence = blow.defence
    defended = (
        (of_defence(defence, defence.test, blow.target),) if defence and defence.test and blow.attack.success else ()
    )
    return (of_attack(blow), *defended, *of_damage(blow, result))


def harm_name(blow: Blow, result: Result) -> str:
    if result.level is None:
        return _("no harm")
    return _(list(HOLDS.values())[LEVELS.index(result.level)] if blow.is_grab else WOUNDS[result.level])
