import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from rules_core import registry
from rules_core.forms import Refusal
from web.translating import in_language


class Command(BaseCommand):
    help = "Prints the exact odds of a roll, as the site's forms show them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("system", choices=registry.systems())
        parser.add_argument("roll", help="such as 6k3, 6g3+2 or d20")
        parser.add_argument("--tn", type=int, help="the target number")
        parser.add_argument("--json", action="store_true")

    @in_language("en")
    def handle(self, *args: Any, system: str, roll: str, tn: int | None, **options: Any) -> None:
        odds = registry.get(system).odds.of_roll(roll, tn)
        if isinstance(odds, Refusal):
            raise CommandError(odds.message)
        if options["json"]:
            self.stdout.write(json.dumps({name: value for name, value in vars(odds).items() if value is not None}))
        else:
            self.stdout.write(f"Mean {odds.mean:.2f}" + ("" if odds.chance is None else f", chance {odds.chance:.1%}"))
