"""Each event in a sentence."""

from dataclasses import replace

from rules_core.events import Event
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop, ngettext
from rules_core.telling import THE_GM, Fact, Lens, Line, Working, plain, signed
from rules_l5r import events as ev
from rules_l5r.bonuses import is_free_raise
from rules_l5r.pool import flat
from rules_l5r.words import harms
from rules_l5r.words.names import RANKS, STANCES, VOID_USES, term_name, weapon_name
from rules_l5r.words.plans import strike_words
from rules_l5r.words.workings import against, of_pool, of_sum

_OBSTACLES = {
    "target_down": gettext_noop("The target of %(name)s is already down."),
    "too_far": gettext_noop("The target is out of the reach of %(name)s."),
    "grappled": gettext_noop("%(name)s is caught in a grapple."),
    "down": gettext_noop("%(name)s is too badly hurt to act."),
    "weapon": gettext_noop("%(name)s does not have the weapon ready."),
    "impossible": gettext_noop("What %(name)s planned is no longer possible."),
    "no_way_out": gettext_noop("%(name)s finds no way out."),
}
_INSTEAD = {
    "fallback": gettext_noop("The plan takes its fallback."),
    "orders": gettext_noop("Standing orders apply."),
    "run": gettext_noop("The round is spent closing in."),
    "nothing": gettext_noop("The action is lost."),
}
_ATTACKS = {
    ("strike", True): gettext_noop("%(name)s attacks %(target)s (%(weapon)s) and hits."),
    ("strike", False): gettext_noop("%(name)s attacks %(target)s (%(weapon)s) and misses."),
    ("throw", True): gettext_noop("%(name)s throws a weapon at %(target)s (%(weapon)s) and hits."),
    ("throw", False): gettext_noop("%(name)s throws a weapon at %(target)s (%(weapon)s) and misses."),
    ("grapple", True): gettext_noop("%(name)s gets a grip on %(target)s."),
    ("grapple", False): gettext_noop("%(name)s grabs at %(target)s and misses."),
}
_CONTROL = {
    "damage": gettext_noop("%(name)s wins control and tightens the hold on %(target)s."),
    "throw": gettext_noop("%(name)s wins control and throws %(target)s."),
    "release": gettext_noop("%(name)s wins control and breaks away from %(target)s."),
    "hold": gettext_noop("%(name)s wins control and pins %(target)s."),
}


def tell(event: Event, lens: Lens) -> Line:
    names = dict(zip(("name", "target"), map(lens.name, event.concerns), strict=False))
    if isinstance(weapon := getattr(event, "weapon", None), str) or weapon:
        seen = lens.sees(event.concerns[0])
        names["weapon"] = weapon_name(getattr(weapon, "name", weapon)) if seen else _("unknown weapon")
    return _openings(event, names) or _turns(event, names, lens) or _blows(event, names, lens) or Line()


def _aside(sentence: str, workings: tuple[Working, ...] = (), opens_card: bool = True) -> Line:
    return Line(sentence, workings, "quiet", opens_card, story=False)


