import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from asalto import embedded
from inbox import body
from inbox.receiving import receive

_TRY_AGAIN_LATER = 75
"""The exit status for which a mail server keeps the message (EX_TEMPFAIL)."""


class Command(BaseCommand):
    help = "Reads one message from standard input. If it is a member's reply, it becomes their post."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if not settings.REPLY_ADDRESS:
                raise CommandError("ASALTO_REPLY_ADDRESS is not set, so this site takes no replies.")
            embedded.require_site()
            # One byte over the limit is enough to refuse it.
            outcome = receive(sys.stdin.buffer.read(body.MAX_BYTES + 1))
        except (CommandError, DatabaseError) as error:
            raise CommandError(error, returncode=_TRY_AGAIN_LATER) from error
        self.stdout.write(outcome)
