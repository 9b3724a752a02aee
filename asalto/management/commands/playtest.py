from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from rules_core import registry
from rules_core.playtest.run import Report, run_playtest
from rules_core.playtest.transcript import transcript
from web.translating import in_language


class Command(BaseCommand):
    help = "Plays fights from TOML files with scripted dice, and checks how they end."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en", help="of the narration")

    def handle(self, *args: Any, files: list[Path], language: str, **options: Any) -> None:
        with in_language(language):
            failed = [path for path in files if not self.passes(path)]
        if failed:
            raise CommandError(f"{len(failed)} of {len(files)} failed: {', '.join(map(str, failed))}")

    def passes(self, path: Path) -> bool:
        try:
            report = run_playtest(path.read_bytes(), registry.systems())
        except OSError as error:
            report = Report(failures=[f"Cannot read it: {error.strerror}"])
        self.stdout.write(f"== {report.title or path.name}")
        for line in transcript(report.system, report.events) if report.system else ():
            self.stdout.write(line)
        if report.refusal:
            self.stdout.write(f"Refused, as expected. {report.refusal}")
        for failure in report.failures:
            self.stderr.write(f"{path}: {failure}")
        self.stdout.write(f"{'FAILED' if report.failures else 'PASSED'} {path}\n\n")
        return not report.failures
