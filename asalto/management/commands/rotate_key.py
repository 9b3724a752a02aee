from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError

from asalto import embedded
from campaigns.locking import locked
from campaigns.models import Campaign
from dice import keys
from dice.rotate import rotate


class Command(BaseCommand):
    help = "Makes a new dice key and hands every ledger on to it. Old keys are kept. Safe to interrupt and repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        embedded.require_site()
        # With ASALTO_KEYS, the operator has made the new key, with `write_secrets`.
        key = keys.current() if keys.mounted() else keys.generate()
        if keys.mounted() and not Campaign.objects.exclude(ledger__key=key).exists():
            raise CommandError(
                f"Every ledger already signs with the current key of {keys.folder()}. "
                "Add a key with `write_secrets FOLDER --new-dice-key`, give it to every machine, and run this again."
            )
        # Asked anew each time, to catch campaigns that were being created meanwhile.
        while behind := Campaign.objects.exclude(ledger__key=keys.current()).first():
            with suppress(Campaign.DoesNotExist), locked(behind.pk) as campaign:
                rotate(campaign.ledger)
        self.stdout.write(f"Every ledger now signs with {key}. Take a new backup: earlier ones lack this key.")
