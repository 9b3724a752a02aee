"""Making a report, closing it, and forgetting it."""

from datetime import timedelta
from functools import partial

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.models import Campaign
from campaigns.writing import uploads
from moderation import letters
from moderation.copies import Copy
from moderation.models import Measure, Report
from moderation.records import record
from web import storage

MAX_A_DAY = 10
MAX_PICTURES_COPIED = 10
KEPT_FOR = timedelta(days=90)
"""How long a report is kept once it is closed. The record of its closing stays."""


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(closed_by=None).order_by("pk")


def was_made(reporter: User, copy: Copy) -> bool:
    return Report.objects.filter(reporter=reporter, version=copy.version).exists()


def why_not_report(reporter: User) -> str:
    lately = Report.objects.filter(reporter=reporter, created_at__gt=timezone.now() - timedelta(days=1))
    if lately.count() >= MAX_A_DAY:
        return _("You can send at most %(most)d reports in a day. Send this one tomorrow.") % {"most": MAX_A_DAY}
    return ""


def make(reporter: User, campaign: Campaign, copy: Copy, reason: str) -> Report:
    """Stores a report, and tells the operators. The caller holds the reporter's lock."""
    report = Report(
        reporter=reporter,
        reason=reason,
        kind=copy.kind,
        author=User.objects.filter(pk=copy.author or 0).first(),
        campaign=campaign,
        campaign_title=campaign.title,
        version=copy.version,
        title=copy.title,
        html=copy.html,
    )
    # PDFs and further pictures are read where they are: copies of them all would let one reporter fill the disk.
    report.files = {uid: uploads.name_of(campaign, uid) for uid in copy.pictures} | copy.pdfs
    for uid in copy.pictures[:MAX_PICTURES_COPIED]:
        if picture := uploads.read(campaign, uid):
            report.files[uid] = f"{_folder(report)}/{uid}.webp"
            storage.put(report.files[uid], ContentFile(picture))
    report.save()
    report.earlier_authors.set(User.objects.filter(pk__in=copy.earlier_authors))
    letters.tell_operators(waiting()[0])
    return report


def close(report: Report, kind: Measure.Kind, operator: User, reason: str) -> None:
    """Closes a report, with all that wait about the same words."""
    waiting().filter(version=report.version).update(closed_by=_record(report, kind, operator, reason))


def reopen(report: Report, operator: User, reason: str) -> None:
    _record(report, Measure.Kind.REOPENED, operator, reason)
    Report.objects.filter(version=report.version, closed_by=report.closed_by).update(closed_by=None)


def forget_old() -> None:
    for report in Report.objects.filter(closed_by__created_at__lt=timezone.now() - KEPT_FOR).only("uid"):
        with transaction.atomic():
            transaction.on_commit(partial(storage.delete_folder, _folder(report)), robust=True)
            report.delete()


def _record(report: Report, kind: Measure.Kind, operator: User, reason: str) -> Measure:
    return record(kind, operator, reason, report.author, report.campaign, campaign_title=report.campaign_title)


def _folder(report: Report) -> str:
    return f"reports/{report.uid}"
