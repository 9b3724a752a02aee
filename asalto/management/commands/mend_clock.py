from typing import Any

from django.core.management import BaseCommand

from asalto import embedded
from asalto.clock import watch


class Command(BaseCommand):
    help = "Moves back the deadlines and dates that a clock set ahead wrote. Run it only once the clock is right."

    def handle(self, *args: Any, **options: Any) -> None:
        embedded.require_site()
        if shift := watch.trust_clock():
            hours = shift.seconds // 3600
            self.stdout.write(f"All that was ahead of the clock was moved back by {shift.days} d {hours} h.")
        else:
            self.stdout.write("Nothing is ahead of the clock.")
