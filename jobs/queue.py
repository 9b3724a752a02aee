"""Adding jobs, and handing them to the processes that run them."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.db import connection
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import new_uid
from jobs import files
from jobs.models import Job, JobQuerySet
from web import storage
from web.translating import in_language
from web.turnstile import one_at_a_time

MAX_UNFINISHED = 4
MAX_FINISHED = 8
"""Each is for one user."""
MAX_TRIES = 2
SILENCE = timedelta(seconds=90)
"""How long a running job may show no life before its process counts as dead."""
_UPLOAD_TIME = timedelta(minutes=15)
_LOCK = "jobs"


class TooMany(Exception):
    """A job that was not added, because its user has too many unfinished. The message says so."""


def add(
    job: Job,
    upload: "File[Any] | None" = None,
    repeats_within: timedelta = timedelta(),
    admit: Callable[[], None] | None = None,
) -> Job:
    """Stores a new job, or gives the one with its key that is unfinished, or is done and that recent.

    `admit` runs only for a new one, in its transaction, and may refuse it by raising.
    """
    with one_at_a_time(_LOCK):
        mine = Job.objects.open_to(job.user)
        recent = mine.filter(state=Job.State.DONE, created_at__gt=timezone.now() - repeats_within)
        if same := (mine.unfinished() | recent).filter(key=job.key).first():
            return same
        if job.user.jobs.unfinished().count() >= MAX_UNFINISHED:
            message = _("You already have %(most)d downloads or imports under way. Wait for one, or cancel it.")
            raise TooMany(message % {"most": MAX_UNFINISHED})
        if admit:
            admit()
        job.state = Job.State.RECEIVING if upload else Job.State.WAITING
        job.save()
    if upload:
        _receive(job, upload)
    return job


def _receive(job: Job, upload: "File[Any]") -> None:
    try:
        storage.put(files.input_of(job), upload)
        Job.objects.filter(pk=job.pk, state=Job.State.RECEIVING).update(state=Job.State.WAITING)
    except BaseException:
        # The file goes first: on a full disk, deleting the row needs its room.
        files.discard(job)
        job.delete()
        raise


def is_any_due() -> bool:
    return (Job.objects.filter(state=Job.State.WAITING) | _silent() | Job.objects.expired()).exists()


def _silent() -> JobQuerySet:
    now = timezone.now()
    return Job.objects.filter(
        Q(state=Job.State.RUNNING, touched_at__lt=now - SILENCE)
        | Q(state=Job.State.RECEIVING, touched_at__lt=now - _UPLOAD_TIME)
    )


def tidy() -> None:
    """Deletes the jobs that have expired, and retries or fails those whose process died."""
    if Job.objects.expired().exists():
        Job.objects.expired().delete()
    for job in _silent():
        if job.state == Job.State.RUNNING and job.tries < MAX_TRIES:
            _silent().filter(pk=job.pk).update(state=Job.State.WAITING, percent=0, touched_at=timezone.now())
        else:
            with in_language(job.language):
                fail(job, _("The server stopped before it could finish. Nothing was changed."))


def take() -> Job | None:
    """Marks as running the job that has waited longest, unless too many are running or its user has one that is."""
    # SQLite has one writer, and two imports would leave no gaps for anyone else.
    most = 1 if connection.vendor == "sqlite" else 2
    waiting = Job.objects.filter(state=Job.State.WAITING)
    if not waiting.exists():
        return None
    with one_at_a_time(_LOCK):
        busy = list(Job.objects.filter(state=Job.State.RUNNING).values_list("user", flat=True))
        # Locked, or a job that is being cancelled could not be saved.
        job = waiting.exclude(user__in=busy).select_for_update().order_by("pk").first()
        if job is None or len(busy) >= most:
            return None
        job.state, job.run, job.tries, job.touched_at = Job.State.RUNNING, new_uid(), job.tries + 1, timezone.now()
        job.save(update_fields=["state", "run", "tries", "touched_at"])
    return job


def change(job: Job, **values: Any) -> bool:
    """Stores values, and a sign of life. False if the job has been deleted or has moved on since it was read."""
    return bool(_unchanged(job).update(touched_at=timezone.now(), **values))


def _unchanged(job: Job) -> JobQuerySet:
    return Job.objects.filter(pk=job.pk, state=job.state, run=job.run)


def give_back(job: Job) -> None:
    """Leaves a job for another process. It was not at fault, so this try does not count."""
    change(job, state=Job.State.WAITING, percent=0, tries=job.tries - 1)


def fail(job: Job, error: str) -> None:
    if _unchanged(job).exists():
        # The files go first: on a full disk, storing the failure needs their room.
        files.discard(job)
        change(job, state=Job.State.FAILED, error=error)
        _drop_older(job)


def finish(job: Job) -> None:
    """Stores what a job's work has set on it."""
    outcome = {name: getattr(job, name) for name in ("campaign", "file_name", "size", "warnings")}
    if change(job, state=Job.State.DONE, percent=100, **outcome):
        files.keep_only_result(job)
        _drop_older(job)


def _drop_older(job: Job) -> None:
    """Bounds what a user's results take up: a new edition replaces the last, and only the latest few are kept."""
    older = Job.objects.filter(user=job.user_id, state__in=[Job.State.DONE, Job.State.FAILED]).exclude(pk=job.pk)
    older.filter(key=job.key).delete()
    older.filter(pk__in=list(older.order_by("-pk").values_list("pk", flat=True)[MAX_FINISHED - 1 :])).delete()
