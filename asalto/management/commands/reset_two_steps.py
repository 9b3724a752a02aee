from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import usernames
from accounts.operators import changing_operators
from moderation import account_measures
from web.text import clean_prose


class Command(BaseCommand):
    help = "Turns off the two-step login of someone who has lost their device, and signs them out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--reason", required=True, help="for the record, and for the user")

    def handle(self, *args: Any, username: str, reason: str, **options: Any) -> None:
        if not (reason := clean_prose(reason)):
            raise CommandError("Give a reason.")
        with changing_operators():
            user = next(iter(usernames.closest_first(username)), None)
            if user is None:
                raise CommandError(f"No account is called {username}.")
            if not account_measures.has_two_steps(user):
                raise CommandError(f"{user.username} has no two-step login.")
            account_measures.reset_two_steps(user, None, reason)
        self.stdout.write(f"{user.username} can now sign in with their password alone.")
