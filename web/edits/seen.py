"""What a page showed when it was drawn, and what it has saved since."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field

import msgspec
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse

_IN_SESSION = "saved_forms"
_FORMS_REMEMBERED = 4

RowMarks = dict[str, list[str]]
"""A list's rows in order: the mark of each one's name, with the marks of its boxes."""


class Seen(msgspec.Struct, array_like=True):
    """The marks of a form's values at one moment."""

    boxes: dict[str, str]
    lists: dict[str, RowMarks]

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def parse(text: str) -> "Seen | None":
        try:
            return msgspec.json.decode(text.encode(errors="replace"), type=Seen)
        except msgspec.DecodeError:
            return None


@dataclass
class _Sending:
    session: SessionBase
    forms: dict[str, str] = field(default_factory=dict)


_sending: ContextVar[_Sending | None] = ContextVar("sending", default=None)


def remember_saves(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that keeps the marks of the last forms saved.

    After Back, a page is sent again with the marks that it was drawn with. Without these, its own first save would
    look like someone else's, and putting a box back as it was would look like leaving it alone.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        sending = _Sending(request.session)
        entered = _sending.set(sending)
        try:
            response = get_response(request)
        finally:
            _sending.reset(entered)
        # An accepted form answers with a redirect.
        if sending.forms and response.status_code in (302, 303):
            earlier = [pair for pair in request.session.get(_IN_SESSION, []) if pair[0] not in sending.forms]
            request.session[_IN_SESSION] = [*earlier, *sending.forms.items()][-_FORMS_REMEMBERED:]
        return response

    return middleware


def last_save(page: str, sent: Seen) -> Seen | None:
    """What this copy of a form saved before, if it did. `sent` takes its place, should this request be accepted."""
    sending = _sending.get()
    if sending is None:
        return None
    sending.forms[page] = str(sent)
    return Seen.parse(dict(sending.session.get(_IN_SESSION, [])).get(page, ""))
