"""`{% keep a b %}…{% endkeep %}` draws its content once for each set of values, language and time zone.

It is a released tag that the site's own pages no longer need. The values must be all that the content shows,
never the id of something that can change. Then nothing has to be expired.
"""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Any

from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils import timezone, translation

MAX_FRAGMENTS = 1000
MAX_FRAGMENT_LENGTH = 20_000
"""The most characters in a kept fragment. With `MAX_FRAGMENTS`, it bounds the memory of a process."""

_kept: OrderedDict[Hashable, str] = OrderedDict()
_lock = Lock()


class _Keep(Node):
    def __init__(self, values: list[FilterExpression], content: NodeList) -> None:
        self.values, self.nodelist = values, content

    def render(self, context: Context) -> str:
        values = [value.resolve(context) for value in self.values]
        # A first value that is empty turns keeping off.
        if not values[0]:
            return self.nodelist.render(context)
        key = (self, _locale(context), *values)
        with _lock:
            if key in _kept:
                _kept.move_to_end(key)
                return _kept[key]
        html = self.nodelist.render(context)
        # A form's tokens belong to one browser.
        if len(html) <= MAX_FRAGMENT_LENGTH and "csrfmiddlewaretoken" not in html:
            with _lock:
                _kept[key] = html
                if len(_kept) > MAX_FRAGMENTS:
                    _kept.popitem(last=False)
        return html


def _locale(context: Context) -> str:
    """The language and time zone, looked up once for a page, as that costs more than finding a fragment."""
    page: Any = context.render_context.dicts[0]
    if "locale" not in page:
        page["locale"] = f"{translation.get_language()} {timezone.get_current_timezone_name()}"
    return str(page["locale"])


def keep(parser: Parser, token: Token) -> Node:
    content = parser.parse(("endkeep",))
    parser.delete_first_token()
    return _Keep([parser.compile_filter(value) for value in token.split_contents()[1:]], content)
