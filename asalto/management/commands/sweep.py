from typing import Any

from django.core.management import BaseCommand

from asalto import embedded
from asalto.sweep import sweep


class Command(BaseCommand):
    help = "Does once all that is due."

    def handle(self, *args: Any, **options: Any) -> None:
        embedded.require_site()
        sweep()
