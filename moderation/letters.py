"""Telling operators that reports wait, and users of a measure that touches them."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from moderation.models import Measure, Report
from notifications import mailboxes, site_name
from notifications.letters import as_read_by
from notifications.models import Mail
from notifications.queue import when_awake

SHOWN_FOR = timedelta(days=14)
_NEWS = {
    Measure.Kind.TAKEN_DOWN: gettext_lazy("The operator has taken %(campaign)s down."),
    Measure.Kind.PUT_BACK: gettext_lazy("The operator has put %(campaign)s back."),
    Measure.Kind.CAMPAIGN_DELETED: gettext_lazy("The operator has deleted %(campaign)s."),
    Measure.Kind.NEW_OWNER: gettext_lazy("The operator has made %(name)s the owner of %(campaign)s."),
    Measure.Kind.TWO_STEPS_RESET: gettext_lazy("The operator has turned your two-step login off."),
}


def news_of(measure: Measure) -> str:
    name = measure.account.public_name if measure.account else _("a deleted account")
    return _NEWS[Measure.Kind(measure.kind)] % {"campaign": measure.campaign_title, "name": name}


def recently_told(user: User) -> QuerySet[Measure]:
    return Measure.objects.filter(told=user, created_at__gt=timezone.now() - SHOWN_FOR).select_related("account")


def tell(measure: Measure, users: Iterable[User]) -> None:
    """Tells users of a measure and its reason: by mail, and on their home page, since a site may send none."""
    for user in users:
        measure.told.add(user)
        with as_read_by(user):
            reason = _("Reason: %(reason)s") % {"reason": measure.reason}
            _queue(user, f"measure:{measure.pk}", news_of(measure), reason, reverse("home"))


def tell_operators(oldest: Report) -> None:
    """Mails the operators when the queue stops being empty, and then at most daily, as more reports come."""
    for operator in User.objects.filter(is_superuser=True, is_staff=True):
        with as_read_by(operator):
            cause = f"reports:{oldest.uid}:{timezone.localdate()}"
            _queue(operator, cause, _("A report is waiting for you."), _("Read it here:"), reverse("operator"))


def _queue(user: User, cause: str, news: str, more: str, path: str) -> None:
    if mailboxes.is_confirmed(user):
        body = f"{news}\n\n{more}\n\n{settings.SITE_URL}{path}\n"
        about = {"subject": site_name.in_subject(news.rstrip(".")), "body": body, "to": [user.email]}
        row = Mail(key=f"{cause}:{user.pk}", kind=Mail.Kind.ACCOUNT, user=user, about=about, due_at=when_awake(user))
        Mail.objects.bulk_create([row], ignore_conflicts=True)
