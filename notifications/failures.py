"""The one judgement of why a mail did not go, from the SMTP stage and the status codes (RFC 5321 and RFC 3463)."""

import re
import smtplib
from dataclasses import dataclass
from enum import Enum, StrEnum

from django.conf import settings


class Stage(StrEnum):
    WRITING = "writing"
    CONNECT = "connect"
    GREETING = "greeting"
    STARTTLS = "STARTTLS"
    AUTH = "AUTH"
    MAIL = "MAIL"
    RCPT = "RCPT"
    DATA = "DATA"


class Blame(Enum):
    MAILBOX = "mailbox"
    """The address does not exist. Only this is final."""
    MESSAGE = "message"
    """This mail is kept, and others may still go."""
    SERVER = "server"
    """No mail can go for the moment."""


_CLOSING, _TOO_LARGE = 421, 552
_MAILBOX_CODES = (550, 551, 553)
# Unknown mailbox, unknown domain, bad syntax, moved, a domain that takes no mail, disabled.
_MAILBOX_STATUSES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
_FULL_STATUSES = ("4.2.2", "5.2.2")
_VAGUE_STATUSES = ("", "5.0.0", "5.1.0")
# Servers also give a mailbox's codes for faults of the sender's, and then only their words tell the two apart.
_ABOUT_THE_SENDER = re.compile(r"\b(sender|rate|limit|quota|too many|spam)", re.IGNORECASE)
_ABOUT_POLICY = re.compile(
    r"\b(relay|rcpthosts|auth|log ?in|tls|denied|polic|block|banned|blacklist|listed|reputation|spf|dkim|dmarc"
    r"|helo|ehlo|reverse|unverified|not verified|full|later|tempor|prohibit|gateway|outgoing|from address"
    r"|your (account|address|domain|mailbox))",
    re.IGNORECASE,
)
_ABOUT_THE_MAILBOX = re.compile(
    r"\b((no such|unknown|invalid|not a valid) (local )?(user|mailbox|recipient|address)"
    r"|(user|mailbox|recipient|address)\b.{0,20}\b(unknown|not found)"
    r"|mailbox (is )?(unavailable|not available|disabled)|no mailbox|does(n't| not) exist|unroute?able)",
    re.IGNORECASE,
)
_STATUS = re.compile(r"\s*#?([245]\.\d{1,3}\.\d{1,3})\b")
_ADDRESS = re.compile(r"[^\s<>@]+@[^\s<>@]+")
_STAGES_OF_ERRORS = {
    smtplib.SMTPSenderRefused: Stage.MAIL,
    smtplib.SMTPRecipientsRefused: Stage.RCPT,
    smtplib.SMTPDataError: Stage.DATA,
}


@dataclass(frozen=True)
class Failure:
    stage: Stage
    code: int | None
    """The server's basic status code. None if it gave no reply."""
    words: str
    """The reply or the error, with no address or password in it."""
    timed_out: bool = False

    def __str__(self) -> str:
        return " ".join(str(part) for part in (f"{self.stage}:", self.code, self.words, self._advice) if part)

    @property
    def status(self) -> str:
        """The enhanced status code, such as 5.1.1, if the reply starts with one."""
        found = _STATUS.match(self.words) if self.code else None
        return found[1] if found else ""

    @property
    def label(self) -> str:
        """The stage and the codes alone, which anyone may be shown."""
        parts = (self.stage, self.code, self.status, self.timed_out and "timeout")
        return " ".join(str(part) for part in parts if part)

    @property
    def blame(self) -> Blame:
        if self.timed_out or self.code == _CLOSING:
            return Blame.SERVER
        if self._refuses_the_mailbox:
            return Blame.MAILBOX
        if self.stage in (Stage.WRITING, Stage.RCPT, Stage.DATA):
            return Blame.MESSAGE
        # MAIL announces the size, so a server may refuse one large mail as early as that.
        is_too_large = self.stage == Stage.MAIL and (self.code == _TOO_LARGE or self.status == "5.3.4")
        return Blame.MESSAGE if is_too_large else Blame.SERVER

    @property
    def is_mailbox_full(self) -> bool:
        return self.stage in (Stage.RCPT, Stage.DATA) and self.status in _FULL_STATUSES

    @property
    def _refuses_the_mailbox(self) -> bool:
        if self.stage not in (Stage.RCPT, Stage.DATA) or not self.code or self.code < 500:
            return False
        if _ABOUT_THE_SENDER.search(self.words):
            return False
        if self.status not in _VAGUE_STATUSES:
            return self.status in _MAILBOX_STATUSES
        # A server that has shut the site out gives the same bare codes for every mail.
        names_the_mailbox = bool(_ABOUT_THE_MAILBOX.search(self.words)) and not _ABOUT_POLICY.search(self.words)
        return self.stage == Stage.RCPT and self.code in _MAILBOX_CODES and names_the_mailbox

    @property
    def _advice(self) -> str:
        if self.code or "not supported" not in self.words:
            return ""
        if self.stage == Stage.STARTTLS:
            return "Check the scheme and the port in EMAIL_URL."
        return "If it takes a password only over TLS, start EMAIL_URL with smtp+tls://."


def failure_of(error: Exception, stage: Stage) -> Failure:
    """What an error comes to. `stage` is how far the mail had got, for errors that do not tell."""
    stage = _STAGES_OF_ERRORS.get(type(error), stage)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        # Every mail has one recipient.
        code, reply = next(iter(error.recipients.values()))
        return Failure(stage, code, _without_secrets(reply))
    if isinstance(error, smtplib.SMTPResponseException):
        return Failure(stage, error.smtp_code, _without_secrets(error.smtp_error))
    if isinstance(error, UnicodeError) and stage == Stage.AUTH:
        # The error itself would quote the password.
        return Failure(stage, None, "The user and the password in EMAIL_URL must be ASCII.")
    # smtplib reports a timeout as a lost connection.
    timed_out = isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)
    return Failure(stage, None, _without_secrets(f"{type(error).__name__}: {error}"), timed_out)


def _without_secrets(reply: bytes | str) -> str:
    """Replies quote addresses, which must not outlive their accounts in the outbox."""
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    if settings.EMAIL_HOST_PASSWORD:
        text = re.sub(rf"(?<!\w){re.escape(settings.EMAIL_HOST_PASSWORD)}(?!\w)", "…", text)
    return _ADDRESS.sub("…", " ".join(text.replace("\0", " ").split()))
