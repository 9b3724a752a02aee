from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's command with this project's options, so that the catalogue changes only when a message does."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        ignored = ["tests", "data", "dist", "docs", "benchmarks"]
        fixed = {
            "locale": ["es"],
            "no_location": True,
            "no_obsolete": True,
            "no_wrap": True,
            "ignore_patterns": ignored,
        }
        super().handle(*args, **options | fixed)
