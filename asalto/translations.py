"""Compiles the message catalogues, so that nobody needs gettext to run the site."""

import os
from pathlib import Path


def compile_stale(locale: Path) -> None:
    for source in locale.rglob("*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            _compile(source, compiled)


def _compile(source: Path, compiled: Path) -> None:
    # Imported late: Babel is slow to load, and most starts have nothing to compile.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    partial = compiled.with_suffix(f".{os.getpid()}.mo")
    with source.open("rb") as text, partial.open("wb") as binary:
        write_mo(binary, read_po(text))
    partial.replace(compiled)
