"""Sending the outbox's alerts and announcements. As with mail, a crash can repeat one but never lose it."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

import requests
from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from notifications.calls import hosts
from notifications.discord import announcements
from notifications.models import Device, Mail, OutboxRows, Webhook
from notifications.outbox import LEASE
from notifications.push import encrypting
from notifications.queue import when_awake

GIVE_UP_AFTER = timedelta(days=2)
"""By then an alert is no news, and mail has told the same."""
_USUAL_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(days=1)
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_log = logging.getLogger(__name__)


def _calls() -> OutboxRows:
    return Mail.objects.exclude(channel=Mail.Channel.MAIL)


def is_any_due() -> bool:
    return _calls().due().exists()


def failing() -> dict[str, int]:
    """How many calls wait for another try, by their last failure."""
    return _calls().waiting().count_failures()


def send_due() -> None:
    """Tries every call that is due. Only `sweep` and the couriers may wait for this."""
    with requests.Session() as session:
        sender = _Sender(session)
        for pk in list(_calls().due().order_by("pk").values_list("pk", flat=True)):
            # Of several workers, only one can move the due time.
            if _calls().due().filter(pk=pk).update(due_at=timezone.now() + LEASE, outcome="sending"):
                # Its device or its campaign may be deleted at any moment, and the row goes with them.
                with suppress(ObjectDoesNotExist):
                    sender.attempt(Mail.objects.select_related("device__user", "webhook__campaign").get(pk=pk))


class _Sender:
    def __init__(self, session: requests.Session) -> None:
        self._session = session
        self._silent_hosts: dict[str, str] = {}
        """The failure of each host that has not answered, so that no other call waits for the same timeout."""

    def attempt(self, row: Mail) -> None:
        endpoint = row.device or row.webhook
        assert endpoint
        if (start := _earliest(row, endpoint)) > timezone.now():
            _just(row).update(due_at=start, outcome="")
            return
        host = hosts.host_of(endpoint.url)
        if host in self._silent_hosts:
            _keep(row, endpoint, self._silent_hosts[host])
            return
        try:
            self._call(row, endpoint)
        except hosts.NotAllowed:
            _give_up(row, endpoint, "host not allowed")
        except OSError as error:
            # Only its kind, since its words quote the address.
            self._silent_hosts[host] = type(error).__name__
            _keep(row, endpoint, self._silent_hosts[host])
        except ObjectDoesNotExist:
            raise
        except Exception:
            _log.exception("Could not write %s", row.key)
            _keep(row, endpoint, "writing")

    def _call(self, row: Mail, endpoint: Device | Webhook) -> None:
        is_alert = isinstance(endpoint, Device)
        call = encrypting.call_for(row) if is_alert else announcements.call_for(row)
        if call is None:
            _just(row).finish(Mail.NOTHING_TO_SEND)
            return
        response = hosts.post(self._session, endpoint.url, call)
        status = response.status_code
        if 200 <= status < 300:
            _just(row).finish("sent")
            _change(endpoint, failure="")
        elif status == HTTPStatus.TOO_MANY_REQUESTS:
            until = timezone.now() + _wait_asked(response.headers.get("Retry-After", ""))
            _change(endpoint, busy_until=until)
            _just(row).update(due_at=until, outcome=f"not tried: {status}", failure=f"{row.channel} {status}")
        elif is_alert and status in _GONE:
            endpoint.delete()
        elif not is_alert and status in (*_GONE, HTTPStatus.UNAUTHORIZED):
            _change(endpoint, is_gone=True)
            _give_up(row, endpoint, str(status))
        elif status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT:
            _keep(row, endpoint, str(status))
        else:
            _give_up(row, endpoint, str(status))


def _earliest(row: Mail, endpoint: Device | Webhook) -> datetime:
    """A retry may fall in quiet hours, or in a wait that the service has asked for."""
    awake = when_awake(row.device.user) if row.device and row.kind != Mail.Kind.TEST else timezone.now()
    return max(awake, endpoint.busy_until or awake)


def _wait_asked(retry_after: str) -> timedelta:
    """A `Retry-After` header, which holds seconds or a date."""
    wait = _USUAL_WAIT
    if moment := parse_http_date_safe(retry_after):
        wait = datetime.fromtimestamp(moment, UTC) - timezone.now()
    with suppress(ValueError, OverflowError):
        wait = timedelta(seconds=float(retry_after))
    return min(max(wait, timedelta(seconds=1)), _LONGEST_WAIT)


def _just(row: Mail) -> OutboxRows:
    return Mail.objects.filter(pk=row.pk)


def _change(endpoint: Device | Webhook, **changes: object) -> None:
    type(endpoint).objects.filter(pk=endpoint.pk).update(**changes)


def _keep(row: Mail, endpoint: Device | Webhook, failure: str) -> None:
    if row.created_at < timezone.now() - GIVE_UP_AFTER:
        _give_up(row, endpoint, failure)
        return
    _log.warning("%s did not reach %s, and will be tried again: %s", row.key, hosts.host_of(endpoint.url), failure)
    _change(endpoint, failure=failure[:40])
    _just(row).retry_later(row.attempts, failure, f"{row.channel} {failure}"[:40])


def _give_up(row: Mail, endpoint: Device | Webhook, failure: str) -> None:
    _log.warning("%s did not reach %s, and is given up: %s", row.key, hosts.host_of(endpoint.url), failure)
    _change(endpoint, failure=failure[:40])
    _just(row).finish(f"given up: {failure}")
