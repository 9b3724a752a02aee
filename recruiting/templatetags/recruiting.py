from django import template
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from recruiting import wording
from recruiting.models import Application, Message

register = template.Library()


@register.filter
def profile_link(user: User) -> str:
    """A person's name, as a link to their profile. A name that is an address has none, since that would show it."""
    name = user.public_name
    if name != user.username or not user.is_active:
        return name
    return format_html('<a href="{}">{}</a>', reverse("person", args=[name]), name)


@register.filter
def state_of(application: Application) -> str:
    return str(wording.STATES[application.state])


@register.filter
def event_of(message: Message) -> str:
    return wording.event_in(message.application, message.event)
