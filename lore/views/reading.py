"""The list of pages, one page, its history and its PDFs."""

from django.core.files.storage import default_storage
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from lore import attachments, reading
from lore.links import Links
from lore.models import Page
from rules_core.audience import Audience
from web.phrases import listed

VERSIONS_A_PAGE = 10


def _secrecy(viewer: Viewer, shown: Page) -> str:
    """The label of a page that not everyone reads. A player is not told who else does."""
    audience = Audience.parse(shown.audience)
    if audience.is_everyone:
        return ""
    named = [c.name for c in (viewer.cast if viewer.is_gm else viewer.own) if c.uid in audience.ids]
    return _("Revealed to %(names)s") % {"names": listed(named)} if named else _("For the GM alone")


@campaign_view(spectators=True)
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    pages = reading.pages_for(viewer).defer("text", "html", "words")
    groups = [(kind, [(each, _secrecy(viewer, each)) for each in group]) for kind, group in reading.by_kind(pages)]
    return page(request, viewer, "lore/index.html", groups=groups)


@campaign_view(spectators=True)
def show(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    shown = reading.page_for(viewer, uid)
    return page(
        request,
        viewer,
        "lore/page.html",
        page=shown,
        html=Links(viewer, offers_missing=viewer.is_gm).draw(shown.html),
        secrecy=_secrecy(viewer, shown),
        may_edit=reading.may_edit(viewer, shown),
        has_history=reading.versions_for(viewer).filter(page=shown).exists(),
        attachments=shown.attachments.order_by("pk"),
    )


@campaign_view(spectators=True)
def history(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    shown, links = reading.page_for(viewer, uid), Links(viewer)
    earlier = reading.versions_for(viewer).filter(page=shown).select_related("author__user").order_by("-pk")
    some = Paginator(earlier, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    versions = [(version, links.draw(version.html)) for version in some]
    may_edit = reading.may_edit(viewer, shown)
    return page(request, viewer, "lore/history.html", page=shown, some=some, versions=versions, may_edit=may_edit)


@campaign_view(spectators=True)
def download(request: HttpRequest, viewer: Viewer, uid: str, file: str) -> HttpResponse:
    attachment = get_object_or_404(reading.page_for(viewer, uid).attachments, uid=file)
    name = attachments.name_of(viewer.campaign, attachment.uid)
    if not default_storage.exists(name):
        raise Http404
    return FileResponse(  # type: ignore[return-value]
        default_storage.open(name), as_attachment=True, filename=attachment.name, content_type="application/pdf"
    )
