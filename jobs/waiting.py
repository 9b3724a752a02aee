"""Answers for programs, which follow no progress page, and so wait for their job in the request."""

import threading
import time

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from jobs.models import Job

MAX_SECONDS = 600
_places = threading.BoundedSemaphore(4)
"""Half of a web server's threads, so that the rest stay free for pages."""


def is_from_a_browser(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def wait_for(job: Job) -> Job:
    """The job once it has ended, or as it is if that takes too long or too many are waiting."""
    if not _places.acquire(blocking=False):
        return job
    try:
        start = time.monotonic()
        while not job.is_finished and (waited := time.monotonic() - start) < MAX_SECONDS:
            time.sleep(min(0.5, 0.01 + waited / 10))
            if (found := Job.objects.open_to(job.user).select_related("user").filter(pk=job.pk).first()) is None:
                raise Http404
            job = found
        return job
    finally:
        _places.release()


def not_now(reason: str, status: int = 503) -> HttpResponse:
    return HttpResponse(f"{reason}\n", "text/plain; charset=utf-8", status, headers={"Retry-After": "30"})


def not_finished() -> HttpResponse:
    return not_now(_("It is still under way. Ask again in a moment."))