def _openings(event: Event, names: dict[str, str]) -> Line | None:
    match event:
        case ev.InitiativeSet(who, _score, rolled, again) if rolled:
            sentence = (
                _("%(name)s changes course, and rolls initiative for the next round.")
                if again
                else _("%(name)s rolls initiative.")
            )
            return _aside(sentence % names, of_pool(_("Initiative"), rolled, who))
        case ev.TieRolled(who, roll):
            return _aside(
                _("%(name)s rolls to break a tie.") % names, (Working(_("Initiative"), roll, (), None, (who,)),)
            )
        case ev.Declared(stance=stance, target=ward) if ward or stance != "attack":
            said = [_("%(name)s takes the %(stance)s stance.")] * (stance != "attack") + [
                _("%(name)s guards %(target)s.")
            ] * bool(ward)
            return Line(" ".join(said) % (names | {"stance": _(STANCES[stance])}), tone="quiet", opens_card=True)
        case ev.DefenseRolled(who, rolled, bonus):
            half = Working(_("TN"), None, (), Fact(_("half"), signed(bonus)), (who,))
            return _aside("", (*of_pool(_("Defense"), rolled, who), half), opens_card=False)
        case ev.VoidSpent(use="roll" | "reduce_damage" | "swap"):
            return _aside(_("%(name)s spends a Void point.") % names, opens_card=False)
        case ev.VoidSpent(use=use):
            return _aside(_("%(name)s spends a Void point: “%(use)s”.") % (names | {"use": _(VOID_USES[use])}))
        case ev.SwapSettled(agreed=agreed):
            sentence = (
                _("%(name)s swaps initiative with %(target)s.")
                if agreed
                else _("%(target)s does not swap initiative with %(name)s.")
            )
            return _aside(sentence % names)
    return None


def _turns(event: Event, names: dict[str, str], lens: Lens) -> Line | None:
    match event:
        case ev.Thwarted(obstacle=obstacle, instead=instead):
            return _aside(f"{_(_OBSTACLES[obstacle]) % names} {_(_INSTEAD[instead])}")
        case ev.Acted(do="stand"):
            return Line(_("%(name)s stands up.") % names, opens_card=True)
        case ev.Acted(words=words):
            sentence = _("%(name)s: “%(words)s”") if words else _("%(name)s acts.")
            return Line(sentence % (names | {"words": lens.name(words or "")}), opens_card=True, is_news=bool(words))
        case ev.Armed(picked_up=picked_up):
            sentence = (
                _("%(name)s picks a weapon up (%(weapon)s).")
                if picked_up
                else _("%(name)s draws a weapon (%(weapon)s).")
            )
            return Line(sentence % names, opens_card=True)
        case ev.Reloaded():
            return Line(_("%(name)s reloads (%(weapon)s).") % names, opens_card=True)
        case ev.Checked():
            return _checked(event, names, lens)
        case ev.Treated():
            return _treated(event, names, lens)
        case ev.Rested(healed=healed):
            message = ngettext(
                "%(name)s sleeps, regains all Void and heals %(count)d wound.",
                "%(name)s sleeps, regains all Void and heals %(count)d wounds.",
                healed,
            )
            return Line(message % {**names, "count": healed}, tone="good", opens_card=True)
    return None


def _blows(event: Event, names: dict[str, str], lens: Lens) -> Line | None:
    match event:
        case ev.Attacked():
            return _attacked(event, names, lens)
        case ev.DamageRolled(who, rolled, is_shrapnel):
            said = _("%(total)s damage") % {"total": plain(rolled.total)}
            return Line("", of_pool(_("Shrapnel") if is_shrapnel else _("Damage"), rolled, who, said))
        case ev.Harmed():
            return _harmed(event, names, lens)
        case ev.Contested(who, other, over, rolls, won):
            shown = [
                w
                for pair in rolls
                for each, r in zip((who, other), pair, strict=True)
                for w in of_pool(lens.name(each), r, each)
            ]
            if over == "control":
                return Line(_("%(name)s and %(target)s wrestle.") % names, tuple(shown), opens_card=True)
            return Line("" if won else _("%(target)s holds firm.") % names, tuple(shown))
        case ev.Controlled(who, other, option):
            pinned = (harms.of_pin(other, lens),) if option == "hold" else ()
            return Line(_(_CONTROL[option]) % names, harms=pinned, attacker=who, is_news=option == "release")
        case ev.GrappleBroken():
            return Line(_("The grapple is over."))
        case ev.Floored(who):
            sentence = _("%(name)s is knocked to the ground.") % names
            return Line(sentence, tone="bad", harms=(harms.of_knockdown(who, sentence),))
        case ev.Dropped(who):
            sentence = _("%(name)s drops a weapon (%(weapon)s).") % names
            return Line(sentence, tone="bad", harms=(harms.of_disarming(who, sentence),))
    return None


