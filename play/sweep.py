"""All that the site does with nobody watching."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Submission
from combat.due import run_due

REPEATS_EXPECTED_FOR = timedelta(days=30)


def sweep() -> None:
    run_due()
    Submission.objects.filter(created_at__lt=timezone.now() - REPEATS_EXPECTED_FOR).delete()
