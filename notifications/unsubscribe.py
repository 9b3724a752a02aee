"""Links that stop one kind of mail without logging in."""

from django.core import signing
from django.urls import reverse

from accounts.models import User

DIGEST, TURNS, WHISPERS = "digest", "turns", "whispers"
_SALT = "unsubscribe"
_CHANGES: dict[str, dict[str, object]] = {
    DIGEST: {"digest": User.Digest.OFF},
    TURNS: {"wants_turn_mail": False},
    WHISPERS: {"wants_whisper_mail": False},
}


def path(user: User, topic: str) -> str:
    return reverse("unsubscribe", args=[signing.Signer(salt=_SALT).sign(f"{topic}.{user.pk}")])


def read(token: str) -> tuple[str, User] | None:
    try:
        topic, pk = signing.Signer(salt=_SALT).unsign(token).split(".")
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=pk).first()
    return (topic, user) if user else None


def stop(user: User, topic: str) -> None:
    User.objects.filter(pk=user.pk).update(**_CHANGES[topic])
