"""Who is awaited, and why someone is not. Every page and mail asks here, so that they agree.

A character is awaited exactly while it has an `OpenQuestion`. A fight answers at once for the absent, unless all are.
"""

from dataclasses import dataclass
from enum import StrEnum

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.models import Character, Member
from combat.fallen import is_helpless


class Absence(StrEnum):
    AWAY = "away"
    MISSING = "missing"
    UNCLAIMED = "unclaimed"
    REMOVED = "removed"
    DELETED = "deleted"
    SUSPENDED = "suspended"


_REASONS = {
    Absence.AWAY: gettext_noop("Whoever plays %(name)s is away until %(day)s."),
    Absence.MISSING: gettext_noop("%(name)s has missed two rounds."),
    Absence.UNCLAIMED: gettext_noop("Nobody has claimed the seat that plays %(name)s."),
    Absence.REMOVED: gettext_noop("Whoever played %(name)s is no longer in the campaign."),
    Absence.DELETED: gettext_noop("Whoever played %(name)s has deleted their account."),
    Absence.SUSPENDED: gettext_noop("Whoever plays %(name)s cannot take part for now."),
}


def absence_of(member: Member) -> Absence | None:
    """Why a member is not playing, or None if they are."""
    if not member.is_away:
        return None
    if member.user_id is None and not member.former_name:
        return Absence.DELETED
    if member.removed:
        return Absence.REMOVED
    if member.user_id is None:
        return Absence.UNCLAIMED
    if member.is_suspended:
        return Absence.SUSPENDED
    if member.away_until and member.away_until > timezone.now():
        return Absence.AWAY
    return Absence.MISSING


@dataclass(frozen=True)
class Attendance:
    character: Character
    is_awaited: bool
    absence: Absence | None

    @property
    def needs_a_player(self) -> bool:
        """Whether its player is gone with no date of return."""
        return self.absence not in (None, Absence.AWAY)

    @property
    def reason(self) -> str:
        """Why whoever plays the character is not here, or nothing if they are."""
        if self.absence is None:
            return ""
        keeper = self.character.keeper
        until = keeper.away_until if keeper else None
        day = date_format(timezone.localtime(until), "MONTH_DAY_FORMAT") if until else ""
        return _(_REASONS[self.absence]) % {"name": self.character.name, "day": day}

    @property
    def note(self) -> str:
        """The reason, with what follows from it."""
        if self.absence is None or self.is_awaited or is_helpless(self.character):
            return self.reason
        outcome = _("%(name)s is no longer awaited, and follows standing orders.") % {"name": self.character.name}
        return f"{self.reason} {outcome}"


def attendance(character: Character, *, is_asked: bool | None = None) -> Attendance:
    """Whether a character is awaited, and why its player is absent. `is_asked` saves looking for its questions."""
    keeper = character.keeper
    is_awaited = character.questions.exists() if is_asked is None else is_asked
    return Attendance(character, is_awaited, absence_of(keeper) if keeper else None)
