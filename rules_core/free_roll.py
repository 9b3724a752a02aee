"""A roll that belongs to no rule: any dice, added up."""

from dataclasses import dataclass

from rules_core.dice import Dice, Roll, Throw, kept_dice
from rules_core.events import Event
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.notation import Group, Notation
from rules_core.telling import Fact, Lens, Line, Working, modifiers, plain, signed
from rules_core.versions import Versioned


@dataclass(frozen=True)
class Thrown(Versioned):
    group: Group
    roll: Roll
    kept: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class FreelyRolled(Event):
    kind = "freely_rolled"
    fighter: str
    thrown: tuple[Thrown, ...]
    modifier: int
    total: int


def roll_freely(who: str, notation: Notation, dice: Dice) -> FreelyRolled:
    thrown = []
    for group in notation.groups:
        terms = {
            "keep": group.keep,
            "lowest": group.lowest,
            "sign": group.sign,
            "modifier": notation.modifier,
        }
        explode = group.sides if group.explodes else None
        roll = dice.roll(Throw(who, "free", group.count, group.sides, explode, terms))
        kept = kept_dice(roll.totals, group.keep, group.lowest)
        thrown.append(Thrown(group, roll, kept, group.sign * sum(roll.totals[die] for die in kept)))
    total = sum(each.total for each in thrown) + notation.modifier
    return FreelyRolled(who, tuple(thrown), notation.modifier, total)


def tell(event: FreelyRolled, lens: Lens) -> Line:
    *first, last = event.thrown
    # Worked out from the dice and the total, so that the sum shown is the one that a browser checks.
    sums = [each.group.sign * sum(each.roll.totals[die] for die in each.kept) for each in event.thrown]
    modifier = event.total - sum(sums)

    def working(each: Thrown, parts: tuple[Fact, ...] = (), total: Fact | None = None) -> Working:
        terms = (("actor", event.fighter), ("keep", len(each.kept)), ("sign", each.group.sign), ("modifier", modifier))
        return Working(spelled(each.group), each.roll, parts, total, (), each.kept, terms)

    # "1d20 +9" would read as a modifier.
    shown = [plain(sums[0]), *map(signed, sums[1:])]
    parts = tuple(Fact(f"{spelled(each.group)}:", part) for each, part in zip(event.thrown, shown, strict=True))
    total = Fact(_("total"), plain(event.total))
    workings = [*map(working, first), working(last, parts + modifiers((_("modifier"), modifier)), total)]
    notation = Notation(tuple(each.group for each in event.thrown), modifier)
    values = {"name": lens.name(event.fighter), "dice": formula(notation), "total": total.value}
    return Line(_("%(name)s rolls %(dice)s and gets %(total)s.") % values, tuple(workings), opens_card=True)


def spelled(group: Group) -> str:
    if group.sides == 10 and group.explodes and not group.lowest:
        return _("%(rolled)dk%(kept)d") % {"rolled": group.count, "kept": group.keep}
    keep = f"k{'l' if group.lowest else 'h'}{group.keep}" if group.keep < group.count else ""
    return f"{group.count}d{group.sides}{'!' if group.explodes else ''}{keep}"


def formula(notation: Notation) -> str:
    groups = "".join(("−" if group.sign < 0 else "+") + spelled(group) for group in notation.groups)
    return groups.removeprefix("+") + (signed(notation.modifier) if notation.modifier else "")


def meaning(notation: Notation) -> str:
    """What will be rolled, in words, since `k` means different things at different tables."""
    sentences = [sentence for group in notation.groups for sentence in _meaning(group)]
    if notation.modifier:
        sentences.append(_("Apply %(modifier)s to the total.") % {"modifier": signed(notation.modifier)})
    return " ".join(sentences)


def _meaning(group: Group) -> list[str]:
    values = {"count": group.count, "sides": group.sides, "keep": group.keep}
    said = [ngettext("Roll %(count)d die of %(sides)d sides.", "Roll %(count)d dice of %(sides)d sides.", group.count)]
    if group.explodes:
        said.append(_("Each %(sides)d is rolled again and added to its die."))
    if group.keep < group.count:
        said.append(_("Keep the lowest %(keep)d.") if group.lowest else _("Keep the highest %(keep)d."))
    if group.sign < 0:
        said.append(_("Subtract them."))
    return [sentence % values for sentence in said]
