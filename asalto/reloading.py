"""The `--reload` flag of `demo` and `serve`, for working on Asalto itself."""

import hupper
from django.conf import settings
from django.core.management import CommandParser

from asalto import environment


def add_flag(parser: CommandParser) -> None:
    parser.add_argument("--reload", action="store_true", help="start again when code, a template or a message changes")


def restart_on_change() -> None:
    """Runs the same command again in a watched process. Only in that process does this return."""
    reloader = hupper.start_reloader("asalto.cli.main")
    # Imported modules are watched already.
    reloader.watch_files([str(environment.FILES / pattern) for pattern in ("templates/**/*.*", "locale/**/*.po")])
    # Static files need no restart, if they are looked for on every request and no browser keeps them.
    settings.WHITENOISE_AUTOREFRESH = True
    settings.WHITENOISE_MAX_AGE = 0
