"""What a turn mail says of each question: what led to it, and the answers that a link can give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.writing import markup
from combat.models import Fight, OpenQuestion
from notifications.offers import link_to, offer_for
from notifications.result_lines import ResultLine, lines_of
from rules_core.audience import Audience
from threads.blocks import Post, Results, Thread, as_shown

MAX_RECAP_LINES = 40
_MAX_IN_FULL = 10
"""How many questions get a recap and links. The rest only lead to the site."""
_MAX_NARRATION = 2000


@dataclass(frozen=True)
class MailedTurn:
    question: OpenQuestion
    recap: list[ResultLine] = field(default_factory=list)
    narration: str = ""
    lines: list[str] = field(default_factory=list)
    """The question in words, and any plan that it is about."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """The label and the path of each answer."""
    is_recap_cut: bool = False

    def shortened(self, max_lines: int) -> "MailedTurn":
        narration = self.narration if max_lines else ""
        return replace(
            self, recap=self.recap[:max_lines], narration=narration, is_recap_cut=len(self.recap) > max_lines
        )


def turns_for(viewers: Mapping[int, Viewer], questions: Sequence[OpenQuestion]) -> list[MailedTurn]:
    """`viewers` has the reader in each campaign, by its id. A fight's recap goes with its first question."""
    turns, recapped = [], set()
    for question in questions[:_MAX_IN_FULL]:
        viewer, fight = viewers[question.scene.campaign_id], question.fight
        turn = MailedTurn(question)
        if fight and viewer.may_enter(question.scene):
            turn = _with_answers(viewer, fight, turn)
            turn = turn if fight in recapped else _with_recap(viewer, fight, turn)
            recapped.add(fight)
        turns.append(turn)
    return [*turns, *map(MailedTurn, questions[_MAX_IN_FULL:])]


def _with_answers(viewer: Viewer, fight: Fight, turn: MailedTurn) -> MailedTurn:
    offer = offer_for(turn.question, viewer.lens(fight.words))
    if offer is None:
        return turn
    lines = list(filter(None, (offer.asks, offer.plan_in_words)))
    links = [(option.label, link_to(viewer, offer, option, turn.question.title, lines)) for option in offer.options]
    return replace(turn, lines=lines, links=links)


def _with_recap(viewer: Viewer, fight: Fight, turn: MailedTurn) -> MailedTurn:
    """Adds the results of the round that is running, or else of the last, and what the GM has told of them."""
    state, visible = fight.state(), viewer.entries(fight.scene).order_by("number")
    since = state.round - (state.stage == "planning")
    if since < 1:
        return turn
    results = list(visible.filter(kind=Entry.Kind.RESULTS, pk__in=fight.log.filter(round__gte=since).values("entry")))
    thread = Thread(viewer, results, [fight])
    blocks = [block for block in thread.blocks() if isinstance(block, Results)]
    # While a blow waits for its answer, it is too soon to say that it hurt nobody.
    too_soon = [block.recap.calm for block in blocks if block.recap and state.stage == "running"]
    recap = [line for block in blocks for line in lines_of(block, thread.lens) if line.text not in too_soon]
    # Who did it, without the dice's sums, which would push the answers far down a phone's screen.
    recap = [replace(line, details=line.details[:1]) for line in recap]
    if viewer.is_gm:
        return replace(turn, recap=recap)
    pending = _("The GM has yet to narrate. Plan now if you like: you can change it after reading.")
    return replace(turn, recap=recap, narration=pending if state.narration else _narration(viewer, fight, state.round))


def _narration(viewer: Viewer, fight: Fight, round_: int) -> str:
    """The narrator's posts in this round, without their whispers: a reply to a turn mail is for everyone."""
    entries = viewer.entries(fight.scene).order_by("number")
    heading = entries.filter(kind=Entry.Kind.ROUND, round=round_).last()
    by_narrator = entries.filter(kind=Entry.Kind.POST, character=None, author__is_gm=True, is_hidden=False)
    posts = as_shown(by_narrator.filter(number__gt=heading.number).exclude(html="")) if heading else []
    told = [post for post in posts if not Audience.parse(post.audience).is_whisper]
    for post in told:
        post.parts = []
    shown = [block.html for block in Thread(viewer, told, [fight]).blocks() if isinstance(block, Post)]
    return Truncator(markup.text_for_mail("".join(shown), settings.SITE_URL)).chars(_MAX_NARRATION)
