"""One connection to the mail server, for a batch of mail."""

from contextlib import suppress
from typing import Any

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp

from notifications.failures import Blame, Failure, Stage, failure_of

_STAGES_OF_COMMANDS = {"mail": Stage.MAIL, "rcpt": Stage.RCPT, "data": Stage.DATA}


class Connection:
    """It opens with the first mail, so a batch with nothing to send troubles no server."""

    def __init__(self) -> None:
        backend = get_connection()
        self._backend = _StagedBackend() if type(backend) is smtp.EmailBackend else backend
        self._is_open = False

    def send(self, message: EmailMessage) -> Failure | None:
        was_open = self._is_open
        failure = self._try(message)
        if failure and was_open and _may_be_worn_out(failure):
            return self._try(message)
        return failure

    def close(self) -> None:
        self._is_open = False
        # The server has answered for every mail, so a failed goodbye changes nothing.
        with suppress(OSError):
            self._backend.close()

    def _try(self, message: EmailMessage) -> Failure | None:
        try:
            self._backend.open()
            self._is_open = True
            self._backend.send_messages([message])
        except Exception as error:
            unknown = Stage.CONNECT if isinstance(error, OSError) else Stage.WRITING
            failure = failure_of(error, getattr(self._backend, "stage", unknown))
            if failure.blame == Blame.SERVER or not failure.code:
                self.close()
            return failure
        return None


def _may_be_worn_out(failure: Failure) -> bool:
    """Whether a new connection may take the mail: servers limit the mails and the errors of each one."""
    return failure.blame == Blame.SERVER and failure.stage in (Stage.MAIL, Stage.RCPT) and not failure.timed_out


class _StagedBackend(smtp.EmailBackend):
    """Django's backend, keeping track of the stage: smtplib's errors for a silence or a hang-up do not name it."""

    stage = Stage.CONNECT

    def open(self) -> bool | None:
        if not self.connection:
            self.stage = Stage.CONNECT
        return super().open()

    def send_messages(self, email_messages: Any) -> int:
        self.stage = Stage.WRITING
        return super().send_messages(email_messages)

    @property
    def connection_class(self) -> Any:
        backend = self

        class Client(super().connection_class):  # type: ignore[misc]
            def getreply(self) -> Any:
                if backend.stage == Stage.CONNECT:
                    backend.stage = Stage.GREETING
                return super().getreply()

            def starttls(self, **options: Any) -> Any:
                self.ehlo_or_helo_if_needed()
                backend.stage = Stage.STARTTLS
                return super().starttls(**options)

            def login(self, user: str, password: str) -> Any:
                self.ehlo_or_helo_if_needed()
                backend.stage = Stage.AUTH
                return super().login(user, password)

            def sendmail(self, *arguments: Any) -> Any:
                backend.stage = Stage.GREETING
                self.ehlo_or_helo_if_needed()
                return super().sendmail(*arguments)

            def putcmd(self, cmd: str, args: str = "") -> None:
                backend.stage = _STAGES_OF_COMMANDS.get(cmd.lower(), backend.stage)
                super().putcmd(cmd, args)

        return Client
