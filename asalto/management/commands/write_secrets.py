import secrets
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from dice import keys
from dice.files import replacing


class Command(BaseCommand):
    help = "Fills a folder with the secrets to mount on every machine: this site's, or new ones. It replaces none."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--new-dice-key", action="store_true", help="also add a key, and make it the current one")

    def handle(self, *args: Any, folder: Path, new_dice_key: bool, **options: Any) -> None:
        folder = folder.resolve()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name, content in _secrets_of_the_site().items():
                if not (folder / name).exists():
                    with replacing(folder / name) as file:
                        file.write(content)
            if new_dice_key or not (folder / "current").exists():
                with keys.kept_in(folder):
                    keys.generate()
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from error
        self.stdout.write("Keep that folder private. Mount it on every machine, and set:")
        self.stdout.write(f"ASALTO_KEYS={folder}\nASALTO_SECRET_KEY_FILE={folder / 'secret_key'}")


def _secrets_of_the_site() -> dict[str, bytes]:
    """The files that this site has, by name. Where there is no site, only a new secret key."""
    if not (keys.folder() / "current").exists():
        return {"secret_key": secrets.token_urlsafe(50).encode()}
    found = {path.name: path.read_bytes() for path in [*keys.folder().glob("*.key"), keys.folder() / "current"]}
    return found | {"secret_key": str(settings.SECRET_KEY).encode()}
