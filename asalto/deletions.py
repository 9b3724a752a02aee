"""The answer to a request whose campaign or account was deleted while it ran.

Pages are read without a lock, so any of their queries may find its rows gone, and fail in any way.
"""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.models import Campaign
from web.faults import fault_behind


class DeletionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        route = request.resolver_match
        if isinstance(error, Http404) or route is None or fault_behind(error):
            return None
        if request.user.pk and _is_gone(User.objects.filter(pk=request.user.pk)):
            logout(request)
            messages.info(request, _("This account has been deleted."))
            return redirect("home")
        if "slug" in route.kwargs and _is_gone(Campaign.objects.filter(slug=route.kwargs["slug"])):
            raise Http404 from error
        if isinstance(error, ObjectDoesNotExist) and request.method == "GET":
            # Something else that the page shows has gone, such as one of several campaigns. It is read again.
            response: HttpResponse = route.func(request, *route.args, **route.kwargs)
            return response
        return None


def _is_gone(row: "QuerySet[Model]") -> bool:
    try:
        # Taking the row's lock waits for a deletion that has not been committed yet.
        with transaction.atomic():
            return not row.select_for_update(no_key=True).values_list("pk")
    except DatabaseError:
        # The database itself is failing, and the first error says more about that.
        return False
