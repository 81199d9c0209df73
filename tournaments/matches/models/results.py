from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.matches.models.draw import Match
from tournaments.players.models import Player


class Result(models.Model):
    """One version of a match's result. A correction adds a version and overwrites nothing."""

    class Status(models.TextChoices):
        REPORTED = "reported", _("Reported")
        DISPUTED = "disputed", _("Disputed")
        CONFIRMED = "confirmed", _("Confirmed")
        SUPERSEDED = "superseded", _("Superseded")
        VOIDED = "voided", _("Voided")

    PENDING = (Status.REPORTED, Status.DISPUTED)

    match = models.ForeignKey(Match, models.PROTECT, related_name="results")
    version = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=12, choices=Status)
    outcome = models.CharField(max_length=10)
    places = models.JSONField()
    forfeits = models.JSONField(default=list)
    # The figures of each game, as `formats.model.GameScore` names them.
    games = models.JSONField(default=list)
    # Each game's score sheet, or None where only scores or places were given.
    sheets = models.JSONField(default=list)
    # With no author, it was played online, or came from a scorecard kept without an account.
    entered_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    reporting_side = models.PositiveSmallIntegerField(null=True)
    entered_at = models.DateTimeField(auto_now_add=True)
    confirmed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["version"]
        indexes = [
            models.Index(fields=["match"], condition=models.Q(status="reported"), name="reported")
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="result_version"),
            models.UniqueConstraint(
                fields=["match"],
                condition=models.Q(status="confirmed"),
                name="one_confirmed_result",
            ),
        ]

    def __str__(self) -> str:
        return f"Version {self.version} of the result of {self.match}"
