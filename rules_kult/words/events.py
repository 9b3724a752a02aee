"""Each event in a sentence."""

from rules_core.events import Event
from rules_core.growth import kit
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop, ngettext
from rules_core.telling import THE_GM, Fact, Lens, Line, Tone, Working, modifiers, plain
from rules_kult import events as ev
from rules_kult.blow import Blow
from rules_kult.d20 import Test
from rules_kult.words import harms, workings
from rules_kult.words.names import HOLDS, WOUNDS, seen_weapon, trait_name

_OBSTACLES = {
    "target_down": gettext_noop("The target of %(name)s is already down."),
    "held": gettext_noop("%(name)s is held, and can only try to escape."),
    "holding": gettext_noop("%(name)s is holding someone, and can attack nobody else."),
    "weapon": gettext_noop("%(name)s does not have the weapon ready."),
    "not_held": gettext_noop("%(name)s has no hold to escape."),
    "perfect_hold": gettext_noop("%(name)s cannot escape a perfect hold."),
    "no_way_out": gettext_noop("%(name)s finds no way out."),
}
_INSTEAD = {
    "fallback": gettext_noop("The plan takes its fallback."),
    "orders": gettext_noop("Standing orders apply."),
    "nothing": gettext_noop("The action is lost."),
}
_SIMPLE = {
    "move": gettext_noop("%(name)s moves."),
    "stand": gettext_noop("%(name)s stands up."),
    "other": gettext_noop("%(name)s acts."),
}
_FAILURES = {
    "missed": gettext_noop("The attack misses after all."),
    "dodged": gettext_noop("The dodge succeeds after all."),
    "parried": gettext_noop("The parry holds after all."),
    "armoured": gettext_noop("The armour holds after all."),
}
_TONES: dict[str, Tone] = {"scratch": "bad", "light": "bad", "serious": "grave", "fatal": "grave"}


def tell(event: Event, lens: Lens) -> Line:
    names = dict(zip(("name", "target"), map(lens.name, event.concerns), strict=False))
    return _blows(event, names, lens) or _turns(event, names, lens) or _rolls(event, names, lens) or Line()


def _turns(event: Event, names: dict[str, str], lens: Lens) -> Line | None:
    match event:
        case ev.InitiativeSet(who, score, roll, bonuses) if roll:
            agility = score - roll.total - kit.total(bonuses)
            parts = (Fact(_("die"), plain(roll.total)), *modifiers((_("Agility"), agility)), *kit.facts(bonuses))
            working = Working(_("Initiative"), roll, parts, Fact(_("total"), plain(score)), (who,))
            return Line(_("%(name)s rolls initiative.") % names, (working,), "quiet", True, story=False)
        case ev.TieRolled(who, roll):
            working = Working(_("Initiative"), roll, (), None, (who,))
            return Line(_("%(name)s rolls to break a tie.") % names, (working,), "quiet", True, story=False)
        case ev.Quickened(who, features) if lens.knows(who):
            sentence = _("%(name)s uses %(features)s for this round.") % (names | {"features": ", ".join(features)})
            return Line(sentence, (), "quiet", True, story=False)
        case ev.Quickened():
            return Line(_("The bonuses of %(name)s change.") % names, (), "quiet", True, story=False)
        case ev.Passed(why="on_guard"):
            return Line(_("%(name)s stays on guard.") % names, (), "quiet", True, story=False)
        case ev.Passed(why="defended"):
            return Line(_("%(name)s spent this action on defence.") % names, (), "quiet", True, story=False)
        case ev.Thwarted(obstacle=obstacle, instead=instead):
            return Line(f"{_(_OBSTACLES[obstacle]) % names} {_(_INSTEAD[instead])}", (), "quiet", True, story=False)
        case ev.Drew(who, weapon):
            weapon = weapon if lens.sees(who) else _("unknown weapon")
            return Line(_("%(name)s draws a weapon (%(weapon)s).") % (names | {"weapon": weapon}), opens_card=True)
        case ev.Acted(do=do, words=words):
            said = [] if words and do == "other" else [_(_SIMPLE[do]) % names]
            said += [_("%(name)s: “%(words)s”") % (names | {"words": lens.name(words)})] if words else []
            return Line(" ".join(said), opens_card=True, is_news=bool(words))
        case ev.Released():
            return Line(_("%(name)s lets go of %(target)s.") % names, opens_card=True)
    return None


