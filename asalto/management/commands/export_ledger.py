import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.usernames import closest_first
from asalto import embedded
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from dice.export import export
from rules_core.audience import Reader


class Command(BaseCommand):
    help = "Writes a campaign's dice ledger to standard output, as one member may see it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--as", dest="username", metavar="USER", help="default: the GM")

    def handle(self, *args: Any, slug: str, username: str | None, **options: Any) -> None:
        embedded.require_site()
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(f"There is no campaign {slug!r}.")
        reader = Reader(gm=True)
        if username:
            seats = campaign.members.filter(removed=False)
            member = next(filter(None, (seats.filter(user=user).first() for user in closest_first(username))), None)
            if member is None:
                raise CommandError(f"{username!r} is not a member of {slug!r}.")
            reader = Viewer(member).reader
        self.stdout.write(json.dumps(export(campaign.ledger, reader), indent=1))
