from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from asalto import embedded, reloading, samples


class Command(BaseCommand):
    help = "Sets everything up, loads the sample campaigns once, and serves them on this machine."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--password", help="for the sample accounts (default: made up once, and kept)")
        parser.add_argument("--no-serve", action="store_true", help="set up and exit")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="es", help="of the stories")
        reloading.add_flag(parser)

    def handle(self, *args: Any, port: int, password: str | None, no_serve: bool, **options: Any) -> None:
        if options.get("reload") and not no_serve:
            reloading.restart_on_change()
        embedded.prepare()
        try:
            password = samples.load(password, options["language"])
        except samples.RealSite as error:
            raise CommandError(error) from error

        def announce(address: str) -> None:
            self.stdout.write(
                f"\nAsalto demo: {address}/accounts/login/\n\n"
                "  ana       a player; the fights are waiting for her\n"
                "  bea       another player\n"
                "  gm        runs the campaigns\n"
                "  visitor   belongs to none\n"
                "  operator  runs the site; a report is waiting\n\n"
                f"Password for all five: {password}\n" + ("" if no_serve else "Ctrl-C stops the site.")
            )
            self.stdout.flush()

        if no_serve:
            announce(embedded.address("127.0.0.1", port))
        else:
            embedded.serve("127.0.0.1", port, announce)
