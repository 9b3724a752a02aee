"""A playtest's fight as plain text."""

from collections.abc import Iterator, Sequence

from rules_core.cards import ALL_SEEING, cards
from rules_core.events import Event, RoundOpened
from rules_core.i18n import gettext as _
from rules_core.system import System
from rules_core.telling import Working


def transcript(system: System, events: Sequence[Event]) -> Iterator[str]:
    rounds: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, RoundOpened):
            rounds.append([])
        rounds[-1].append(event)
    for number, happened in enumerate(rounds):
        if number:
            yield _("Round %(round)d") % {"round": number}
        for card in cards(system, happened, ALL_SEEING):
            yield f"  {card.text}"
            yield from (f"      {as_text(working)}" for working in card.workings)


def as_text(working: Working) -> str:
    dice = working.shown_dice
    kept = working.kept if working.kept is not None else range(len(dice))
    shown = " ".join(f"[{die}]" if at in kept else f"({die})" for at, die in enumerate(dice))
    parts = ", ".join(f"{part.label} {part.value}".strip() for part in working.shown_parts)
    if working.said:
        return " ".join(piece for piece in (f"{working.title}:", shown, working.said, parts and f"({parts})") if piece)
    total = f"= {working.total.label} {working.total.value}".strip() if working.total else ""
    if not (shown or parts) and working.total:
        return f"{working.title}: {working.total.value}"
    return " ".join(piece for piece in (f"{working.title}:", shown, parts, total) if piece)
