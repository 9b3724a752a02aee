"""A run of results by its consequences: who fell, was wounded, held or disarmed. Pages, digests and drafts share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from rules_core.audience import Reader
from rules_core.cards import Card
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Harm, HarmKind, Lens, Line

_KINDS: tuple[HarmKind, ...] = get_args(HarmKind)
_WOUNDS = ("fell", "wounded")


@dataclass(frozen=True)
class Setback:
    """One harm, with the action that did it."""

    harm: Harm
    card: Card
    attacker: str = ""
    weapon: str = ""

    @property
    def rank(self) -> tuple[int, bool]:
        """A key that sorts the gravest first."""
        return _KINDS.index(self.harm.kind), not self.harm.is_grave

    def cause(self, lens: Lens) -> str:
        """Who did it and with what, and what follows from it."""
        attacker = lens.name(self.attacker) if self.attacker else ""
        if attacker and self.weapon:
            attacker = f"{attacker} ({self.weapon})"
        by = _("by %(attacker)s") % {"attacker": attacker} if attacker else ""
        return " · ".join(filter(None, (by, self.harm.detail)))


@dataclass(frozen=True)
class Fate:
    """All that befell one fighter, in the order that it did."""

    who: str
    is_own: bool
    setbacks: tuple[Setback, ...]

    @property
    def gravest_first(self) -> list[Setback]:
        return sorted(self.setbacks, key=lambda setback: setback.rank)

    @property
    def has_fallen(self) -> bool:
        return any(setback.harm.kind == "fell" for setback in self.setbacks)


@dataclass(frozen=True)
class Recap:
    overrules: tuple[Card, ...]
    """The GM's changes of a result, each with its new outcome. Without them a reader would remember the old one."""
    fates: tuple[Fate, ...]
    """The reader's own characters first, and then from the worst off."""
    news: tuple[Card, ...]
    """What else changes the fight, such as a flight or the GM's ruling."""
    attacks: int

    @property
    def wounds(self) -> int:
        return sum(setback.harm.kind in _WOUNDS for fate in self.fates for setback in fate.setbacks)

    @property
    def tally(self) -> str:
        """The round in two figures, as in "7 attacks, 3 injuries"."""
        attacks = ngettext("%(count)d attack", "%(count)d attacks", self.attacks) % {"count": self.attacks}
        wounds = ngettext("%(count)d injury", "%(count)d injuries", self.wounds) % {"count": self.wounds}
        return ", ".join([attacks] * bool(self.attacks) + [wounds] * bool(self.wounds))

    @property
    def calm(self) -> str:
        """What to say of attacks that came to nothing."""
        return ngettext("This attack hurts nobody.", "These attacks hurt nobody.", self.attacks)

    @property
    def cards(self) -> list[Card]:
        """The cards that it tells of, in its order."""
        harmful = (setback.card for fate in self.fates for setback in fate.gravest_first)
        return list({id(card): card for card in (*self.overrules, *harmful, *self.news)}.values())

    @property
    def is_eventful(self) -> bool:
        return bool(self.overrules or self.fates or self.news or self.attacks)


def recap_of(told: Sequence[Card], reader: Reader) -> Recap:
    """The recap of cards that were told for this reader, so it holds nothing that they may not know."""
    standing = [card for card in told if not card.is_void]
    overrules = _overrules_with_outcomes(standing)
    news = [card for card in standing if _is_news(card) and not any(card is each for each in overrules)]
    attacks = sum(line.is_attack for card in standing for line in card.lines)
    return Recap(tuple(overrules), _fates(standing, reader), tuple(news), attacks)


def _fates(standing: list[Card], reader: Reader) -> tuple[Fate, ...]:
    setbacks: dict[str, list[Setback]] = {}
    for card in standing:
        cause = Line()
        for line in card.lines:
            if line.attacker:
                cause = line
            if line.corrects_wound_of:
                cause = _take_back_wound(setbacks.get(line.corrects_wound_of, []))
            for harm in line.harms:
                setbacks.setdefault(harm.who, []).append(Setback(harm, card, cause.attacker, cause.weapon))
    fates = [Fate(who, who in reader.ids, tuple(each)) for who, each in setbacks.items() if each]
    return tuple(sorted(fates, key=lambda fate: (not fate.is_own, fate.gravest_first[0].rank)))


def _take_back_wound(setbacks: list[Setback]) -> Line:
    """Removes a fighter's latest wound, and gives its cause for the one that replaces it."""
    for at in reversed(range(len(setbacks))):
        if setbacks[at].harm.kind in _WOUNDS:
            wound = setbacks.pop(at)
            return Line(attacker=wound.attacker, weapon=wound.weapon)
    return Line()


def _is_news(card: Card) -> bool:
    if card.lines[0].corrects_wound_of:
        return True
    if any(line.harms for line in card.lines):
        return False
    return card.tone in ("bad", "grave") or any(line.is_news for line in card.lines)


def _overrules_with_outcomes(standing: list[Card]) -> list[Card]:
    found = []
    awaits_outcome = False
    for card in standing:
        if card.lines[0].is_overrule:
            found.append(card)
            # Some outcomes are told on the overrule's own card.
            awaits_outcome = not card.story
        elif awaits_outcome and card.story and card.tone != "quiet":
            found.append(card)
            awaits_outcome = False
    return found