def _blows(event: Event, names: dict[str, str], lens: Lens) -> Line | None:
    match event:
        case ev.Attacked(blow=blow):
            if blow.is_grab:
                hit, miss = (
                    _("%(name)s gets a grip on %(target)s."),
                    _("%(name)s grabs at %(target)s and misses."),
                )
            else:
                hit = _("%(name)s attacks %(target)s (%(weapon)s) and hits.")
                miss = _("%(name)s attacks %(target)s (%(weapon)s) and misses.")
            said = [(hit if blow.attack.success else miss) % (names | {"weapon": seen_weapon(blow, lens)})]
            said += [_spends(lens.name(who), points) for who, points in blow.spent.items()]
            return _opening(" ".join(said), (workings.of_attack(blow),), blow, lens, is_attack=True)
        case ev.Defended(who, defence=defence, stopped=stopped) if defence.test:
            sentence = _defence(defence.kind, defence.test, stopped) % names
            if stopped and defence.kind != "dodge" and lens.reader.gm:
                sentence += " " + _("(GM: the weapon took the blow, and you may break it.)")
            return Line(sentence, (workings.of_defence(defence, defence.test, who),), "good" if stopped else "plain")
        case ev.ArmourRolled(who, rating, die, stopped, bonuses):
            sentence = _("The armour of %(name)s stops the blow.") % names if stopped else ""
            return Line(
                sentence, (workings.of_armour(rating, die, stopped, who, bonuses),), "good" if stopped else "plain"
            )
        case ev.DamageRolled(blow=blow, result=result):
            return Line("", workings.of_damage(blow, result))
        case ev.HeroPointsSpent(who, _other, points, moves, blow, result) if points:
            said = [_spends(names["name"], points)]
            if result.is_open:
                said.append(_("The attack gets through after all."))
            elif result.kind in _FAILURES:
                said.append(_(_FAILURES[result.kind]))
            return Line(" ".join(said), workings.of_spending(moves, blow, result, who))
        case ev.BlowRuled(blow=blow, result=result):
            verdict = _(_FAILURES[result.kind]) if result.kind in _FAILURES else _("The attack gets through after all.")
            said = [_("%(name)s against %(target)s:") % names, verdict]
            return _opening(" ".join(said), workings.of_ruling(blow, result), blow, lens, is_attack=False)
        case ev.BlowFailed(blow=blow, result=result) if result.kind == "harmless":
            sentence = _("The grip is too weak to hold.") if blow.is_grab else _("The blow is too weak to do harm.")
            return Line(sentence, (workings.of_fed(blow, result),))
        case ev.Wounded():
            return Line(
                _wounded(event, names), tone=_TONES[event.reached], harms=(harms.of_wound(event, names["name"]),)
            )
        case ev.Grabbed(grade=grade, took=took):
            if not took:
                return Line(_("The hold already on %(target)s is as good, and stays.") % names)
            sentence = _("%(name)s has %(hold)s on %(target)s.") % (names | {"hold": _(HOLDS[grade])})
            return Line(sentence, tone="bad", harms=(harms.of_hold(event, names["target"]),))
    return None


def _opening(sentence: str, sums: tuple[Working, ...], blow: Blow, lens: Lens, *, is_attack: bool) -> Line:
    """The first line of a blow's card, which says who does whatever harm follows."""
    weapon = "" if blow.is_grab else seen_weapon(blow, lens)
    return Line(sentence, sums, opens_card=True, attacker=blow.attacker, weapon=weapon, is_attack=is_attack)


