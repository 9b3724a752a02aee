from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from asalto.backups import archive
from dice import keys


class Command(BaseCommand):
    help = "Writes the database, uploads and keys to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # Not `require_site`, which migrates: a backup before an upgrade must leave the site as it is.
        if not keys.folder().exists():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Set ASALTO_DATA.")
        if file.resolve().is_relative_to(settings.DATA_DIR) and file.exists() and file.suffix != ".zip":
            raise CommandError(f"{file} is part of the site. Choose another name.")
        try:
            archive.write(file)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Cannot back up to {file}: {error}") from error
        self.stdout.write(f"Wrote {file}. It holds the site's keys and every secret: keep it private.")
