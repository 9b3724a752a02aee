"""Which of a run of results stay in sight when the rest are folded away."""

from rules_core.audience import Reader
from rules_core.cards import Card


def highlights(told: list[Card], reader: Reader, most: int) -> list[Card]:
    standing = [card for card in told if not card.is_void]
    overrules = _overrules_with_outcomes(standing)
    others = [card for card in standing if card not in overrules]
    own = [card for card in others if card.concerns & reader.ids]
    loud = [card for card in others if card not in own and (card.tone in ("bad", "grave") or not card.concerns)]
    chosen = [*([card for card in own if card.tone != "quiet"] or own[:1]), *loud]
    return [*overrules, *chosen[:most]] or [card for card in standing if card.tone != "quiet"][:2]


def _overrules_with_outcomes(standing: list[Card]) -> list[Card]:
    """Every reader gets these, or the old outcome would be the last that they saw."""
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
