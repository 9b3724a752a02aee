"""Putting a backup in a site's place. The database changes in one transaction, tables and all."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from accounts.models import User
from asalto import environment
from asalto.backups import tables
from asalto.backups.archive import CURRENT, SECRET, UPLOADS, checked
from campaigns.locking import locked
from campaigns.models import Campaign
from combat.restore import restore_dice
from dice import keys
from dice.files import replacing
from dice.rotate import rotate
from web import storage


def restore_site(path: Path, replace: bool) -> None:
    with checked(path) as (archive, migrations):
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not replace and User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
            raise CommandError("This site has accounts. Give --replace to discard it in favour of the backup.")
        # SQLite can change tables in a transaction only if its checks were turned off beforehand.
        with _files(archive), connection.constraint_checks_disabled(), transaction.atomic():
            tables.start_again(migrations)
            for table, model in tables.models_at(migrations).items():
                with archive.open(f"tables/{table}.jsonl") as lines:
                    tables.load(model, lines)
            connection.check_constraints()
            ContentType.objects.clear_cache()
            call_command("migrate", verbosity=0)
            call_command("createcachetable", verbosity=0)
            keys.ensure()
            for pk in Campaign.objects.values_list("pk", flat=True):
                with locked(pk) as campaign:
                    # A backup taken in the middle of a rotation must not look like a move to another site.
                    rotate(campaign.ledger)
                    restore_dice(campaign)
    environment.secret_key.cache_clear()


@contextmanager
def _files(archive: ZipFile) -> Iterator[None]:
    """Puts the backup's files in place, before the rows that name them.

    Keys and uploads only add to what is there, so they need no undoing.
    """
    before = {path: path.read_bytes() if path.exists() else None for path in map(_place, (CURRENT, SECRET))}
    try:
        for name in archive.namelist():
            if name.startswith(UPLOADS):
                _put_upload(name.removeprefix(UPLOADS), archive.read(name))
            elif name.startswith("files/"):
                _put(_place(name), archive.read(name))
        yield
    except BaseException:
        for path, content in before.items():
            if content is not None:
                _put(path, content)
        raise


def _place(name: str) -> Path:
    return Path(settings.DATA_DIR) / name.removeprefix("files/")


def _put(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)


def _put_upload(name: str, content: bytes) -> None:
    # A storage cannot replace a file in one step, so a restore that is cut short must not have touched a sound one.
    with suppress(FileNotFoundError):
        if storage.read(name) == content:
            return
    storage.put(name, ContentFile(content))
