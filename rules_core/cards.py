"""Events as one reader may see them, grouped into a card for each action."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_core import events as core
from rules_core import free_roll
from rules_core.audience import Reader
from rules_core.events import Event
from rules_core.growth.telling import GROWTH_EVENTS, tell_growth, tell_modifier
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop, ngettext
from rules_core.storage import load_event
from rules_core.system import System
from rules_core.telling import THE_GM, WORDS, Fact, Lens, Line, Tone, Working, signed

_GRAVITY: tuple[Tone, ...] = ("quiet", "plain", "good", "bad", "grave")

_LEAVINGS = {
    "fled": gettext_noop("%(name)s flees."),
    "surrendered": gettext_noop("%(name)s surrenders."),
    "withdrawn": gettext_noop("%(name)s leaves the fight."),
}

ALL_SEEING = Lens(Reader(gm=True), name=str, knows=lambda who: True)


@dataclass(frozen=True)
class Card:
    lines: tuple[Line, ...]
    concerns: frozenset[str]
    is_void: bool = False
    """Whether a rewind set it aside."""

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
    def sums(self) -> str:
        """Its rolls as a player would say them, in one line."""
        last_of_each = {working.roll: working.said for working in self.workings if working.roll and working.said}
        return "; ".join(last_of_each.values())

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
    elif isinstance(event, core.Overruled) and event.outcome:
        line = _tell_second_look(system, event, lens)
    elif isinstance(event, core.Modified) and event.feature and system.growth:
        line = tell_modifier(system.growth.scope, event.fighter, event.feature, lens)
    elif isinstance(event, GROWTH_EVENTS):
        line = tell_growth(event, lens)
    elif isinstance(event, core.CORE_EVENTS):
        line = _tell_core(event, lens)
    else:
        line = system.tell(event, lens)
    shared = [_share(working, lens) for working in line.workings]
    if all(map(operator.is_, shared, line.workings)):
        return line
    return replace(line, workings=tuple(working for working in shared if working))


def _tell_second_look(system: System, event: core.Overruled, lens: Lens) -> Line:
    reason = _tell_core(event, lens)
    outcome = [system.tell(load_event(system, stored), lens) for stored in event.outcome]
    told = " ".join(line.sentence for line in outcome if line.sentence)
    return replace(
        reason,
        # In brackets, since the GM's reason need not end in a full stop.
        sentence=f"{reason.sentence} ({told})",
        harms=tuple(harm for line in outcome for harm in line.harms),
        corrects_wound_of=event.fighter or "",
    )


def _share(working: Working, lens: Lens) -> Working | None:
    if working.roll and working.roll.secret and not (lens.reader.gm or working.roll.ref in lens.revealed):
        return None
    if all(map(lens.knows, working.about)):
        if not any(part.label.startswith(WORDS) for part in working.parts):
            return working
        basis = working.basis and _with_words(working.basis, lens)
        return replace(working, parts=_with_words(working.parts, lens), basis=basis)
    # A pool would give a veiled fighter's traits away; against a hidden TN, one's own dice do not.
    if working.roll and working.about == (THE_GM,):
        return replace(working, parts=(), total=None, terms=(), said="", basis=None)
    return None


def _with_words(parts: tuple[Fact, ...], lens: Lens) -> tuple[Fact, ...]:
    return tuple(
        Fact(lens.name(part.label.removeprefix(WORDS)), part.value) if part.label.startswith(WORDS) else part
        for part in parts
    )


def _tell_core(event: Event, lens: Lens) -> Line:
    match event:
        case core.Planned(who, _plan, "silence"):
            sentence = _("Automatic: %(name)s gave no plan, and follows standing orders.")
            is_news = lens.reader.gm or who in lens.reader.ids
            return Line(sentence % {"name": lens.name(who)}, (), "quiet", True, story=False, is_news=is_news)
        case core.Answered(_number, str(who), _choice, "silence"):
            sentence = _("Automatic: %(name)s gave no answer.")
            return Line(sentence % {"name": lens.name(who)}, tone="quiet", story=False)
        case core.Planned(who, source="for_player") | core.Answered(fighter=str(who), source="for_player"):
            sentence = _("The GM decides for %(name)s.") % {"name": lens.name(who)}
            return Line(sentence, tone="quiet", opens_card=isinstance(event, core.Planned), story=False)
        case core.Recalled(who):
            sentence = _("%(name)s is awaited again.") % {"name": lens.name(who)}
            return Line(sentence, tone="quiet", opens_card=True, story=False)
        case core.Joined(who, surprised=True):
            return Line(_("%(name)s is taken by surprise.") % {"name": lens.name(who)}, opens_card=True, is_news=True)
        case core.Left(who, how):
            return Line(_(_LEAVINGS[how]) % {"name": lens.name(who)}, opens_card=True, is_news=True)
        case core.Opposed(who, loser):
            return Line(
                _("%(name)s beats %(target)s.") % {"name": lens.name(who), "target": lens.name(loser)}, opens_card=True
            )
        case core.Modified() | core.Unmodified() | core.SentBack() | core.Overruled() | core.Rewound():
            names = {"name": lens.name(next(iter(event.concerns), "")), "reason": lens.name(event.words)}
            is_overrule = isinstance(event, core.Rewound) and event.overrules
            return Line(_ruling(event) % names, tone="bad", opens_card=True, story=False, is_overrule=is_overrule)
        case core.Recast(who, revealed=True):
            return Line(_("%(name)s is revealed.") % {"name": lens.name(who)}, opens_card=True, is_news=True)
        case core.Moved(who, _to, feet, thrown) if feet:
            lands = ngettext("%(name)s lands %(feet)d ft away.", "%(name)s lands %(feet)d ft away.", feet)
            moves = ngettext("%(name)s moves %(feet)d ft.", "%(name)s moves %(feet)d ft.", feet)
            sentence = lands if thrown else moves
            return Line(sentence % {"name": lens.name(who), "feet": feet}, tone="quiet", opens_card=not thrown)
        case core.FightEnded(by_gm=by_gm):
            sentence = _("The GM ends the fight.") if by_gm else _("The fight is over.")
            return Line(sentence, opens_card=True, story=not by_gm, is_news=True)
    return Line()


def _ruling(event: Event) -> str:
    match event:
        case core.Modified(amount=amount, tn=None):
            return _("The GM modifies the attacks of %(name)s: %(reason)s") + f" ({signed(amount)})"
        case core.Modified(tn=tn):
            return _("The GM sets the number to roll for %(name)s: %(reason)s") + f" ({tn})"
        case core.Unmodified():
            return _("The GM removes a modifier from %(name)s: %(reason)s")
        case core.SentBack():
            return _("The GM sends back the plan of %(name)s: %(reason)s")
        case core.Rewound(overrules=True):
            return _("The GM changes a result, and the fight goes on from there: %(reason)s")
        case core.Rewound():
            return _("The GM rewinds the fight: %(reason)s")
    return (
        _("The GM corrects %(name)s: %(reason)s") if event.concerns else _("The GM changes the positions: %(reason)s")
    )
