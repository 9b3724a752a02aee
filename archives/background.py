"""The work of each kind of job, and this process's runner of them."""

from django.core.files.storage import default_storage
from django.utils.text import slugify
from django.utils.translation import gettext as _

from archives import book, importing, writing
from archives.format import Refused
from campaigns import repeats
from campaigns.models import Campaign, Member
from campaigns.viewer import Viewer
from jobs import files
from jobs.models import Job
from jobs.progress import Progress
from jobs.runner import Runner
from jobs.running import Failed, result
from play import remains
from quotas.limits import OverQuota
from recruiting import games


def _import(job: Job, progress: Progress) -> None:
    # A try that was killed at its very end has already brought the campaign.
    earlier = Campaign.objects.filter(slug=repeats.first_result(job.key), members__user=job.user).first()
    job.campaign = earlier or _import_input(job, progress)
    if games.listed().filter(campaign=job.campaign).exists():
        job.warnings = [_("It was listed where it came from, so it is in this site's list of games too.")]


def _import_input(job: Job, progress: Progress) -> Campaign:
    if not default_storage.exists(files.input_of(job)):
        raise Failed(_("Your file is no longer here. Send it again."))
    try:
        with default_storage.open(files.input_of(job)) as archive:
            return importing.import_campaign(archive, job.user, job.key, progress, has_quotas=True)
    except Refused as refusal:
        raise Failed(str(refusal)) from None
    except OverQuota as refusal:
        raise Failed(refusal.messages[0]) from None


def _export(job: Job, progress: Progress) -> None:
    assert job.campaign
    with result(job, f"{job.campaign.slug}.zip") as file:
        job.warnings = writing.export_campaign(job.campaign, file, progress)


def _book(job: Job, progress: Progress) -> None:
    viewer = _viewer(job)
    with result(job, f"{_book_name(job)}.html") as file:
        book.write_to(viewer, file, progress)


def _epub(job: Job, progress: Progress) -> None:
    # Imported here, so that a process which is never asked for one does not hold lxml in memory.
    from archives import epub

    viewer = _viewer(job)
    with result(job, f"{_book_name(job)}.epub") as file:
        epub.write(viewer, file, progress)


def _book_name(job: Job) -> str:
    """The campaign's address, with the player's name if a GM asked for that player's edition."""
    assert job.campaign
    if "seen_as" not in job.arguments:
        return job.campaign.slug
    return f"{job.campaign.slug}-{slugify(job.arguments['seen_as'])[:30] or job.arguments['seat']}"


def _viewer(job: Job) -> Viewer:
    seats = Member.objects.select_related("campaign__ledger", "user")
    viewer = Viewer(seats.get(campaign=job.campaign_id, uid=job.arguments["seat"]))
    viewer.is_preview = viewer.member.user_id != job.user_id
    return viewer


RUNNER = Runner(
    {Job.Kind.IMPORT: _import, Job.Kind.EXPORT: _export, Job.Kind.BOOK: _book, Job.Kind.EPUB: _epub},
    clear_up=remains.clear_abandoned,
)


def start_if_due() -> None:
    if RUNNER.is_due() or remains.abandoned().exists():
        RUNNER.start()
