"""A row of the outbox as a message. It is plain text only, so a name can never be markup."""

from datetime import datetime
from email.header import Header
from email.utils import format_datetime, parseaddr
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext as _

from tournaments.notices.models import Mail
from tournaments.notices.unsubscribing import unsubscribe_token


def compose(mail: Mail, origin: str) -> EmailMessage:
    """`origin` is the site's address."""
    sender = sender_at(origin)
    stop = origin + reverse("unsubscribe", args=[unsubscribe_token(mail)])
    parts = [
        mail.subject,
        mail.body,
        _("When: %s") % _in_readers_zone(mail, mail.at) if mail.at else "",
        origin + mail.path if mail.path else "",
        "-- \n" + _footer(mail) + "\n" + stop,
    ]
    return EmailMessage(
        subject=_as_header(mail.subject),
        body="\n\n".join(filter(None, parts)) + "\n",
        from_email=sender,
        to=[mail.address],
        headers={
            "Date": format_datetime(mail.created_at),
            "Message-ID": f"<{mail.message_id}@{parseaddr(sender)[1].rpartition('@')[2]}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def sender_at(origin: str) -> str:
    host = urlsplit(origin).hostname or ""
    is_a_name = host[-1:].isalpha() and ":" not in host
    return settings.MAIL_FROM or f"Spadework <spadework@{host if is_a_name else 'localhost'}>"


def _footer(mail: Mail) -> str:
    sent_by = _("Sent by Spadework for %s.") % mail.club if mail.club else _("Sent by Spadework.")
    return f"{sent_by} {_('To unsubscribe:')}"


def _in_readers_zone(mail: Mail, moment: datetime) -> str:
    zone = mail.player.time_zone or (mail.club.time_zone if mail.club else "UTC")
    shown = dateformat.format(moment.astimezone(ZoneInfo(zone)), "l j F Y, H:i T")
    return shown if zone == "UTC" else f"{shown} ({zone.replace('_', ' ')})"


def _as_header(text: str) -> str:
    """A mail program would decode `=?utf-8?…?=` in a name, unless that is encoded in its turn."""
    return Header(text, "utf-8").encode().replace("\n", "") if "=?" in text else text
