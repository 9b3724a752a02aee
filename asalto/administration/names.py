"""The admin's names for apps, models and columns, in the reader's language.

They are kept here, since no other page shows them, and on a model every rewording would need a migration.
"""

from typing import Any

from django.apps import apps
from django.db.models import Model
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign
from combat.models import LogEntry
from dice.models import Record
from notifications.models import Mail

_APPS = {
    "account": pgettext_lazy("admin", "Addresses"),
    "accounts": pgettext_lazy("admin", "Accounts"),
    "campaigns": pgettext_lazy("admin", "Campaigns"),
    "combat": pgettext_lazy("admin", "Fights"),
    "dice": pgettext_lazy("admin", "Dice"),
    "notifications": pgettext_lazy("admin", "Mail"),
}
_MODELS: dict[type[Model], tuple[Any, Any]] = {
    Campaign: (pgettext_lazy("admin", "campaign"), pgettext_lazy("admin", "campaigns")),
    LogEntry: (pgettext_lazy("admin", "fight event"), pgettext_lazy("admin", "fight events")),
    Mail: (pgettext_lazy("admin", "mail"), pgettext_lazy("admin", "outgoing mails")),
    Record: (pgettext_lazy("admin", "ledger record"), pgettext_lazy("admin", "ledger records")),
}
_COLUMNS = {
    "attempts": pgettext_lazy("admin", "attempts"),
    "body": pgettext_lazy("admin", "content"),
    "channel": pgettext_lazy("admin", "channel"),
    "created_at": pgettext_lazy("admin", "created"),
    "done_at": pgettext_lazy("admin", "finished"),
    "due_at": pgettext_lazy("admin", "next attempt"),
    "event": pgettext_lazy("admin", "event"),
    "key": pgettext_lazy("admin", "key"),
    "kind": pgettext_lazy("admin", "kind"),
    "ledger": pgettext_lazy("admin", "ledger"),
    "number": pgettext_lazy("admin", "number"),
    "ref": pgettext_lazy("admin", "hash"),
    "round": pgettext_lazy("admin", "round"),
    "seq": pgettext_lazy("admin", "number"),
    "sig": pgettext_lazy("admin", "signature"),
    "slug": pgettext_lazy("admin", "address"),
    "system_key": pgettext_lazy("admin", "game system"),
    "title": pgettext_lazy("admin", "title"),
    "type": pgettext_lazy("admin", "kind"),
    "user": pgettext_lazy("admin", "user"),
}
_MAIL_KINDS: dict[str, Any] = {
    Mail.Kind.ACCOUNT: pgettext_lazy("kind of mail", "Account"),
    Mail.Kind.TURN: pgettext_lazy("kind of mail", "Turn"),
    Mail.Kind.REMINDER: pgettext_lazy("kind of mail", "Reminder"),
    Mail.Kind.NUDGE: pgettext_lazy("kind of mail", "Nudge"),
    Mail.Kind.OVERDUE: pgettext_lazy("kind of mail", "Overdue"),
    Mail.Kind.NOTICE: pgettext_lazy("kind of mail", "Notice"),
    Mail.Kind.DIGEST: pgettext_lazy("kind of mail", "Digest"),
    Mail.Kind.WHISPER: pgettext_lazy("kind of mail", "Whisper"),
    Mail.Kind.MENTION: pgettext_lazy("kind of mail", "Mention"),
    Mail.Kind.POST: pgettext_lazy("kind of mail", "Post"),
    Mail.Kind.UNPOSTED: pgettext_lazy("kind of mail", "About a reply"),
    Mail.Kind.ROUND: pgettext_lazy("kind of mail", "Round"),
    Mail.Kind.TEST: pgettext_lazy("kind of mail", "Test"),
    Mail.Kind.POLL: pgettext_lazy("kind of mail", "Vote"),
    Mail.Kind.RESULT: pgettext_lazy("kind of mail", "Result of a vote"),
    Mail.Kind.REVEAL: pgettext_lazy("kind of mail", "Revealed page"),
    Mail.Kind.OPENING: pgettext_lazy("kind of mail", "Listed or opened"),
    Mail.Kind.APPLYING: pgettext_lazy("kind of mail", "Application"),
}
_CHANNELS: dict[str, Any] = {
    Mail.Channel.MAIL: pgettext_lazy("channel", "Mail"),
    Mail.Channel.PUSH: pgettext_lazy("channel", "Alert"),
}
_OUTCOMES = {
    "sending": pgettext_lazy("outcome of a mail", "sending"),
    "sent": pgettext_lazy("outcome of a mail", "sent"),
    "nothing to send": pgettext_lazy("outcome of a mail", "nothing to send"),
    "refused": pgettext_lazy("outcome of a mail", "refused"),
    "given up": pgettext_lazy("outcome of a mail", "given up"),
    "writing": pgettext_lazy("outcome of a mail", "writing"),
    "connect": pgettext_lazy("outcome of a mail", "connect"),
    "greeting": pgettext_lazy("outcome of a mail", "greeting"),
    "not tried": pgettext_lazy("outcome of a mail", "not tried"),
}


def outcome_of(mail: Mail) -> str:
    """A mail's stored outcome. What follows its colon is the mail server's own, and stays as it is."""
    word, colon, detail = mail.outcome.partition(":")
    return f"{_OUTCOMES.get(word, word)}{colon}{detail}"


def install() -> None:
    for label, name in _APPS.items():
        apps.get_app_config(label).verbose_name = name
    for model, (one, many) in _MODELS.items():
        model._meta.verbose_name, model._meta.verbose_name_plural = one, many
        for field in model._meta.fields:
            field.verbose_name = _COLUMNS.get(field.name, field.verbose_name)
    kind = Mail._meta.get_field("kind")
    kind.choices = [(value, _MAIL_KINDS.get(value, label)) for value, label in Mail.Kind.choices]
    channel = Mail._meta.get_field("channel")
    channel.choices = [(value, _CHANNELS.get(value, label)) for value, label in Mail.Channel.choices]
