"""Pieces of sentences that change with the reader's language."""

import re
from collections.abc import Iterable

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from campaigns.models import Campaign

# Spanish turns "y" into "e" before this sound: "Marga e Inés", but "Marga y Hierro".
_STARTS_WITH_I = re.compile(r"h?(í|i(?![aeoáéó]))", re.IGNORECASE)


def listed(items: Iterable[object]) -> str:
    """As in "Ana, Bea and Marga"."""
    names = [str(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    before_i = _STARTS_WITH_I.match(names[-1])
    pair = pgettext("before an i", "%(first)s and %(last)s") if before_i else _("%(first)s and %(last)s")
    return pair % {"first": ", ".join(names[:-1]), "last": names[-1]}


def pace_of(campaign: Campaign) -> str:
    if campaign.weekdays:
        days = listed(WEEKDAYS[day] for day in sorted(campaign.weekdays))
        facts = {"days": days, "time": f"{campaign.due_time:%H:%M}", "zone": campaign.time_zone.replace("_", " ")}
        return _("Rounds fall due every %(days)s at %(time)s (%(zone)s).") % facts
    hours = campaign.round_hours
    length = ngettext("A round lasts up to %(hours)d hour.", "A round lasts up to %(hours)d hours.", hours)
    return " ".join([length % {"hours": hours}, *([_("Weekends do not count.")] if campaign.skips_weekends else [])])
