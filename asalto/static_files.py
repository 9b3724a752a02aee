"""Styles and scripts: compressed once, at addresses that browsers may keep for ever.

An address holds one hash of all the files, as in /static/0a1b2c3d/js/draft.js. Scripts import each other by relative
paths, so they stay within one version with no rewriting.
"""

import hashlib
import logging
import re
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

_VERSION = re.compile(r"(?<=^/static/)[0-9a-f]{8}/")
_log = logging.getLogger(__name__)


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        is_being_edited = getattr(settings, "WHITENOISE_AUTOREFRESH", settings.DEBUG)
        return super().url(name if is_being_edited else f"{_version()}/{name}")


class Middleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def add_files_from_finders(self) -> None:
        try:
            folder = _compressed_copy()
            files = {name: folder / name for name in _sources()}
        except OSError as error:
            _log.warning("Styles and scripts will be sent uncompressed: %s", error)
            files = _sources()
        for name, path in files.items():
            self.add_file_to_dictionary(f"{self.static_prefix}{name}", str(path))
            self.add_file_to_dictionary(f"{self.static_prefix}{_version()}/{name}", str(path))

    def immutable_file_test(self, path: str, url: str) -> bool:
        return url.startswith(f"{self.static_prefix}{_version()}/")

    def __call__(self, request: HttpRequest) -> Any:
        # A page that stayed open through an upgrade asks for the earlier version. It gets today's, not to be kept.
        if request.path_info not in self.files:
            request.path_info = _VERSION.sub("", request.path_info)
        return super().__call__(request)


@cache
def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return dict(sorted(found.items()))


@cache
def _version() -> str:
    digest = hashlib.sha256()
    for name, path in _sources().items():
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:8]


def _compressed_copy() -> Path:
    """A folder with each file and its gzipped twin. It is made once for each version."""
    folder = Path(settings.DATA_DIR, "static", _version())
    if folder.exists():
        return folder
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.parent.mkdir(exist_ok=True)
    for earlier in folder.parent.glob(8 * "[0-9a-f]"):
        if earlier != folder:
            shutil.rmtree(earlier, ignore_errors=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        _copy_and_compress(draft)
        try:
            draft.rename(folder)
        except OSError:
            # Another process may have finished first.
            if not folder.exists():
                raise
    return folder


def _copy_and_compress(folder: Path) -> None:
    compressor = Compressor(use_brotli=False, quiet=True)
    for name, source in _sources().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, folder / name)
        if compressor.should_compress(name):
            compressor.compress(str(folder / name))
