from urllib.parse import urlencode

from allauth.account.utils import get_next_redirect_url
from django import template
from django.conf import settings

from accounts import site

register = template.Library()


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """The query for a link to sign in or up, which brings the visitor back here, or on to where they were going."""
    request = context.get("request")
    if request is None or request.user.is_authenticated:
        return ""
    is_worth_returning_to = context.get("campaign") or context.get("invited_to")
    destination = request.get_full_path() if is_worth_returning_to else get_next_redirect_url(request)
    return f"?{urlencode({'next': destination}, safe='/')}" if destination else ""


@register.simple_tag(takes_context=True)
def name_of_site(context: template.Context) -> str:
    return site.name_for(context.get("request"))


@register.simple_tag
def operator_contact() -> str:
    return site.stored().contact


@register.simple_tag
def signup_mode() -> str:
    return str(settings.SIGNUP)
