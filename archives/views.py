import hashlib
import tempfile
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.requests import UserRequest
from archives import importing, writing
from archives.book import write as write_book
from archives.format import MAX_MEGABYTES, Refused
from campaigns import repeats
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from recruiting import games
from web.responses import download
from web.stale_page import form_needs_login


class ImportForm(forms.Form):
    archive = forms.FileField(label=gettext_lazy("Campaign archive"), widget=forms.FileInput({"accept": ".zip"}))


@campaign_view(gm=True)
def export_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _download(
        partial(writing.export_campaign, viewer.campaign), f"{viewer.campaign.slug}.zip", "application/zip"
    )


def _download(write: Callable[[IO[bytes]], None], name: str, content_type: str) -> HttpResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)  # type: ignore[return-value]


@form_needs_login
def import_campaign(request: UserRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            slug = _import_once(request, form.cleaned_data["archive"])
        except Refused as refusal:
            form.add_error("archive", str(refusal))
        else:
            messages.success(request, _("The campaign is here. Send each player the link to their seat."))
            if games.listed().filter(campaign__slug=slug).exists():
                messages.info(
                    request, _("It was listed where it came from, so it is in this site's list of games too.")
                )
            return redirect("table", slug)
    context = {"form": form, "most": MAX_MEGABYTES}
    return render(request, "archive/import.html", context, status=400 if form.is_bound else 200)


def _import_once(request: UserRequest, archive: Any) -> str:
    """Imports an archive, and gives its campaign's slug. The same form sent again gives the same."""
    digest = hashlib.file_digest(archive.file, "sha256").hexdigest()
    archive.seek(0)
    key = repeats.key_of(request.user.pk, request.path, request.POST.get("token"), digest)
    try:
        return importing.import_campaign(archive, request.user, key).slug
    except Refused:
        slug = repeats.first_result(key)
        if slug and request.user.memberships.filter(campaign__slug=slug, is_owner=True).exists():
            return slug
        raise


@campaign_view()
def book(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return download(HttpResponse(write_book(viewer)), f"{viewer.campaign.slug}.html")


@campaign_view()
def epub(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # Imported here, so that a process which is never asked for one does not hold lxml in memory.
    from archives.epub import write

    return _download(partial(write, viewer), f"{viewer.campaign.slug}.epub", "application/epub+zip")
