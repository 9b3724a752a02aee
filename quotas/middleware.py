"""What the quotas do around every request that writes."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from django.core.files.storage import default_storage
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from quotas import files, writing
from quotas.limits import OverQuota
from quotas.models import StoredFile
from web.sizes import KILOBYTE
from web.unsaved import unsaved_page

_ROW_SIZE = KILOBYTE
"""What a form counts for besides its text, since even an empty one stores rows."""
_NEVER_REFUSED = ("delete_campaign", "delete_page", "leave_campaign", "operator_", "report_", "view_as", "x_card")
"""How the names start of the routes by which someone leaves, deletes or keeps a table safe."""
log = logging.getLogger(__name__)


class QuotaMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (user_id := request.user.pk):
            return self.get_response(request)
        with files.noting() as stored:
            response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect) and request.resolver_match:
            writing.note(user_id, _ROW_SIZE + _size_of_text(request))
        if response.status_code >= 400:
            for file in stored:
                _settle(file, response)
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if request.method != "POST" or not request.user.pk or not _may_add_to_a_campaign(request):
            return None
        try:
            writing.check(request.user.pk)
        except OverQuota as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OverQuota):
            return None
        return unsaved_page(request, "quotas/refused.html", error.messages[0], status=403)


def _may_add_to_a_campaign(request: HttpRequest) -> bool:
    route = request.resolver_match
    return route is not None and "slug" in route.kwargs and not (route.url_name or "").startswith(_NEVER_REFUSED)


def _size_of_text(request: HttpRequest) -> int:
    # The admin adds a number to what was sent.
    texts = (str(value) for _name, values in request.POST.lists() for value in values)
    return sum(len(text.encode(errors="replace")) for text in texts)


def _settle(file: StoredFile, refusal: HttpResponse) -> None:
    """Counts a file again if a refusal took back its row but its form still holds it, and otherwise deletes it."""
    try:
        if StoredFile.objects.filter(name=file.name).exists():
            return
        if PurePosixPath(file.name).stem.encode() in refusal.content:
            with suppress(OverQuota):
                files.charge(file.user_id, file.campaign_id, {file.name: file.size})
                return
        default_storage.delete(file.name)
    except (DatabaseError, OSError) as error:
        log.warning("%s is left for the sweep to count: %s", file.name, error)
