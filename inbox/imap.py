"""Fetching replies from the mailbox that `ASALTO_INBOX_URL` names. A message is marked only once it is dealt with."""

import logging
import ssl

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError
from imapclient import FLAGGED, SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from inbox import body
from inbox.receiving import receive

SECONDS_BETWEEN_FETCHES = 30
"""Providers limit how often one may log in."""
_TIMEOUT_SECONDS = 10
_MOST_AT_ONCE = 200
_FETCHED_LATELY, _FAILURE = "inbox-fetched-lately", "inbox-failure"
_log = logging.getLogger(__name__)


def take_turn() -> bool:
    """Whether it is time to fetch. It is true for one process only."""
    return bool(settings.INBOX) and cache.add(_FETCHED_LATELY, True, SECONDS_BETWEEN_FETCHES)


def last_failure() -> str:
    """The kind of error that the last fetch ended in, if any."""
    return str(cache.get(_FAILURE, "")) if settings.INBOX else ""


def fetch() -> None:
    """Receives the unread messages. Only `sweep` and the couriers may wait for this."""
    if not (inbox := settings.INBOX):
        return
    try:
        tls = ssl.create_default_context()
        with IMAPClient(inbox["host"], inbox["port"], ssl_context=tls, timeout=_TIMEOUT_SECONDS) as client:
            client.login(inbox["user"], inbox["password"])
            client.select_folder(inbox["folder"])
            for uid in sorted(client.search("UNSEEN"))[:_MOST_AT_ONCE]:
                _receive(client, uid)
    except (OSError, UnicodeError, IMAPClientError) as error:
        # The error of a login may quote the password.
        words = "Check its user and password." if isinstance(error, LoginError | UnicodeError) else str(error)
        _log.warning("ASALTO_INBOX_URL could not be read, and will be tried again. %s: %s", type(error).__name__, words)
        cache.set(_FAILURE, type(error).__name__, None)
    else:
        cache.delete(_FAILURE)


def _receive(client: IMAPClient, uid: int) -> None:
    # One byte over the limit is enough to refuse it.
    fetched = client.fetch([uid], [f"BODY.PEEK[]<0.{body.MAX_BYTES + 1}>"]).get(uid, {})
    if (raw := fetched.get(b"BODY[]<0>")) is None:
        return  # It was deleted since the search.
    try:
        receive(raw)
    except DatabaseError:
        raise
    except Exception:
        _log.exception("Message %d of the inbox could not be dealt with. It is flagged; mark it unread to retry", uid)
        client.add_flags([uid], [FLAGGED])
    client.add_flags([uid], [SEEN])
