"""The file: a zip of `tables/`, `files/` and a manifest that holds the hash of each."""

import glob
import hashlib
import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import CommandError

from asalto.backups import staging, tables
from dice import keys
from dice.files import replacing
from dice.models import Ledger
from jobs import files
from web import storage

FORMAT = "asalto-backup/1"
MANIFEST = "manifest.json"
CURRENT, SECRET = "files/keys/current", "files/secret_key"
UPLOADS = "files/uploads/"
_PASSING_FILES = f"{files.FOLDER}/"
"""Archives and books that wait to be imported or downloaded."""
_ABANDONED_AFTER_SECONDS = 3600
_NAME = re.compile(r"tables/\w+\.jsonl|files/(secret_key|keys/(current|[0-9a-f]{64}\.key)|uploads(/[\w-][\w.-]*)+)")


def write(path: Path) -> None:
    staging.settle()
    _remove_abandoned_drafts(path)
    hashes = {}
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:

        def add(name: str, chunks: Iterable[bytes]) -> None:
            digest = hashlib.sha256()
            with archive.open(name, "w", force_zip64=True) as member:
                for chunk in chunks:
                    member.write(chunk)
                    digest.update(chunk)
            hashes[name] = digest.hexdigest()

        with tables.snapshot() as alias:
            migrations = tables.applied(alias)
            if not migrations:
                raise CommandError("The database holds no site. Check DATABASE_URL.")
            for table, model in tables.models_at(migrations).items():
                add(f"tables/{table}.jsonl", tables.dump(model, alias))
            in_use = set(Ledger.objects.using(alias).values_list("key", flat=True))
        # A file is written before anything names it, so those listed last include all that the rest names.
        current = keys.current()
        for public in {current, *in_use}:
            keys.private(public)
        add(CURRENT, [f"{current}\n".encode()])
        add(SECRET, [f"{settings.SECRET_KEY}".encode()])
        for key in sorted(keys.folder().glob("*.key")):
            if _NAME.fullmatch(name := f"files/keys/{key.name}"):
                add(name, [key.read_bytes()])
        for upload in storage.names_in():
            if _NAME.fullmatch(name := UPLOADS + upload) and not upload.startswith(_PASSING_FILES):
                # A campaign may be deleted, with its pictures, while the backup runs.
                with suppress(FileNotFoundError):
                    add(name, [storage.read(upload)])
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations, "sha256": hashes}, indent=1))


def _remove_abandoned_drafts(path: Path) -> None:
    """Removes what a killed backup left beside its file. The sweep does not know where backups are kept."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[a-z0-9_]' * 8}"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()


@contextmanager
def checked(path: Path) -> Iterator[tuple[ZipFile, tables.Migrations]]:
    """An open backup and its migrations. Every byte is checked first, before anything is restored."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            migrations = _check(archive)
        except CommandError:
            raise
        except Exception as error:  # Each decompressor has errors of its own.
            raise CommandError(f"{path} is damaged, or is not a backup ({error}). Nothing was restored.") from error
        yield archive, migrations


def _check(archive: ZipFile) -> tables.Migrations:
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError(f"its format is not {FORMAT}")
    hashes, migrations = manifest["sha256"], [(app, name) for app, name in manifest["migrations"]]
    needed = {CURRENT, SECRET, *(f"tables/{table}.jsonl" for table in tables.models_at(migrations))}
    if not migrations or needed - set(hashes) or sorted(archive.namelist()) != sorted([MANIFEST, *hashes]):
        raise ValueError("its contents are not those listed")
    for name, expected in hashes.items():
        with archive.open(name) as member:
            if not _NAME.fullmatch(name) or hashlib.file_digest(member, "sha256").hexdigest() != expected:  # type: ignore[call-overload]
                raise ValueError(f"{name} is wrong")
    return migrations
