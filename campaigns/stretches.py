"""Reading stretches of many scenes in one query, without walking through the rest of those scenes."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from campaigns.models import Entry

_HIGHEST_NUMBER = 2**31 - 1


class Stretch(NamedTuple):
    scene_id: int
    first: int
    last: int = _HIGHEST_NUMBER


def entries_in(stretches: Iterable[Stretch]) -> QuerySet[Entry]:
    """The entries in any of the stretches, whoever may read them.

    The stretches are joined as a table, so each is one walk of an index. As filters they would be tried on every
    entry, and SQLite takes at most 1,000 terms. They are written into the SQL, since parameters are limited too.
    """
    rows = ",".join(f"({scene:d},{first:d},{last:d})" for scene, first, last in stretches)
    if not rows:
        return Entry.objects.none()
    # Both databases name the columns of VALUES in this way. CROSS JOIN makes SQLite start from them.
    sql = f"""
        SELECT inside.id FROM (VALUES {rows}) AS stretch CROSS JOIN campaigns_entry AS inside
        WHERE inside.scene_id = stretch.column1 AND inside.number BETWEEN stretch.column2 AND stretch.column3
    """
    return Entry.objects.filter(pk__in=RawSQL(sql, ()))
