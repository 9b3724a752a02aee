"""Putting a backup in a site's place. The database changes in one transaction, tables and all."""

from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from accounts.models import User
from asalto import environment
from asalto.backups import staging, tables
from asalto.backups.archive import SECRET, UPLOADS, checked
from campaigns.locking import locked
from campaigns.models import Campaign
from combat.restore import restore_dice
from dice import keys
from dice.rotate import rotate
from web import storage


def restore_site(path: Path, replace: bool) -> None:
    with checked(path) as (archive, migrations):
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        staging.settle()
        if not replace and User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
            raise CommandError("This site has accounts. Give --replace to discard it in favour of the backup.")
        # Before the rows that name them. They only add to what is there, so they need no undoing.
        for name in archive.namelist():
            if name.startswith(UPLOADS):
                _put_upload(name.removeprefix(UPLOADS), archive.read(name))
        with (
            staging.staged(_secrets_in(archive)) as folder,
            keys.kept_in(staging.keys_in(folder)),
            # SQLite can change tables in a transaction only if its checks were turned off beforehand.
            connection.constraint_checks_disabled(),
            transaction.atomic(),
        ):
            _replace_tables(archive, migrations)
            _resume_ledgers()
            staging.seal(folder)


def _secrets_in(archive: ZipFile) -> dict[str, bytes]:
    """The backup's secrets, less those that the operator mounts."""
    names = [] if keys.mounted() else [name for name in archive.namelist() if name.startswith("files/keys/")]
    if not environment.mounted_secret_key():
        names.append(SECRET)
    return {name.removeprefix("files/"): archive.read(name) for name in names}


def _replace_tables(archive: ZipFile, migrations: tables.Migrations) -> None:
    tables.start_again(migrations)
    for table, model in tables.models_at(migrations).items():
        with archive.open(f"tables/{table}.jsonl") as lines:
            tables.load(model, lines)
    connection.check_constraints()
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)


def _resume_ledgers() -> None:
    try:
        keys.ensure()
    except keys.MissingKey as error:
        raise CommandError(f"{error} The backup has its keys in files/keys/. Nothing was restored.") from error
    for pk in Campaign.objects.values_list("pk", flat=True):
        with locked(pk) as campaign:
            # A backup taken in the middle of a rotation must not look like a move to another site.
            rotate(campaign.ledger)
            restore_dice(campaign)


def _put_upload(name: str, content: bytes) -> None:
    # A storage cannot replace a file in one step, so a restore that is cut short must not have touched a sound one.
    with suppress(FileNotFoundError):
        if storage.read(name) == content:
            return
    storage.put(name, ContentFile(content))
