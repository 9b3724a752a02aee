"""A round's recap as paragraphs, for the GM to make their own."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules_core.cards import Card
from rules_core.recap import Fate, Setback, recap_of
from rules_core.telling import Lens
from web.phrases import listed


def as_prose(told: Sequence[Card], lens: Lens) -> str:
    """What was done, who struck in vain, what befell each fighter, and any ending."""
    # What the GM has corrected is already as it stands, so the corrections themselves are left out.
    story = [replace(card, lines=tuple(line for line in card.lines if line.story)) for card in told if card.story]
    recap = recap_of(story, lens.reader)
    deeds = [card for card in story if card.concerns and not any(line.is_attack or line.harms for line in card.lines)]
    # Deeds come first, since whoever falls did them before.
    paragraphs = [
        " ".join(dict.fromkeys(card.story for card in deeds if card.tone != "quiet" and not _is_news(card))),
        _in_vain(story, {setback.attacker for fate in recap.fates for setback in fate.setbacks}, lens),
        *(_paragraph(fate, lens) for fate in recap.fates),
        " ".join(card.story for card in deeds if _is_news(card)),
        *(card.story for card in story if not card.concerns),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _is_news(card: Card) -> bool:
    return any(line.is_news for line in card.lines)


def _paragraph(fate: Fate, lens: Lens) -> str:
    sentences = [_sentence(setback, lens) for setback in fate.setbacks]
    before = ["", *sentences]
    return " ".join(_("And again.") if each == last else each for each, last in zip(sentences, before, strict=False))


def _sentence(setback: Setback, lens: Lens) -> str:
    harm = setback.harm
    if not (harm.prose and setback.attacker):
        return harm.sentence
    return harm.prose.format(attacker=lens.name(setback.attacker), name=lens.name(harm.who))


def _in_vain(story: Sequence[Card], harmful: set[str], lens: Lens) -> str:
    attackers = dict.fromkeys(line.attacker for card in story for line in card.lines if line.is_attack)
    names = [lens.name(who) for who in attackers if who not in harmful]
    sentence = ngettext("%(names)s attacks in vain.", "%(names)s attack in vain.", len(names))
    return sentence % {"names": listed(names)} if names else ""
