"""A campaign's catalogue, as its table reads it."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.catalogue import visible_catalogue
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from growth.forms.picks import HEADINGS
from growth.showing import shown
from rules_core.forms import folded
from rules_core.growth.features import of_kind


@campaign_view()
def catalogue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    entries = tuple(sorted(visible_catalogue(viewer), key=lambda entry: folded(entry.name)))
    kinds = [(kind, _(heading), shown(viewer.campaign, of_kind(entries, kind))) for kind, heading in HEADINGS.items()]
    return page(request, viewer, "growth/catalogue.html", kinds=kinds)
