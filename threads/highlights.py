"""A released way to pick a few cards from a run of results. Pages use `rules_core.recap`."""

from rules_core.audience import Reader
from rules_core.cards import Card
from rules_core.recap import recap_of


def highlights(told: list[Card], reader: Reader, most: int) -> list[Card]:
    standing = [card for card in told if not card.is_void]
    overrules = list(recap_of(told, reader).overrules)
    others = [card for card in standing if card not in overrules]
    own = [card for card in others if card.concerns & reader.ids]
    loud = [card for card in others if card not in own and (card.tone in ("bad", "grave") or not card.concerns)]
    chosen = [*([card for card in own if card.tone != "quiet"] or own[:1]), *loud]
    return [*overrules, *chosen[:most]] or [card for card in standing if card.tone != "quiet"][:2]
