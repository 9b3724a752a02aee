from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import first_account
from accounts.models import User
from asalto import embedded, environment, reloading


class Command(BaseCommand):
    help = "Sets up a real site, with no sample data, and serves it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, metavar="N", help="answer with N processes (default: only this one)")
        reloading.add_flag(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        workers = options.get("workers")
        if workers is None:
            workers = environment.whole_number("ASALTO_WORKERS", 0)
        elif workers < 1:
            raise CommandError("--workers must be at least 1.")
        if options.get("reload"):
            reloading.restart_on_change()
        embedded.prepare()
        url = environment.site_url()
        exposed = any(name not in environment.LOOPBACK for name in (host, url.hostname if url else host))
        if User.objects.filter(is_sample=True).exists():
            advice = f"{settings.DATA_DIR} holds the demo accounts. For a real site, set ASALTO_DATA to a new folder."
            if exposed:
                raise CommandError(f"Refusing to serve beyond this machine: {advice}")
            self.stderr.write(advice)
        embedded.serve(host, port, self.announce, workers)

    def announce(self, address: str) -> None:
        self.stdout.write(f"\nAsalto: {address}/")
        if first_account.is_pending():
            self.stdout.write(f"Create the operator's account here: {address}{first_account.path()}")
        if not settings.SENDS_MAIL:
            self.stdout.write(f"EMAIL_URL is not set, so mail is saved in {settings.DATA_DIR / 'mail'}.")
        self.stdout.write("Ctrl-C stops the site.")
        self.stdout.flush()
