"""Results as a digest lists them: a round by its recap, and a check by its card."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules_core.cards import Card
from rules_core.playtest.transcript import as_text
from rules_core.telling import Lens
from threads.results import Results


@dataclass(frozen=True)
class ResultLine:
    text: str
    details: tuple[str, ...] = ()
    is_heading: bool = False


def line_of(card: Card) -> ResultLine:
    return ResultLine(card.text, tuple(map(as_text, card.workings)))


def lines_of(results: Results, lens: Lens) -> Iterator[ResultLine]:
    recap = results.recap
    if recap is None or not recap.is_eventful:
        # With nothing to lead with, the few things that were done are the news.
        yield from (line_of(card) for card in results.cards if not card.is_void)
        return
    title = _("Results of round %(round)d") % {"round": results.entry.round or 1}
    yield ResultLine(f"{title}: {recap.tally}" if recap.tally else title, is_heading=True)
    yield from map(line_of, recap.overrules)
    for setback in (setback for fate in recap.fates for setback in fate.gravest_first):
        sums = (as_text(working) for working in setback.card.workings if working.roll)
        yield ResultLine(setback.harm.sentence, tuple(filter(None, (setback.cause(lens), *sums))))
    if recap.attacks and not recap.fates:
        yield ResultLine(recap.calm)
    yield from map(line_of, recap.news)
