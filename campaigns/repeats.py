"""The results of accepted requests, kept so that one that is sent again does nothing twice."""

import hashlib
import json

from campaigns.models import Submission


def key_of(*parts: object) -> str:
    """The name of a request, from everything that tells it apart."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def first_result(key: str) -> str | None:
    """What `remember` was told of that request, or None if it is new."""
    # In SQL for the same reason as `timeline.last_entry`.
    found = Submission.objects.raw('SELECT id, location FROM campaigns_submission WHERE "key" = %s', [key])
    return found[0].location if found else None


def remember(key: str, result: str) -> None:
    """Stores a request's result. Call it under the same lock as `first_result`, or two copies could both be new."""
    Submission.objects.create(key=key, location=result)
