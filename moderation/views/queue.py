"""The operator's queue of reports, and the record."""

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.requests import UserRequest
from moderation import copies, reports
from moderation.models import Measure, Report
from moderation.views.access import Confirmation, confirm, operator_view, some_of

_RELATED = ("reporter", "author", "campaign", "closed_by")


@operator_view
def queue(request: UserRequest) -> HttpResponse:
    shows_closed = "closed" in request.GET
    closed = Report.objects.exclude(closed_by=None).order_by("-closed_by", "pk")
    rows = (closed if shows_closed else reports.waiting()).select_related(*_RELATED).defer("html")
    return render(request, "operator/queue.html", {"shown": some_of(request, rows), "shows_closed": shows_closed})


@operator_view
def report(request: UserRequest, uid: str) -> HttpResponse:
    shown = get_object_or_404(Report.objects.select_related(*_RELATED), uid=uid)
    files = {name: reverse("operator_report_file", args=[uid, at]) for at, name in enumerate(sorted(shown.files))}
    html = copies.with_pictures_at(shown.html, files)
    pictures = {name for name, stored in shown.files.items() if stored.endswith(".webp")}
    kept = {name for name in files.keys() - pictures if default_storage.exists(shown.files[name])}
    context = {
        "report": shown,
        "earlier_authors": shown.earlier_authors.order_by("username"),
        "html": html,
        "covers": [files[name] for name in pictures if f'"{files[name]}"' not in html],
        "pdfs": [(name, files[name] if name in kept else "") for name in files if name not in pictures],
        "alike": Report.objects.filter(version=shown.version).select_related("reporter").defer("html").order_by("pk"),
    }
    return render(request, "operator/report.html", context)


@operator_view
def report_file(request: UserRequest, uid: str, number: int) -> HttpResponse:
    files = sorted(get_object_or_404(Report, uid=uid).files.items())
    if number >= len(files) or not default_storage.exists(files[number][1]):
        raise Http404
    name, stored = files[number]
    if stored.endswith(".webp"):
        return FileResponse(default_storage.open(stored), content_type="image/webp")  # type: ignore[return-value]
    return FileResponse(  # type: ignore[return-value]
        default_storage.open(stored), as_attachment=True, filename=name, content_type="application/pdf"
    )


@operator_view
def dismiss(request: UserRequest, uid: str) -> HttpResponse:
    return _close(request, uid, Measure.Kind.DISMISSED, _("Dismiss the report"))


@operator_view
def settle(request: UserRequest, uid: str) -> HttpResponse:
    return _close(request, uid, Measure.Kind.SETTLED, _("Mark it as dealt with"))


def _close(request: UserRequest, uid: str, kind: Measure.Kind, title: str) -> HttpResponse:
    shown = get_object_or_404(Report, uid=uid)
    effects = _("It leaves the queue, with any others about the same words. You can reopen it for %(days)d days.")
    wording = Confirmation(
        shown.title,
        title,
        effects % {"days": reports.KEPT_FOR.days},
        _("Only operators read it."),
        shown.get_absolute_url(),
        _("This report is already closed.") if shown.closed_by else "",
    )
    return confirm(
        request, wording, lambda why: reports.close(shown, kind, request.user, why), then=reverse("operator")
    )


@operator_view
def reopen(request: UserRequest, uid: str) -> HttpResponse:
    shown = get_object_or_404(Report, uid=uid)
    wording = Confirmation(
        shown.title,
        _("Reopen the report"),
        _("It goes back to the queue."),
        _("Only operators read it."),
        shown.get_absolute_url(),
        "" if shown.closed_by else _("This report is already in the queue."),
    )
    return confirm(request, wording, lambda why: reports.reopen(shown, request.user, why))


@operator_view
def record(request: UserRequest) -> HttpResponse:
    shown = some_of(request, Measure.objects.select_related("campaign"))
    return render(request, "operator/record.html", {"shown": shown})
