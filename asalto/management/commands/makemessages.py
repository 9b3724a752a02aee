from pathlib import Path
from typing import Any

import jinja2
from django.core.management.commands import makemessages
from jinja2.ext import extract_from_ast

from web.jinja import EXTENSION


class _BuildFile(makemessages.BuildFile):
    """A file to search. xgettext cannot read Jinja, so it is given the calls that Jinja's own parser finds."""

    def preprocess(self) -> None:
        if not self.path.endswith(EXTENSION):
            super().preprocess()
            return
        tree = jinja2.Environment().parse(Path(self.path).read_text("utf-8"))
        calls = (f"{function}{messages!r}\n" for _line, function, messages in extract_from_ast(tree, babel_style=False))
        Path(self.work_path).write_text("".join(calls), "utf-8")


class Command(makemessages.Command):
    """Django's command with this project's options, so that the catalogue changes only when a message does."""

    build_file_class = _BuildFile
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        ignored = ["tests", "data", "dist", "docs", "benchmarks"]
        fixed = {
            "locale": ["es"],
            "extensions": ["html", "txt", "py", EXTENSION],
            "no_location": True,
            "no_obsolete": True,
            "no_wrap": True,
            "ignore_patterns": ignored,
        }
        super().handle(*args, **options | fixed)
