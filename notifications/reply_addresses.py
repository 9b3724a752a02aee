"""The address that a mail about one scene is answered at, and what it tells its reader of the post to come."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.utils.translation import gettext as _

from campaigns.models import Character, Entry, Scene
from campaigns.viewer import Viewer
from combat import narration
from combat.models import OpenQuestion
from combat.turns import turn_to_narrate
from notifications.models import ReplyAddress
from notifications.offers import offer_for
from rules_core.audience import Audience
from rules_core.codec import dump
from rules_core.events import NARRATION, PLAN
from rules_core.telling import THE_GM
from rules_core.text import normalized
from threads import readers, replies
from threads.speakers import choose_speaker, speaker_for_whisper, voices_in
from web.phrases import listed

MARKER = "##asalto##"
"""A reply is cut here. It is one word of ASCII, which no mail program wraps, translates or takes for markup."""
_PUNCTUATION = "\"'“”‘’«»()[]{}<>.,;:…¡!¿?*_~—–-"


@dataclass(frozen=True)
class Reply:
    ticket: ReplyAddress
    terms: list[str]
    """The sentences that say who a reply will speak as, who will read it, and what it will carry."""

    @property
    def address(self) -> str:
        name, host = settings.REPLY_ADDRESS.split("@")
        return f"{name}+{self.ticket.token}@{host}"

    @property
    def marker(self) -> str:
        return MARKER + " " + _("Write your reply above this line.")

    def store(self, message: EmailMultiAlternatives) -> None:
        """Makes the address work, once the mail has its final text."""
        as_html = html.unescape(re.sub("<[^>]*>", " ", str(message.alternatives[0][0])))
        self.ticket.words = " ".join(sorted(set(words_in(f"{message.subject} {message.body} {as_html}"))))
        self.ticket.issue()


def words_in(text: str) -> list[str]:
    """The plain words of a text. Addresses, numbers and codes are left out, since mail programs break them anywhere."""
    pieces = (piece.strip(_PUNCTUATION) for piece in normalized("NFC", text).casefold().split())
    return [piece for piece in pieces if piece.isalpha()]


def reply_in(
    viewer: Viewer, scene: Scene, questions: Sequence[OpenQuestion] = (), posts: Sequence[Entry] = ()
) -> Reply | None:
    """What a reply becomes, to a mail that shows these questions and posts. None if it could not be posted."""
    user = viewer.member.user
    if not (settings.REPLY_ADDRESS and user and viewer.may_enter(scene) and viewer.may_post_in(scene)):
        return None
    ticket = ReplyAddress(member=viewer.member, user=user, scene=scene)
    whispers = [(post, each) for post in posts if (each := replies.audience(viewer, post, quoting=False)).is_whisper]
    if whispers:
        return _whispered(viewer, ticket, whispers)
    # A GM who is asked both narrates first.
    question = min(questions, key=lambda asked: (asked.kind != NARRATION, asked.kind != PLAN), default=None)
    voices = voices_in(viewer, scene)
    speaker = question.character if question and question.character in voices else _usual_speaker(viewer, scene)
    ticket.speaker = speaker.uid if speaker else ""
    terms = [_posts_as(scene, speaker), _("Everyone in the scene will read it.")]
    if scene.fights.filter(is_over=False).exists():
        terms.append((question and _carry(viewer, ticket, question)) or _("It will carry no plan."))
    return Reply(ticket, terms)


def recipients_now(viewer: Viewer, ticket: ReplyAddress) -> list[str]:
    """The readers that the mail named, less any whom an edit has since taken from one of its whispers."""
    ticks: list[str] = ticket.recipients
    for uid in ticket.whispers:
        post = replies.find(viewer, ticket.scene, uid)
        now = readers.ticks_to_reach(viewer, post, replies.audience(viewer, post, quoting=False)) if post else [THE_GM]
        ticks = readers.narrowed(ticks, now)
    return ticks


def _usual_speaker(viewer: Viewer, scene: Scene) -> Character | None:
    return choose_speaker(viewer, scene, None, "")


def _posts_as(scene: Scene, speaker: Character | None) -> str:
    if speaker is None:
        return _("Reply to this mail to post in “%(scene)s”.") % {"scene": scene}
    return _("Reply to this mail to post as %(name)s in “%(scene)s”.") % {"name": speaker.name, "scene": scene}


def _carry(viewer: Viewer, ticket: ReplyAddress, question: OpenQuestion) -> str:
    """Makes a reply answer a question, if it can, and gives the sentence that says so."""
    fight = question.fight
    if fight and question.kind == NARRATION and (turn := turn_to_narrate(fight)):
        ticket.question, ticket.turn = question.uid, str(turn)
        ticket.told = narration.fingerprint(fight, fight.state())
        return _("It will be your narration of round %(round)d.") % {"round": turn.round}
    is_speakers = question.character is not None and question.character.uid == ticket.speaker
    offer = offer_for(question, viewer.lens(fight.words)) if fight and is_speakers and question.kind == PLAN else None
    if offer is None:
        return ""
    ticket.question, ticket.turn, ticket.plan = question.uid, offer.turn, dump(offer.plan)
    return _("It will carry this plan, unless you have made one by then: %(plan)s.") % {"plan": offer.plan_in_words}


def _whispered(viewer: Viewer, ticket: ReplyAddress, whispers: list[tuple[Entry, Audience]]) -> Reply:
    """A reply for those who may read every whisper that the mail shows."""
    scene, insiders = ticket.scene, Audience(frozenset.intersection(*(each.ids for _post, each in whispers)))
    addressed = [voice for voice in voices_in(viewer, scene) if voice.uid in insiders.ids and not viewer.is_gm]
    speaker = next(iter(addressed), None) or speaker_for_whisper(viewer, _usual_speaker(viewer, scene), insiders)
    ticks = reduce(readers.narrowed, (readers.ticks_to_reach(viewer, post, each) for post, each in whispers))
    ticket.speaker, ticket.whispers = speaker.uid if speaker else "", [post.uid for post, _each in whispers]
    ticket.recipients = [tick for tick in ticks if tick != ticket.speaker]
    names = readers.names_in(viewer, Audience.of([*ticks, ticket.speaker]), speaker)
    only = _("It will be a whisper: only %(names)s will read it.") % {"names": listed([*names, _("the GM")])}
    return Reply(ticket, [_posts_as(scene, speaker), only if names else _("Only the GM will read it.")])
