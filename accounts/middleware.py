from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.models import User
from web.faults import unless_disk_is_full

Handler = Callable[[HttpRequest], HttpResponse]


def preferences(get_response: Handler) -> Handler:
    """Puts the profile's language over the browser's, and shows times in the reader's zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if not isinstance(user, User):
            return get_response(request)
        if user.language:
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
        elif user.browser_language != request.LANGUAGE_CODE and "Accept-Language" in request.headers:
            with unless_disk_is_full():
                User.objects.filter(pk=user.pk).update(browser_language=request.LANGUAGE_CODE)
        with timezone.override(user.time_zone):
            return get_response(request)

    return middleware
