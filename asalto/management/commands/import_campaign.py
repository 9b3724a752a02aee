from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.usernames import closest_first
from archives.format import Refused
from archives.importing import import_campaign
from asalto import embedded
from web.translating import in_language


class Command(BaseCommand):
    help = "Adds a campaign from an archive, and prints the link with which each player claims their seat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--gm", required=True, metavar="USER", help="who takes the owner's seat")

    def handle(self, *args: Any, file: str, gm: str, **options: Any) -> None:
        embedded.require_site()
        user = next(iter(closest_first(gm)), None)
        if user is None:
            raise CommandError(f"There is no user {gm!r}.")
        try:
            with open(file, "rb") as archive, in_language("en"):
                campaign = import_campaign(archive, user)
        except (OSError, Refused) as error:
            raise CommandError(error) from None
        self.stdout.write(f"Imported to {settings.SITE_URL}{campaign.get_absolute_url()}")
        for invitation in campaign.invitations.exclude(seat=None).order_by("pk"):
            self.stdout.write(f"  {invitation.seat}: {settings.SITE_URL}{invitation.get_absolute_url()}")
