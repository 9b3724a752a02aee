"""The mail that brings one bulletin."""

from accounts.models import User
from notifications import bulletins, unsubscribe
from notifications.letters import Letter, compose
from notifications.models import Mail


def write(user: User, row: Mail) -> Letter | None:
    bulletin = bulletins.find(user, row)
    if bulletin is None or not user.wants_turn_mail or (bulletin.seat and not bulletin.seat.wants_turn_mail):
        return None
    subject = " ".join(bulletin.title.split())
    # It tells of no dice, so it carries no receipt, which an applicant may not have anyway.
    return Letter(compose(user, subject, "bulletin", unsubscribe.TURNS, [], {"bulletin": bulletin}))
