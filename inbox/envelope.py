"""What a message's headers say: who sent it, to which reply address, and whether a person did."""

import re
from email.header import Header
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import default
from email.utils import getaddresses

from django.conf import settings

_RECIPIENTS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
_MAX_HEADER_BYTES = 200_000
_ONLY_FROM_PROGRAMS = ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients", "List-Id")
_BULK = ("bulk", "junk", "list", "auto_reply")
_DAEMONS = ("mailer-daemon@", "postmaster@")
_AUTOMATIC_SUBJECT = re.compile(
    r"(automatic reply|auto(matic)?[ -]?(reply|response)|out of (the )?office|undeliver\w+|delivery status"
    r"|respuesta automática|fuera de la oficina|no se puede entregar)",
    re.IGNORECASE,
)


class Envelope:
    """Anyone can write to the mailbox, so nothing but the headers is read until they fit."""

    def __init__(self, raw: bytes) -> None:
        # The lenient parser, since the strict one raises on some damaged addresses.
        self._headers: Message = BytesHeaderParser().parsebytes(raw[:_MAX_HEADER_BYTES])

    def _all(self, name: str) -> list[str]:
        values: list[str | Header] = list(self._headers.get_all(name, []))
        return [" ".join(str(value).replace("\0", "").split()) for value in values]

    def _one(self, name: str) -> str:
        return next(iter(self._all(name)), "")

    @property
    def sender(self) -> str:
        """The address that it is from, in lower case. Empty unless there is exactly one."""
        addresses = [address for _name, address in getaddresses(self._all("From")) if "@" in address]
        return addresses[0].lower() if len(addresses) == 1 else ""

    @property
    def tokens(self) -> list[str]:
        name, host = map(re.escape, settings.REPLY_ADDRESS.lower().split("@"))
        recipients = " ".join(value for header in _RECIPIENTS for value in self._all(header)).lower()
        return re.findall(rf"(?<![\w.+-]){name}\+([a-z0-9]{{1,64}})@{host}(?![\w.-])", recipients)

    @property
    def identity(self) -> str:
        """What is the same each time that one message is delivered. Empty if it has no id."""
        return self._one("Message-ID")

    @property
    def date(self) -> str:
        return self._one("Date")

    @property
    def is_automatic(self) -> bool:
        """Whether it is a bounce, a receipt or an out-of-office notice (RFC 3834, and what came before it)."""
        subject = str(default.header_factory("Subject", self._one("Subject")[:500]))
        return (
            self._one("Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
            or self._one("Precedence").lower() in _BULK
            or self._one("Return-Path") == "<>"
            or any(name in self._headers for name in _ONLY_FROM_PROGRAMS)
            or self._headers.get_content_type() == "multipart/report"
            or self._one("From").lower() == "mailer-daemon"
            or self.sender.startswith(_DAEMONS)
            or _AUTOMATIC_SUBJECT.match(subject) is not None
        )
