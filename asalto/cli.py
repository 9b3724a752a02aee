"""The `asalto` command."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "asalto.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show an accent should not stop a command.
        sys.stdout.reconfigure(errors="replace")
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
