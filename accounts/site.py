"""The site's name and pages, as the operator wrote them."""

from email.utils import formataddr, parseaddr

from django.conf import settings
from django.db.models import Subquery
from django.http import HttpRequest

from accounts.models import Site

DEFAULT_NAME = "Asalto"
_last_seen = DEFAULT_NAME


def stored() -> Site:
    return Site.objects.first() or Site(pk=1)


def name() -> str:
    """The site's name, in one query. It is never cached, since another process may change it."""
    return Site.objects.values_list("name", flat=True).first() or DEFAULT_NAME


def name_column() -> Subquery:
    """An annotation by which a query that a page makes anyway brings the name along, for `note_name`."""
    return Subquery(Site.objects.values("name")[:1])


def note_name(request: HttpRequest, found: str | None) -> None:
    global _last_seen
    vars(request)["site_name"] = _last_seen = found or DEFAULT_NAME


def name_for(request: HttpRequest | None) -> str:
    """The name for a page. One with no request tells of an error, perhaps the database's, and so makes no query."""
    if request is None:
        return _last_seen
    if "site_name" not in vars(request):
        note_name(request, name())
    return str(vars(request)["site_name"])


def sender(site_name: str) -> str:
    """The From of the site's mail. A name that `ASALTO_FROM` gives is kept."""
    shown, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return formataddr((site_name, address)) if shown == DEFAULT_NAME else str(settings.DEFAULT_FROM_EMAIL)
