from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from dice.receipts import check_receipts, receipts_in
from dice.verifier import Unsound, verify


class Command(BaseCommand):
    help = "Checks an exported dice ledger. Needs no database or key."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--receipt", type=Path, action="append", default=[], metavar="FILE", help="or a saved mail")

    def handle(self, *args: Any, file: Path, receipt: list[Path], **options: Any) -> None:
        path = file
        try:
            found = verify(file.read_bytes())
            for path in receipt:
                check_receipts(found, receipts_in(path.read_bytes()))
        except OSError as error:
            raise CommandError(f"Cannot read {error.filename}: {error.strerror}.") from error
        except Unsound as error:
            raise CommandError(f"Not sound. {error} ({path})") from error
        self.stdout.write(
            f"Sound: {found.records} records, signed by key {found.key}.\n"
            f"Rolls: {found.checked} checked, {found.waiting} waiting for their seed, {found.secret} secret.\n"
            f"Of all those, {found.server_only} server-only and {found.void} void."
        )
        if receipt:
            self.stdout.write("The ledger still holds every receipt.")
        for seq in found.restores:
            self.stdout.write(f"Record {seq}: the site was restored from a backup, and any later rolls were lost.")
        for seq in found.moves:
            self.stdout.write(f"Record {seq}: the campaign moved to a new key, which the old key does not vouch for.")
