"""A roll that belongs to no rule: any dice, added up or held against a number."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from rules_core.dice import Dice, Roll, Throw, kept_dice
from rules_core.events import Event
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.notation import Group, Notation, Target
from rules_core.telling import Fact, Lens, Line, Working, modifiers, plain, signed
from rules_core.versions import Versioned

_FATE_FACES = ("−", "0", "+")


@dataclass(frozen=True)
class Thrown(Versioned):
    version = 2
    group: Group
    roll: Roll
    kept: tuple[int, ...]
    """The positions of the kept dice, among the roll's followed by the reroll's."""
    total: int
    reroll: Roll | None = None

    @property
    def values(self) -> list[int]:
        """What each kept die is worth."""
        totals = self.roll.totals + (self.reroll.totals if self.reroll else ())
        return [totals[die] - 2 if self.group.is_fate else totals[die] for die in self.kept]


@dataclass(frozen=True)
class FreelyRolled(Event):
    kind = "freely_rolled"
    version = 2
    fighter: str
    thrown: tuple[Thrown, ...]
    modifier: int
    total: int
    goal: Target | None = None
    label: str = ""

    @property
    def notation(self) -> Notation:
        # The modifier is worked out from the dice and the total, so that the sum shown is the one a browser checks.
        modifier = self.total - sum(each.group.sign * sum(each.values) for each in self.thrown)
        return Notation(tuple(each.group for each in self.thrown), modifier, self.goal, self.label)


def roll_freely(who: str, notation: Notation, dice: Dice) -> FreelyRolled:
    thrown = tuple(_throw(who, group, notation, dice) for group in notation.groups)
    total = sum(each.total for each in thrown) + notation.modifier
    return FreelyRolled(who, thrown, notation.modifier, total, notation.target, notation.label)


def _throw(who: str, group: Group, notation: Notation, dice: Dice) -> Thrown:
    terms = {**dict(_shown_terms(group, group.keep, notation)), "lowest": group.lowest}
    throw = Throw(who, "free", group.count, group.sides, group.exploding_face, terms)
    roll = dice.roll(throw)
    ones = [die for die, total in enumerate(roll.totals) if total == 1 and group.rerolls_ones]
    reroll = dice.roll(replace(throw, count=len(ones), terms=terms | {"reroll": True})) if ones else None
    totals = roll.totals + (reroll.totals if reroll else ())
    standing = [die for die in range(len(totals)) if die not in ones]
    best = kept_dice(tuple(totals[die] for die in standing), group.keep, group.lowest)
    thrown = Thrown(group, roll, tuple(standing[at] for at in best), 0, reroll)
    return replace(thrown, total=group.sign * sum(thrown.values))


def _shown_terms(group: Group, keep: int, notation: Notation) -> list[tuple[str, int | str]]:
    """The terms that the ledger signs, and that a browser holds against the page."""
    terms: list[tuple[str, int | str]] = [("keep", keep), ("sign", group.sign), ("modifier", notation.modifier)]
    if notation.target:
        terms.append(("against", _compared(notation.target)))
    if group.is_fate:
        terms.append(("die", "fate"))
    return terms


def tell(event: FreelyRolled, lens: Lens) -> Line:
    notation = event.notation
    parts, total = ((), None) if event.goal and event.goal.counts_dice else _sum_of(event, notation)
    *earlier, last = _throws(event, notation)
    workings = (*(working((), None) for working in earlier), last(parts, total))
    dice = f"{formula(notation)} ({event.label})" if event.label else formula(notation)
    values = {"name": lens.name(event.fighter), "dice": dice, "total": outcome(event)}
    return Line(_("%(name)s rolls %(dice)s and gets %(total)s.") % values, workings, opens_card=True)


def _sum_of(event: FreelyRolled, notation: Notation) -> tuple[tuple[Fact, ...], Fact]:
    sums = [each.group.sign * sum(each.values) for each in event.thrown]
    # "1d20 +9" would read as a modifier.
    shown = [plain(sums[0]), *map(signed, sums[1:])]
    parts = tuple(Fact(f"{spelled(each.group)}:", part) for each, part in zip(event.thrown, shown, strict=True))
    return parts + modifiers((_("modifier"), notation.modifier)), Fact(_("total"), plain(event.total))


def workings_of(event: FreelyRolled) -> list[Working]:
    """The dice of each throw, with no sums."""
    return [working((), None) for working in _throws(event, event.notation)]


def _throws(event: FreelyRolled, notation: Notation) -> Iterator[Callable[..., Working]]:
    """The working of each throw, which still takes its parts and its total."""
    for each in event.thrown:
        terms = (("actor", event.fighter), *_shown_terms(each.group, len(each.kept), notation))
        names = _FATE_FACES if each.group.is_fate else ()
        first = len(each.roll.faces)
        kept = tuple(die for die in each.kept if die < first) if each.reroll else each.kept
        yield partial(Working, spelled(each.group), each.roll, about=(), kept=kept, terms=terms, face_names=names)
        if each.reroll:
            kept = tuple(die - first for die in each.kept if die >= first)
            yield partial(Working, _("ones rolled again"), each.reroll, about=(), kept=kept, terms=terms)


def outcome(event: FreelyRolled) -> str:
    """What it came to: a total, a total that passes or fails, or a number of successes."""
    target = event.goal
    if target is None:
        return plain(event.total)
    if target.counts_dice:
        count = sum(map(target.is_met_by, event.thrown[0].values))
        return ngettext("%(count)d success", "%(count)d successes", count) % {"count": count}
    verdict = _("%(total)s, a success") if target.is_met_by(event.total) else _("%(total)s, a failure")
    return verdict % {"total": plain(event.total)}


def spelled(group: Group) -> str:
    reroll = "ro1" if group.rerolls_ones else ""
    if group.sides == 10 and group.exploding_face == 10 and not group.lowest:
        pool = _("%(rolled)dk%(kept)d") % {"rolled": group.count, "kept": group.keep}
        return _("%(pool)s with emphasis") % {"pool": pool} if reroll else pool
    keep = f"k{'l' if group.lowest else 'h'}{group.keep}" if group.keep < group.count else ""
    explode = f"o{group.explodes_from}" if group.explodes_from else "!" * group.explodes
    return f"{group.count}d{'F' if group.is_fate else group.sides}{reroll}{explode}{keep}"


def formula(notation: Notation) -> str:
    groups = "".join(("−" if group.sign < 0 else "+") + spelled(group) for group in notation.groups)
    summed = groups.removeprefix("+") + (signed(notation.modifier) if notation.modifier else "")
    return f"{summed} {_compared(notation.target)}" if notation.target else summed


def _compared(target: Target) -> str:
    return f"{target.comparison} {plain(target.number)}"


def meaning(notation: Notation) -> str:
    """What will be rolled, in words, since `k` means different things at different tables."""
    sentences = [sentence for group in notation.groups for sentence in _meaning(group)]
    if notation.modifier:
        sentences.append(_("Apply %(modifier)s to the total.") % {"modifier": signed(notation.modifier)})
    if target := notation.target:
        sentence = _("Count the dice that are %(goal)s.") if target.counts_dice else _("The total must be %(goal)s.")
        sentences.append(sentence % {"goal": _compared(target)})
    said = " ".join(sentences)
    return f"{notation.label}: {said}" if notation.label else said


def meanings(rolls: Sequence[Notation]) -> str:
    """What several rolls will be, with one that is repeated said once."""
    said = []
    for notation, repeats in groupby(rolls):
        times = len(list(repeats))
        said.append(meaning(notation) + (" " + _("Do this %(times)d times.") % {"times": times}) * (times > 1))
    return " · ".join(said)


def _meaning(group: Group) -> list[str]:
    values = {"count": group.count, "sides": group.sides, "keep": group.keep, "face": group.explodes_from}
    said = [ngettext("Roll %(count)d die of %(sides)d sides.", "Roll %(count)d dice of %(sides)d sides.", group.count)]
    if group.is_fate:
        said = [ngettext("Roll %(count)d Fate die.", "Roll %(count)d Fate dice.", group.count)]
    if group.rerolls_ones:
        said.append(_("Each 1 is rolled again, once."))
    if group.explodes_from:
        said.append(_("Each %(face)d or more is rolled again and added to its die."))
    elif group.explodes:
        said.append(_("Each %(sides)d is rolled again and added to its die."))
    if group.keep < group.count:
        said.append(_("Keep the lowest %(keep)d.") if group.lowest else _("Keep the highest %(keep)d."))
    if group.sign < 0:
        said.append(_("Subtract them."))
    return [sentence % values for sentence in said]
