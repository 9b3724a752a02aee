"""What the database holds once the load is over."""

import json
from collections import Counter
from collections.abc import Mapping

from django.utils import timezone

from benchmarks import Figures
from benchmarks.load_site import within
from benchmarks.load_tables import pass_deadlines
from campaigns.locking import locked
from campaigns.models import Campaign, Entry
from combat.deadlines import resume_fight
from combat.models import Action, Fight, LogEntry
from dice.export import export
from dice.verifier import Unsound, verify
from rules_core.audience import Reader
from rules_core.codec import dump
from rules_core.recording import rebuild
from rules_core.storage import load_event


def posts(acknowledged: Mapping[str, str]) -> Figures:
    rows = Entry.objects.filter(kind=Entry.Kind.POST).exclude(text="").values_list("uid", "text")
    marks = {uid: text.split()[0] for uid, text in rows}
    return {
        "acknowledged": len(acknowledged),
        "lost": sum(marks.get(uid) != mark for mark, uid in acknowledged.items()),
        "duplicated": sum(copies - 1 for copies in Counter(marks.values()).values()),
    }


def played() -> Figures:
    return {"rounds": LogEntry.objects.filter(event__kind="round_ended").count()}


def stuck_fights(seconds: float = 60) -> int:
    """How many fights and checks are stuck.

    Every live fight must move on at one more deadline, and every state must equal its log replayed.
    """
    lengths = {}
    for pk, campaign_id in Fight.objects.values_list("pk", "campaign"):
        with locked(campaign_id) as campaign:
            for fight in campaign.fights.filter(pk=pk, is_over=False):
                resume_fight(fight)  # One that its players left alone pauses by design.
                pass_deadlines(fight)
                lengths[pk] = fight.log_length

    def waiting() -> set[int]:
        return {
            fight.pk
            for fight in Fight.objects.filter(pk__in=lengths, is_over=False)
            if fight.log_length == lengths[fight.pk]
            or (fight.due_at <= timezone.now() if fight.due_at else not fight.is_abandoned)
        }

    unrolled = Action.objects.filter(due_at__isnull=False)
    within(seconds, lambda: not waiting() and not unrolled.exists())
    astray = {fight.pk for fight in Fight.objects.all() if not _equals_its_log(fight)}
    return len(waiting() | astray) + unrolled.count()


def _equals_its_log(fight: Fight) -> bool:
    with locked(fight.campaign_id) as campaign:
        fight.refresh_from_db()
        events = (load_event(campaign.system, row.event) for row in fight.log.order_by("number"))
        return bool(dump(rebuild(campaign.system, events)) == fight.stored_state)


def unsound_ledgers() -> int:
    unsound = 0
    for campaign in Campaign.objects.all():
        try:
            verify(json.dumps(export(campaign.ledger, Reader(gm=True))).encode())
        except Unsound as error:
            print(f"load: {campaign}: {error}")
            unsound += 1
    return unsound
