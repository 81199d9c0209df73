import base64
import secrets
import uuid
from urllib.parse import urlsplit

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.events.models import Tournament
from tournaments.players.models import Club, Player

URL_LENGTH = 500
SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


class Webhook(models.Model):
    """An address that is sent the standings of each of a club's tournaments, as they change."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=URL_LENGTH)
    secret = models.CharField(max_length=60, default=new_secret)
    # It is sent private standings too, so it works only while this person directs the club.
    set_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        """Only the host, since the rest of an address is often a secret."""
        return urlsplit(self.url).netloc


class Pushed(models.Model):
    """The version of a tournament's standings for which deliveries were last made."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="pushed")
    version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Version {self.version} of {self.tournament}"


class Delivery(models.Model):
    """One message. Its body is not stored: only the latest standings are ever sent."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")
        REPLACED = "replaced", _("Replaced by a newer one")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    message_id = models.UUIDField(default=uuid.uuid4)
    # A ping has neither.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    version = models.PositiveIntegerField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # Each has `at`, the `status` that was answered or null, and an `error` or "".
    attempts = models.JSONField(default=list)
    # Null unless it is waiting.
    due_at = models.DateTimeField(null=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return str(self.message_id)

    @property
    def type(self) -> str:
        return "standings.updated" if self.tournament_id else "ping"
