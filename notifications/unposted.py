"""The mail that tells someone that their reply, or part of it, was not posted."""

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from accounts.models import User
from notifications import site_name
from notifications.letters import Letter
from notifications.models import Mail


def tell(user: User, cause: str, subject: str, sentences: list[str], path: str) -> None:
    """Queues it, already in the user's language. They have just written, so no quiet hour holds it back."""
    about = {"subject": subject, "body": f"{' '.join(sentences)}\n\n{settings.SITE_URL}{path}\n"}
    row = Mail(key=f"{Mail.Kind.UNPOSTED}:{cause}:{user.pk}", kind=Mail.Kind.UNPOSTED, user=user, about=about)
    Mail.objects.bulk_create([row], ignore_conflicts=True)


def write(user: User, row: Mail) -> Letter:
    # It has no reply address, so no program that answers it can start a loop.
    headers = {"Auto-Submitted": "auto-replied", "X-Auto-Response-Suppress": "All"}
    subject, body = row.about["subject"], row.about["body"]
    return Letter(EmailMultiAlternatives(site_name.in_subject(subject), body, to=[user.email], headers=headers))
