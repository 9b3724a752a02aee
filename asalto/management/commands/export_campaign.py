from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from archives.writing import export_campaign
from asalto import embedded
from campaigns.models import Campaign
from dice.files import replacing
from web.translating import in_language


class Command(BaseCommand):
    help = "Writes a whole campaign, with the GM's secrets, to an archive that another site can import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file")

    def handle(self, *args: Any, slug: str, file: str, **options: Any) -> None:
        embedded.require_site()
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(f"There is no campaign {slug!r}.")
        try:
            with replacing(Path(file)) as archive, in_language("en"):
                excesses = export_campaign(campaign, archive)
        except OSError as error:
            raise CommandError(f"Could not write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file}.")
        if excesses:
            self.stderr.write("\n  ".join(["Warning: the archive is whole, but no site could import it.", *excesses]))
