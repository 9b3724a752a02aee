"""The template engine for `.jinja` files. Django's templates include one with `{% draw "name.jinja" %}`."""

import html
import re
from collections.abc import Callable, Mapping, MutableMapping
from datetime import date, datetime, tzinfo
from functools import cache, lru_cache
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import Context, TemplateDoesNotExist, engines
from django.template.backends.base import BaseEngine
from django.templatetags.static import static
from django.utils import formats, timezone, translation
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString
from markupsafe import Markup

from web import box_html
from web.addresses import address
from web.boxes import box_of

EXTENSION = ".jinja"
_find_markup = re.compile("""[&<>"']""").search
_INDENT = re.compile(r"^ +", re.MULTILINE)


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own chain of mappings is slow to copy, and every include and import copies it.
        return {**self.globals, **(d or {})}

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """A template without its indentation, which would be a tenth of a page."""
        return _INDENT.sub("", source)

    def _generate(self, *args: Any, **options: Any) -> str:
        """Jinja's hook for changing a compiled template. It gives each one the quicker `escape`."""
        return f"{super()._generate(*args, **options)}\nfrom {__name__} import escape_output as escape"


def escape_output(value: Any) -> str:
    """Jinja's `escape` without the `Markup` around its result, which a template that only joins it never needs."""
    if type(value) is str:
        return html.escape(value) if _find_markup(value) else value
    if type(value) is Markup:
        return value
    return str(value.__html__()) if hasattr(value, "__html__") else html.escape(str(value))


class Jinja(BaseEngine):
    """A backend with an environment for each language, so that a message is looked up only once."""

    def __init__(self, params: dict[str, Any]) -> None:
        params = dict(params)
        self._helpers = params.pop("OPTIONS")["helpers"]
        super().__init__(params)
        self._environment_for = cache(self._make_environment)

    def get_template(self, template_name: str) -> "_Template":
        if not template_name.endswith(EXTENSION):
            raise TemplateDoesNotExist(template_name, backend=self)
        return _Template(self._environment_for(translation.get_language()).get_template(template_name))

    def _make_environment(self, language: str | None) -> jinja2.Environment:
        environment = _Environment(
            loader=jinja2.FileSystemLoader(self.dirs),
            autoescape=True,
            auto_reload=settings.DEBUG,
            # As in Django's templates, what a page was not given is empty.
            undefined=jinja2.ChainableUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.globals |= {
            "language": language,
            "languages": settings.LANGUAGES,
            "_": _gettext(),
            "ngettext": _ngettext,
            "box_of": box_of,
            "field": box_html.field,
            "grid": box_html.grid,
            "static": cache(static),
            "url": address,
            "when": _when(),
            "time_zone": timezone.get_current_timezone,
            **import_string(self._helpers),
        }
        return environment


class _Template:
    def __init__(self, template: jinja2.Template) -> None:
        self.template = template

    def render(self, context: Mapping[Any, Any] | None = None, request: HttpRequest | None = None) -> SafeString:
        given = dict(context or {})
        if request:
            of_request = {"request": request, "user": request.user, "messages": get_messages(request)}
            given = of_request | {"csrf_token": SimpleLazyObject(lambda: get_token(request))} | given
        return SafeString(self.template.render(given))


def draw(context: Context, name: str, **more: Any) -> SafeString:
    """The `draw` tag: a Jinja template, with all that the Django template around it was given."""
    given: dict[Any, Any] = context.flatten()
    return SafeString(engines["jinja"].get_template(name).render(given | more))


def _gettext() -> Callable[..., Markup]:
    """One language's `_`, which escapes the values that it is given."""
    translated = cache(lambda message: Markup(translation.gettext(message)))

    def gettext(message: str, **values: object) -> Markup:
        return translated(message) % values if values else translated(message)

    return gettext


def _ngettext(singular: str, plural: str, count: int, **values: object) -> Markup:
    return Markup(translation.ngettext(singular, plural, count)) % {"count": count, **values}


def _when() -> Callable[[datetime, tzinfo], str]:
    """One language's way to write a moment. Most of a page's posts share their day, which is the slow part."""

    @lru_cache(maxsize=512)
    def day_name(day: date) -> str:
        return formats.date_format(day, translation.gettext("j M Y"))

    def when(moment: datetime, zone: tzinfo) -> str:
        local = moment.astimezone(zone)
        return f"{day_name(local.date())}, {local.hour:02}:{local.minute:02}"

    return when
