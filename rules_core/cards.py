"""Events as one reader may see them, grouped into a card for each action."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_core import events as core
from rules_core import free_roll
from rules_core.audience import Reader
from rules_core.events import Event
from rules_core.i18n import gettext as _
from rules_core.system import System
from rules_core.telling import Lens, Line, Tone, Working

_GRAVITY: tuple[Tone, ...] = ("quiet", "plain", "good", "bad", "grave")

ALL_SEEING = Lens(Reader(gm=True), name=str, knows=lambda who: True)


@dataclass(frozen=True)
class Card:
    lines: tuple[Line, ...]
    concerns: frozenset[str]

    @property
    def text(self) -> str:
        return " ".join(line.sentence for line in self.lines if line.sentence)

    @property
    def story(self) -> str:
        return " ".join(line.sentence for line in self.lines if line.sentence and line.story)

    @property
    def workings(self) -> tuple[Working, ...]:
        return tuple(working for line in self.lines for working in line.workings)

    @property
    def thrown(self) -> list[Working]:
        """One working for each roll, though hero points may have had it worked out twice."""
        return list({working.roll: working for working in self.workings if working.roll}.values())

    @property
    def tone(self) -> Tone:
        return max((line.tone for line in self.lines), key=_GRAVITY.index)


def cards(system: System, events: Iterable[Event], lens: Lens) -> list[Card]:
    made: list[Card] = []
    for event in events:
        line = tell(system, event, lens)
        if not (line.sentence or line.workings):
            continue
        if line.opens_card or not made:
            made.append(Card((line,), frozenset(event.concerns)))
        else:
            made[-1] = Card((*made[-1].lines, line), made[-1].concerns.union(event.concerns))
    return made


def is_told(system: System, event: Event) -> bool:
    line = tell(system, event, ALL_SEEING)
    return bool(line.sentence or line.workings)


def tell(system: System, event: Event, lens: Lens) -> Line:
    """The one filter between events and every page, mail and draft."""
    if isinstance(event, free_roll.FreelyRolled):
        line = free_roll.tell(event, lens)
    elif isinstance(event, core.CORE_EVENTS):
        line = _tell_core(event, lens)
    else:
        line = system.tell(event, lens)
    shared = (_share(working, lens) for working in line.workings)
    return replace(line, workings=tuple(working for working in shared if working))


def _share(working: Working, lens: Lens) -> Working | None:
    if working.roll and working.roll.secret and not lens.reader.gm:
        return None
    if all(lens.knows(who) for who in working.about):
        return working
    return replace(working, parts=(), total=None) if working.roll else None


def _tell_core(event: Event, lens: Lens) -> Line:
    match event:
        case core.Planned(who, _plan, "silence"):
            sentence = _("Automatic: %(name)s gave no plan, and follows standing orders.")
            return Line(sentence % {"name": lens.name(who)}, tone="quiet", opens_card=True, story=False)
        case core.Answered(_number, str(who), _choice, "silence"):
            sentence = _("Automatic: %(name)s gave no answer.")
            return Line(sentence % {"name": lens.name(who)}, tone="quiet", story=False)
        case core.SecrecyChanged(who, False):
            return Line(_("%(name)s is revealed.") % {"name": lens.name(who)}, opens_card=True)
        case core.Moved(who, _to, feet, thrown) if feet:
            sentence = _("%(name)s lands %(feet)d ft away.") if thrown else _("%(name)s moves %(feet)d ft.")
            return Line(sentence % {"name": lens.name(who), "feet": feet}, tone="quiet", opens_card=not thrown)
        case core.FightEnded(by_gm=by_gm):
            sentence = _("The GM ends the fight.") if by_gm else _("The fight is over.")
            return Line(sentence, opens_card=True, story=not by_gm)
    return Line()
