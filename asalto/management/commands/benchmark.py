import json
from importlib.util import find_spec
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from asalto import environment


class Command(BaseCommand):
    help = "Takes the measurements in docs/benchmarks.md, on temporary data."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME", help="the benchmarks to run; by default, all")
        parser.add_argument("--json", action="store_true", help="print one flat object of named numbers")
        parser.add_argument("--quick", action="store_true", help="a trial run, too short for its figures to count")

    def handle(self, *args: Any, **options: Any) -> None:
        if not environment.IN_CLONE:
            raise CommandError("The benchmarks are not part of an installed Asalto. Run them in a clone.")
        if not find_spec("time_machine"):
            raise CommandError("The test tools are missing. Run: pip install -c constraints.txt -e '.[test]'")
        from benchmarks import BENCHMARKS, Figures, isolation

        names = dict.fromkeys(options["names"] or BENCHMARKS)
        if unknown := [name for name in names if name not in BENCHMARKS]:
            raise CommandError(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
        figures: Figures = {}
        for name in names:
            self.stderr.write(f"Measuring {name}", style_func=str)
            try:
                figures |= isolation.run(name, options["quick"])
            except isolation.Failed as error:
                raise CommandError(error) from None
        lines = (f"{key:<35} {value}" for key, value in figures.items())
        self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(lines))
