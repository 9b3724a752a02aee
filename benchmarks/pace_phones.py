"""The players' phones in `benchmark pace`. The site's own outbox decides which alerts they get."""

import random
from datetime import datetime, timedelta
from http import HTTPStatus
from unittest.mock import patch

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db.models import Min
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from benchmarks.pace_visits import SEED, Visits
from campaigns.models import Member
from combat.models import OpenQuestion
from notifications import nudges
from notifications.calls import hosts, sending
from notifications.push import devices

# An assumption, not a measurement.
SHARE_FOLLOWED = 1 / 2
MEAN_WAIT_HOURS = 4


class Phones:
    def __init__(self, members: list[Member], visits: Visits) -> None:
        self._visits, self._rng = visits, random.Random(f"{SEED} alerts")
        self._seats = {f"https://push.invalid/{seat}": seat for seat in range(len(members))}
        point = ec.generate_private_key(ec.SECP256R1()).public_key()
        key = urlsafe_base64_encode(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
        for member, url in zip(members, self._seats, strict=True):
            assert member.user
            devices.add(member.user, url, key, urlsafe_base64_encode(bytes(16)), "")

    def ring(self) -> datetime | None:
        """Sends the alerts that are due, and gives the time at which the next may be."""
        nudges.queue_due()
        with patch.object(hosts, "post", self._receive):
            sending.send_due()
        soonest: datetime | None = OpenQuestion.objects.aggregate(at=Min("mail_at"))["at"]
        return soonest

    def _receive(self, session: requests.Session, url: str, call: hosts.Call) -> requests.Response:
        if self._rng.random() < SHARE_FOLLOWED:
            wait = timedelta(minutes=round(self._rng.expovariate(1 / MEAN_WAIT_HOURS) * 60))
            self._visits.add(self._seats[url], timezone.now() + wait)
        response = requests.Response()
        response.status_code = HTTPStatus.CREATED
        return response