def _attacked(event: ev.Attacked, names: dict[str, str], lens: Lens) -> Line:
    who, tn, is_grapple = event.fighter, event.tn, event.how == "grapple"
    sentence = _(_ATTACKS[event.how, event.hit]) % names
    if raised := strike_words(event.strike, lens):
        sentence += f" ({', '.join(raised)})"
    if event.ruled:
        sentence += " " + _("So the GM rules.")
    if not lens.knows(who):
        # The TN is the target's to see, but the names of the attacker's techniques are not.
        tn = tuple(replace(term, why="free_raises") if is_free_raise(term) else term for term in tn)
    said = against(event.rolled, tn, lens.knows(event.tn_of))
    return Line(
        sentence,
        (*of_pool(_("Attack"), event.rolled, who, said), of_sum(_("TN to hit"), tn, flat(tn), event.tn_of)),
        opens_card=True,
        harms=(harms.of_hold(event.target, lens),) if is_grapple and event.hit else (),
        attacker=who,
        weapon="" if is_grapple else names["weapon"],
        is_attack=True,
    )


def _harmed(event: ev.Harmed, names: dict[str, str], lens: Lens) -> Line:
    working = (of_sum(_("Wounds"), event.terms, event.taken, event.fighter),) if len(event.terms) > 1 else ()
    if not event.taken:
        return Line(_("%(name)s takes no harm.") % names, working, "good")
    said = [_("%(name)s is wounded.")]
    if lens.knows(event.fighter):
        said = [ngettext("%(name)s takes %(count)d wound.", "%(name)s takes %(count)d wounds.", event.taken)]
    if event.disabled:
        said.append(_("An arm is useless.") if event.disabled == "limb" else _("A leg is useless."))
    if event.condition.dead:
        said.append(_("%(name)s falls."))
    elif event.worsened and (event.rank in ("down", "out") or lens.knows(event.fighter)):
        said.append(_("Wound rank: %(rank)s."))
    sentence = " ".join(said) % {**names, "count": event.taken, "rank": _(RANKS[event.rank])}
    is_grave = event.condition.dead or event.rank in ("down", "out")
    return Line(sentence, working, "grave" if is_grave else "bad", harms=(harms.of_wounds(event, lens),))


def _treated(event: ev.Treated, names: dict[str, str], lens: Lens) -> Line:
    if event.rolled is None:
        return Line(_("The treatment does not help %(target)s.") % names)
    sentence = _("%(target)s is treated.")
    if lens.knows(event.target):
        sentence = ngettext("%(target)s heals %(count)d wound.", "%(target)s heals %(count)d wounds.", event.healed)
    return Line(sentence % {**names, "count": event.healed}, of_pool(_("Healing"), event.rolled, event.fighter), "good")


def _checked(event: ev.Checked, names: dict[str, str], lens: Lens) -> Line:
    said = [
        {
            True: _("%(name)s rolls %(trait)s and succeeds."),
            False: _("%(name)s rolls %(trait)s and fails."),
            None: _("%(name)s rolls %(trait)s."),
        }[event.success]
    ]
    if event.void_change:
        said.append(
            _("%(name)s regains a Void point.") if event.void_change > 0 else _("%(name)s spends a Void point.")
        )
    is_tn_known = not event.hidden or lens.knows(THE_GM)
    workings = of_pool(_("Check"), event.rolled, event.fighter, against(event.rolled, event.tn, is_tn_known))
    # A TN that is only one number has been said with the roll.
    if len(event.tn) > 1:
        workings += (of_sum(_("TN"), event.tn, flat(event.tn), *[THE_GM] * event.hidden),)
    sentence = " ".join(said) % (names | {"trait": term_name(event.what)})
    return Line(sentence, workings, "plain" if event.success is None else "good" if event.success else "bad", True)
