"""Pieces of sentences that change with the reader's language."""

import re
from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

# Spanish turns "y" into "e" before this sound: "Marga e Inés", but "Marga y Hierro".
_STARTS_WITH_I = re.compile(r"h?(í|i(?![aeoáéó]))", re.IGNORECASE)


def listed(items: Iterable[object]) -> str:
    """Names in a list, as in "Ana, Bea and Marga"."""
    names = [str(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    before_i = _STARTS_WITH_I.match(names[-1])
    pair = pgettext("before an i", "%(first)s and %(last)s") if before_i else _("%(first)s and %(last)s")
    return pair % {"first": ", ".join(names[:-1]), "last": names[-1]}


def deadline_note(deadline: datetime, *, is_paused: bool) -> str:
    if is_paused:
        return _("Paused: no deadline runs.")
    return _("Deadline: %(when)s.") % {"when": date_format(timezone.localtime(deadline), _("D j M, H:i T"))}
