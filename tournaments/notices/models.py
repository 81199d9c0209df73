from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.notices.kinds import Kind
from tournaments.players.models import Club, Player, new_link_token

SUBJECT_LENGTH = 300
KEY_LENGTH = 200
ADDRESS_LENGTH = 254


class Wording(models.Model):
    """Plain text, never markup."""

    # Empty where it is no club's business: a friendly game, or the account itself.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    subject = models.CharField(max_length=SUBJECT_LENGTH)
    body = models.TextField(blank=True)
    # The page of this site that it leads to.
    path = models.CharField(max_length=500, blank=True)
    # The moment that it is about, kept apart so that each reader sees it in their own zone.
    at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.subject


class Notice(Wording):
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    # False where the player does not want its kind in the site. The row still holds the key.
    shown = models.BooleanField(default=True)
    read_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(
                fields=["player"], condition=models.Q(shown=True, read_at=None), name="unread"
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["key", "player"], condition=~models.Q(key=""), name="told_once"
            )
        ]


class Mail(Wording):
    """One message in the outbox. Its text and links are put together when it is sent."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        FILED = "filed", _("Written to the data folder")
        FAILED = "failed", _("Refused")

    player = models.ForeignKey(Player, models.CASCADE, related_name="mail")
    # Empty in mail about the account itself.
    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    address = models.EmailField()
    # The same in every attempt, so that a mail program shows a repeat only once.
    message_id = models.UUIDField(default=uuid4)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    # The attempts that the server answered with "try later".
    refusals = models.PositiveIntegerField(default=0)
    # When to try next. A worker claims the mail by putting this off. Empty once it is done with.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    done_at = models.DateTimeField(null=True, db_index=True)
    error = models.CharField(max_length=SUBJECT_LENGTH, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "mail"


class Preferences(models.Model):
    """A player with no row gets every kind, both ways."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="notice_preferences")
    not_in_site = models.JSONField(default=list)
    not_by_mail = models.JSONField(default=list)
    # It becomes `Player.email` when the link that was sent to it is used.
    unconfirmed_address = models.EmailField(blank=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of {self.player}"

    @property
    def in_site(self) -> dict[str, bool]:
        return {kind: kind not in self.not_in_site for kind in Kind.values}

    @property
    def by_mail(self) -> dict[str, bool]:
        return {kind: kind not in self.not_by_mail for kind in Kind.values}


class Feed(models.Model):
    """The secret in the address of a player's calendar."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="feed")
    token = models.CharField(max_length=40, unique=True, default=new_link_token)

    def __str__(self) -> str:
        return f"Calendar of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("player-calendar", args=[self.token])


class EventVersion(models.Model):
    """What calendars were last told about an event, so that its SEQUENCE rises when it changes."""

    uid = models.CharField(max_length=KEY_LENGTH, unique=True)
    digest = models.CharField(max_length=32)
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.uid
