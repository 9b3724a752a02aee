"""A user's jobs: their progress, and their results."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.requests import UserRequest
from jobs import files
from jobs.models import KEPT_FOR, Job, JobQuerySet

_HOURS = int(KEPT_FOR.total_seconds()) // 3600
_CONTENT_TYPES = {
    Job.Kind.EXPORT.value: "application/zip",
    Job.Kind.BOOK.value: "text/html; charset=utf-8",
    Job.Kind.EPUB.value: "application/epub+zip",
}


def _jobs_of(request: UserRequest) -> JobQuerySet:
    return Job.objects.open_to(request.user).select_related("campaign")


@never_cache
@login_required
def jobs(request: UserRequest, status: int = 200) -> HttpResponse:
    context = {"jobs": _jobs_of(request).order_by("-pk"), "hours": _HOURS}
    return render(request, "jobs/list.html", context, status=status)


@never_cache
def job(request: UserRequest, uid: str) -> HttpResponse:
    """A job's page, or for htmx, its bar. A POST cancels it."""
    if not request.headers.get("HX-Request"):
        return _page(request, uid)
    found = _jobs_of(request).unfinished().filter(uid=uid).first() if request.user.is_authenticated else None
    return render(request, "jobs/bar.html", {"job": found}) if found else HttpResponseClientRefresh()


@login_required
def _page(request: UserRequest, uid: str) -> HttpResponse:
    named = _jobs_of(request).filter(uid=uid)
    if request.method == "POST":
        if named.unfinished().delete()[0]:
            messages.info(request, _("It has been cancelled."))
        return redirect("jobs")
    if (found := named.first()) is None:
        return _gone(request)
    return render(request, "jobs/job.html", {"job": found, "hours": _HOURS})


@never_cache
@require_safe
@login_required
def job_file(request: UserRequest, uid: str) -> HttpResponse:
    found = _jobs_of(request).filter(uid=uid, state=Job.State.DONE).exclude(file_name="").first()
    return result(request, found) if found else _gone(request)


def result(request: UserRequest, job: Job) -> HttpResponse:
    """A finished job's file, as a download. The caller has checked who is asking."""
    try:
        file = default_storage.open(files.result_of(job))
    except FileNotFoundError:
        # A backup has the rows of jobs, and not their files.
        job.delete()
        return _gone(request)
    kind = _CONTENT_TYPES[job.kind]
    return FileResponse(file, as_attachment=True, filename=job.file_name, content_type=kind)  # type: ignore[return-value]


def _gone(request: UserRequest) -> HttpResponse:
    messages.info(request, _("That is no longer here. You can ask for it again from its campaign."))
    response: HttpResponse = jobs(request, status=404)
    return response
