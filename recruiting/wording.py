"""The words for an application's states and events. Both of its sides read the same ones."""

from django.utils.translation import gettext_lazy as _

from recruiting.models import Application

STATES = {
    Application.State.PENDING.value: _("waiting for an answer"),
    Application.State.WAITING.value: _("on the waiting list"),
    Application.State.OFFERED.value: _("a place is on offer"),
    Application.State.ACCEPTED.value: _("accepted"),
    Application.State.DECLINED.value: _("declined"),
    Application.State.WITHDRAWN.value: _("withdrawn"),
}
EVENTS = {
    "applied": _("%(name)s applies to play."),
    "accepted": _("The GM accepts the application. %(name)s has a seat."),
    "declined": _("The GM declines the application."),
    "waiting": _("The GM puts the application on the waiting list."),
    "withdrawn": _("%(name)s withdraws the application."),
    "offered": _("The GM offers a place. It goes to the first who takes it."),
    "passed": _("%(name)s lets the offer pass, and stays on the waiting list."),
    "retracted": _("The GM takes the offer back. The application stays on the waiting list."),
    "invited": _("%(name)s has joined the table another way."),
    "taken": _("%(name)s takes the place."),
    "gone": _("That place is no longer free. The application stays on the waiting list."),
}


def event_in(application: Application, event: str) -> str:
    return str(EVENTS[event]) % {"name": application.user.public_name} if event else ""