def _rolls(event: Event, names: dict[str, str], lens: Lens) -> Line | None:
    match event:
        case ev.Struggled(who, grade, test, points):
            goal = (Fact(_("Strength against %(hold)s") % {"hold": _(HOLDS[grade])}, plain(test.goal)),)
            said = [_("%(name)s struggles against the hold.") % names, _spends(names["name"], points)]
            return Line(" ".join(said).strip(), (workings.of_test(_("Escape"), goal, test, who),), opens_card=True)
        case ev.StruggleEnded(escaped=True):
            return Line(_("%(name)s breaks free.") % names, tone="good", is_news=True)
        case ev.StruggleEnded():
            return Line(_("The hold does not give."))
        case ev.Checked(who, trait, base, modifier, test, points):
            passed, failed = (
                _("%(name)s rolls %(trait)s and succeeds."),
                _("%(name)s rolls %(trait)s and fails."),
            )
            sentence = (passed if test.success else failed) % (names | {"trait": trait_name(trait)})
            facts = (
                Fact(trait_name(trait), plain(base)),
                *modifiers((_("modifier"), modifier)),
                *kit.facts(event.bonuses),
            )
            working = workings.of_test(_("Check"), facts, test, THE_GM if event.hidden else who)
            sentence = f"{sentence} {_spends(names['name'], points)}".strip()
            return Line(sentence, (working,), "good" if test.success else "bad", opens_card=True)
        case ev.StruggleAmended(who, test, points) | ev.CheckAmended(who, test, points) if points:
            working = workings.of_test(_("Hero points"), (Fact(_("skill"), plain(test.goal)),), test, who)
            said = [_spends(names["name"], points), _("The roll succeeds after all.")]
            return Line(" ".join(said), (working,), "good", opens_card=isinstance(event, ev.CheckAmended))
        case ev.Treated():
            return _treated(event, names, lens)
        case ev.Rested():
            return Line(_("%(name)s rests.") % names, tone="good", opens_card=True)
        case ev.PointsReturned(points=points):
            message = ngettext(
                "%(name)s gets %(count)d hero point back.", "%(name)s gets %(count)d hero points back.", points
            )
            return Line(message % {**names, "count": points}, story=False)
    return None


def _treated(event: ev.Treated, names: dict[str, str], lens: Lens) -> Line:
    if not (event.scratches or event.light):
        return Line(_("The treatment does not help %(target)s.") % names)
    if not lens.knows(event.target):
        sentence = _("%(target)s is treated.")
    elif event.scratches and event.light:
        sentence = _("%(target)s is healed of all scratches and of one light wound.")
    elif event.light:
        sentence = _("%(target)s is healed of one light wound.")
    else:
        sentence = _("%(target)s is healed of all scratches.")
    return Line(sentence % names, tone="good")


def _spends(name: str, points: int) -> str:
    message = ngettext("%(name)s spends %(count)d hero point.", "%(name)s spends %(count)d hero points.", points)
    return message % {"name": name, "count": points} if points else ""


def _defence(kind: str, test: Test, stopped: bool) -> str:
    if kind != "dodge":
        if stopped:
            return _("%(name)s parries.")
        return _("%(name)s parries, but not well enough.") if test.success else _("%(name)s fails to parry.")
    if stopped:
        return _("%(name)s dodges.")
    if not test.success:
        return _("%(name)s fails to dodge.")
    return _("%(name)s half dodges.") if test.effect else _("%(name)s tries to dodge, but takes the whole blow.")


def _wounded(event: ev.Wounded, names: dict[str, str]) -> str:
    said = [_("%(name)s takes %(wound)s.") % (names | {"wound": _(WOUNDS[event.level])})]
    if event.reached != event.level:
        said.append(_("With the earlier ones, it becomes %(wound)s.") % {"wound": _(WOUNDS[event.reached])})
    if event.wounds.dead:
        said.append(_("%(name)s falls.") % names)
    elif event.reached == "serious":
        said.append((_("%(name)s loses an action.") if event.actions else _("%(name)s can act no more.")) % names)
    return " ".join(said)
