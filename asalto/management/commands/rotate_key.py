from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from asalto import embedded
from campaigns.locking import locked
from campaigns.models import Campaign
from dice import keys
from dice.rotate import rotate


class Command(BaseCommand):
    help = "Makes a new dice key and hands every ledger on to it. Old keys are kept. Safe to interrupt and repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        embedded.require_site()
        key = keys.generate()
        # Asked anew each time, to catch campaigns that were being created meanwhile.
        while behind := Campaign.objects.exclude(ledger__key=keys.current()).first():
            with suppress(Campaign.DoesNotExist), locked(behind.pk) as campaign:
                rotate(campaign.ledger)
        self.stdout.write(f"Every ledger now signs with {key}. Take a new backup: earlier ones lack this key.")
