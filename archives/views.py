"""Asking for an import, an archive or a book. A browser is led to the job's page, and a program waits for its end."""

import hashlib
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from accounts.requests import UserRequest
from archives import unpacking
from archives.background import RUNNER
from archives.format import MAX_MEGABYTES, Refused
from archives.rows import reading
from campaigns import repeats
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from jobs import queue, waiting
from jobs.models import KEPT_FOR, Job
from jobs.views import result
from quotas import kinds, limits
from web.stale_page import form_needs_login

_DOUBLE_TAP = timedelta(seconds=5)


class ImportForm(forms.Form):
    archive = forms.FileField(label=gettext_lazy("Campaign archive"), widget=forms.FileInput({"accept": ".zip"}))


@campaign_view(gm=True)
def export_campaign(request: UserRequest, viewer: Viewer) -> HttpResponse:
    return _download(request, viewer, Job.Kind.EXPORT)


@campaign_view()
def book(request: UserRequest, viewer: Viewer) -> HttpResponse:
    return _download(request, viewer, Job.Kind.BOOK)


@campaign_view()
def epub(request: UserRequest, viewer: Viewer) -> HttpResponse:
    return _download(request, viewer, Job.Kind.EPUB)


def _download(request: UserRequest, viewer: Viewer, kind: Job.Kind) -> HttpResponse:
    if request.method == "POST":
        # A POST holds the campaign's lock, and could never see its job end.
        return redirect(request.path)
    has_page = waiting.is_from_a_browser(request)
    job = _new_job(request, kind, viewer.member.uid, viewer.is_gm)
    job.campaign, job.arguments = viewer.campaign, {"seat": viewer.member.uid}
    if viewer.is_preview:
        job.arguments["seen_as"] = str(viewer.member)
    job.needs_gm = viewer.is_gm or viewer.is_preview
    try:
        job = queue.add(job, repeats_within=_DOUBLE_TAP if has_page else timedelta())
    except queue.TooMany as refusal:
        if not has_page:
            return waiting.not_now(str(refusal), 429)
        messages.error(request, str(refusal))
        return redirect("jobs")
    RUNNER.start_for_a_request()
    if has_page:
        return redirect(job)
    job = waiting.wait_for(job)
    if not job.is_finished:
        return waiting.not_finished()
    return waiting.not_now(job.error) if job.error else result(request, job)


def _new_job(request: UserRequest, kind: Job.Kind, *what: object) -> Job:
    key = repeats.key_of(request.user.pk, kind, get_language(), *what)
    return Job(kind=kind, user=request.user, key=key, language=get_language(), asked_at_address=request.path)


@form_needs_login
def import_campaign(request: UserRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            job = _start_import(request, form.cleaned_data["archive"])
            return redirect(job) if waiting.is_from_a_browser(request) else _once_imported(request, job)
        except (Refused, queue.TooMany) as refusal:
            form.add_error("archive", str(refusal))
        except limits.OverQuota as refusal:
            form.add_error("archive", refusal)
    context = {"form": form, "most": MAX_MEGABYTES}
    return render(request, "archive/import.html", context, status=400 if form.is_bound else 200)


def _start_import(request: UserRequest, archive: Any) -> Job:
    """Queues an import. The same form sent again gives the same job."""
    # What is plainly no archive is refused beside its box.
    with reading("zip"):
        unpacking.open_archive(archive.file)
    archive.seek(0)
    digest = hashlib.file_digest(archive.file, "sha256").hexdigest()
    archive.seek(0)

    def spend_quota() -> None:
        limits.check(request.user.pk, kinds.CAMPAIGNS)
        limits.spend(request.user.pk, kinds.IMPORTS)

    job = _new_job(request, Job.Kind.IMPORT, request.POST.get("token"), digest)
    job = queue.add(job, archive, repeats_within=KEPT_FOR, admit=spend_quota)
    RUNNER.start_for_a_request()
    return job


def _once_imported(request: UserRequest, job: Job) -> HttpResponse:
    job = waiting.wait_for(job)
    if job.error:
        raise Refused(job.error)
    if job.campaign is None:
        return waiting.not_finished()
    messages.success(request, _("The campaign is here. Send each player the link to their seat."))
    for warning in job.warnings:
        messages.info(request, warning)
    return redirect("table", job.campaign.slug)
