"""The page for monitors and container health checks."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from asalto.sweep import last_sweep
from inbox import imap
from notifications import outbox
from notifications.calls import sending
from web.faults import Fault, disk_trouble, was_met_lately


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """The state of the database, the disk, the sweep and the outbox.

    A late sweep or a full disk is still 200: people can read, and restarting the web server would mend neither.
    """
    try:
        swept, backlog = last_sweep(), outbox.backlog()
        trouble = {
            "disk": disk_trouble(),
            "storage": "unreachable" if was_met_lately(Fault.NO_STORAGE) else "",
            "mail_failing": outbox.failing(),
            "mail_given_up": outbox.given_up(),
            "calls_failing": sending.failing(),
            "inbox_failing": imap.last_failure(),
        }
    except Error:
        return JsonResponse({"database": "down", "sweep_age_seconds": None, "outbox_backlog": None}, status=503)
    age = round((timezone.now() - swept).total_seconds()) if swept else None
    state = {"database": "ok", "sweep_age_seconds": age, "outbox_backlog": backlog}
    return JsonResponse(state | {name: facts for name, facts in trouble.items() if facts})
