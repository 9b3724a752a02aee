"""What Discord is told. A channel has many readers, so it is only what every member of the campaign may see."""

import json
import re

from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import site
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from combat.models import Fight, OpenQuestion
from combat.tracker import Tracker
from notifications.calls.hosts import Call
from notifications.models import Mail, Webhook
from rules_core.events import REVIEW
from web.phrases import listed
from web.translating import in_language

_SUPPRESS_EMBEDS = 1 << 2
_MAX_NAMES_LENGTH = 1000
"""It keeps a message under Discord's 2,000 characters."""


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign, is_gone=False).first()


def queue_round(webhook: Webhook, question: OpenQuestion, *, is_reminder: bool) -> None:
    """Queues one message for all the questions that a fight has open."""
    fight = question.fight
    assert fight
    state, of_fight = fight.state(), f"{Mail.Kind.ROUND}:{fight.pk}:"
    cause = f"reminder-{state.round}" if is_reminder else state.asked
    key = f"{of_fight}{cause}:{webhook.pk}"
    if not Mail.objects.filter(key=key).exists():
        # A message tells how things stand when it goes, so one that still waits would say the same.
        Mail.objects.waiting().filter(webhook=webhook, key__startswith=of_fight).delete()
        about = {"fight": fight.pk}
        Mail.objects.create(key=key, kind=Mail.Kind.ROUND, channel=Mail.Channel.DISCORD, webhook=webhook, about=about)


def call_for(row: Mail) -> Call | None:
    """None if there is no longer anything to tell."""
    assert row.webhook
    campaign = row.webhook.campaign
    with in_language(_language_of(campaign)):
        text = _greeting(campaign) if row.kind == Mail.Kind.TEST else _round(campaign, row.about["fight"])
    if row.webhook.is_gone or campaign.taken_down_at or not text:
        return None
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return Call(json.dumps(message).encode(), {"Content-Type": "application/json"})


def _language_of(campaign: Campaign) -> str:
    owner = campaign.members.select_related("user").get(is_owner=True).user
    return (owner and owner.known_language) or campaign.language or settings.LANGUAGE_CODE


def _greeting(campaign: Campaign) -> str:
    names = {"site": _plain(site.name()), "campaign": f"**{_plain(campaign.title)}**"}
    return _("%(site)s will announce the rounds of %(campaign)s here.") % names


def _round(campaign: Campaign, fight_id: int) -> str:
    anyone = Viewer.spectator(campaign)
    fight = Fight.objects.filter(pk=fight_id, is_over=False).select_related("scene__campaign").first()
    if fight is None or not anyone.may_enter(fight.scene):
        return ""
    questions = list(fight.questions.order_by("deadline"))
    if not questions or questions[0].is_paused:
        return ""
    tracker = Tracker(anyone, fight)
    names = Truncator(listed(map(_plain, tracker.awaited()))).chars(_MAX_NAMES_LENGTH)
    heading = _("Round %(round)d") % {"round": tracker.state.round or 1}
    lines = [
        f"**{_plain(campaign.title)}** · {_plain(fight.scene.title)} · {heading}",
        _("Waiting for %(names)s.") % {"names": names},
        _deadline(tracker.most_pressing(questions)),
        f"<{settings.SITE_URL}{fight.scene.get_absolute_url()}#act>",
    ]
    return "\n".join(filter(None, lines))


def _deadline(question: OpenQuestion | None) -> str:
    if question is None or question.kind == REVIEW:
        return ""
    # Discord shows this markup in each reader's own zone.
    return _("Deadline: %(when)s.") % {"when": f"<t:{question.deadline.timestamp():.0f}:f>"}


def _plain(text: str) -> str:
    """A user's text, which Discord must not take for markup, a link or a mention."""
    return re.sub(r"[\\*_~`|<>\[\]()#@:]", r"\\\g<0>", " ".join(text.split()))
