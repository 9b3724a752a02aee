"""Small helpers that every template may use."""

import zlib
from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.utils.html import format_html

from campaigns.models import new_token
from rules_core.telling import Working

register = template.Library()
HUES = 8


@register.simple_tag(takes_context=True)
def once(context: template.RequestContext) -> str:
    """The hidden fields of a form that must take effect only once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="token" value="{}">',
        get_token(context.request),
        new_token(),
    )


@register.simple_tag
def portrait(name: object) -> str:
    """Initials on a colour that follows from the name shown, so an alias gives nothing away."""
    words = str(name).split()
    initials = "".join(word[0] for word in words[:1] + [w for w in words[1:] if not w[0].islower()][-1:])
    hue = zlib.crc32(str(name).encode()) % HUES
    return format_html('<span class="portrait hue-{}" aria-hidden="true">{}</span>', hue, initials.upper())


@register.filter
def dice_of(working: Working) -> list[dict[str, Any]]:
    return [
        {
            "faces": "+".join(map(str, die)),
            "exploded": len(die) > 1,
            "dropped": not (working.kept is None or at in working.kept),
        }
        for at, die in enumerate(working.roll.faces if working.roll else ())
    ]
