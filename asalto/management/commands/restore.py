from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from asalto.backups.restoring import restore_site


class Command(BaseCommand):
    help = "Restores a site from a backup. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard a site that has accounts")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            restore_site(file, replace)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Cannot restore {file}: {error}. The database is as it was.") from error
        self.stdout.write(f"Restored {file}. Every ledger says so, and its open seals are retired.")
