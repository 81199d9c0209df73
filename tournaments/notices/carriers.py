"""The two places that mail can go: the SMTP server, or with none the data folder."""

import smtplib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from tournaments.notices.models import Mail

# Takes a message, and gives the status that its mail has then.
Carrier = Callable[[Mail, EmailMessage], Mail.Status]
# "Closing down" and "sign in first" are about the server, whichever message drew them.
_ABOUT_THE_SERVER = (421, 530)


class Refused(Exception):
    """The server will not take this one message. Any other trouble is an OSError."""

    def __init__(self, reason: str, *, for_good: bool) -> None:
        super().__init__(reason)
        self.for_good = for_good


def mail_folder() -> Path:
    return Path(settings.DATA_FOLDER) / "mail"


def file_of(message_id: UUID) -> Path:
    return mail_folder() / f"{message_id}.eml"


@contextmanager
def open_carrier() -> Iterator[Carrier]:
    if not settings.MAIL_SERVER:
        mail_folder().mkdir(mode=0o700, exist_ok=True)
        yield _file
        return
    server = EmailBackend(**settings.MAIL_SERVER)
    try:
        server.open()
        yield lambda mail, message: _send(server, message)
    finally:
        with suppress(OSError):
            server.close()


def _file(mail: Mail, message: EmailMessage) -> Mail.Status:
    file_of(mail.message_id).write_bytes(message.message().as_bytes())
    return Mail.Status.FILED


def _send(server: EmailBackend, message: EmailMessage) -> Mail.Status:
    try:
        server.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from error
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code, error.smtp_error) from error
    return Mail.Status.SENT


def _refusal(code: int, words: bytes | str) -> Exception:
    reason = f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    return OSError(reason) if code in _ABOUT_THE_SERVER else Refused(reason, for_good=code >= 500)
