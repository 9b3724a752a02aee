"""Small helpers that every template may use."""

import zlib
from functools import lru_cache
from typing import Any

import msgspec
from django import template
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.safestring import mark_safe
from jinja2 import pass_context
from markupsafe import Markup

from campaigns import pace
from campaigns.covers import drawn_cover
from campaigns.models import Campaign, Character, new_token
from campaigns.writing import markup
from rules_core.playtest.transcript import as_text
from rules_core.telling import Working
from web import fragments, jinja, phrases
from web.addresses import address

register = template.Library()
HUES = 8


@register.simple_tag(takes_context=True)
def once(context: template.RequestContext) -> str:
    """The hidden fields of a form that must take effect only once."""
    return _csrf(context) + Markup(f'<input type="hidden" name="token" value="{new_token()}">')


def _csrf(context: Any) -> Markup:
    return Markup('<input type="hidden" name="csrfmiddlewaretoken" value="{}">').format(str(context["csrf_token"]))


@register.filter
def initials(name: object) -> str:
    first, *rest = str(name).split() or ["?"]
    # Only two signs fit, and "G1" would stand for Ghoul 1 and for Ghoul 10 to 19.
    if rest and len(rest[-1]) == 2 and rest[-1].isdecimal():
        return rest[-1]
    return "".join(word[0] for word in [first, *[word for word in rest if not word[0].islower()][-1:]]).upper()


@register.filter
def percent(chance: float) -> str:
    """A chance as a percentage. It never rounds a long shot to 0 or a near certainty to 100."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return f"{'<' if chance < 0.5 else '>'}{floatformat(0.1 if chance < 0.5 else 99.9)} %"
    return f"{floatformat(round(100 * chance, 1))} %"


@register.simple_tag
def portrait(name: object, character: Character | None = None) -> str:
    """A portrait, or initials on a colour that follows from the name shown, so an alias gives nothing away."""
    return _face(str(name), character.portrait_url if character else "")


@register.simple_tag
def cover(campaign: Campaign, route: str = "cover") -> str:
    """A campaign's own picture, by the route that the reader may use, or else the cover drawn for it."""
    if not campaign.cover:
        return drawn_cover(campaign)
    return Markup('<img alt="" src="{}?{}">').format(address(route, campaign.slug), campaign.cover[-8:])


@lru_cache(maxsize=512)
def _face(name: str, picture: str = "") -> Markup:
    if picture:
        return Markup('<img class="portrait" alt="" src="{}">').format(picture)
    hue = zlib.crc32(name.encode()) % HUES
    return Markup('<span class="portrait hue-{}" aria-hidden="true">{}</span>').format(hue, initials(name))


@register.filter
def dice_of(working: Working) -> list[dict[str, Any]]:
    shown = working.shown_dice
    return [
        {
            "faces": shown[at],
            "exploded": len(die) > 1,
            "dropped": not (working.kept is None or at in working.kept),
        }
        for at, die in enumerate(working.roll.faces if working.roll else ())
    ]


@register.filter
def terms_of(working: Working) -> str:
    return msgspec.json.encode(dict(working.terms)).decode()


register.simple_tag(jinja.draw, takes_context=True)
register.tag("keep", fragments.keep)
register.filter("as_text", as_text)
register.filter("listed", phrases.listed)
register.filter("pace_of", pace.pace_of)


@register.filter
def plain_text(html: str) -> str:
    return markup.plain_text(markup.without_spoilers(html))


@register.filter
def text_for_mail(html: str, site: str) -> str:
    return markup.text_for_mail(html, site)


@register.filter
def prose(typed: str) -> str:
    """A pitch, a description or a sheet's free text, with its marks drawn as in a post."""
    return mark_safe(markup.render_or_escape(typed))


@register.filter
def one_line(text: str) -> str:
    return " ".join(text.split())


@register.filter
def for_mail(html: str, site: str) -> str:
    return mark_safe(markup.for_mail(html, site))


JINJA_HELPERS = {
    "csrf": pass_context(lambda context: _csrf(context)),
    "once": pass_context(lambda context: once(context)),
    "dice_of": dice_of,
    "face": _face,
    "initials": initials,
    "listed": phrases.listed,
    "decimal": floatformat,
    "now": timezone.now,
    "percent": percent,
    "portrait": portrait,
    "terms_of": terms_of,
}
"""What `.jinja` templates may call, besides what `web.jinja` gives them."""
