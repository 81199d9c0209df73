"""What players have been told, so that they are told only what has changed since."""

from django.db import models

from tournaments.events.models import Tournament
from tournaments.matches.models.draw import Match
from tournaments.players.models import Player


class Bookmark(models.Model):
    """How far an open or running tournament's notices have got."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="bookmark")
    revision = models.PositiveIntegerField(null=True)
    # The tournament's start, as it was then.
    starts_at = models.DateTimeField(null=True)
    # When its next "starts soon" is due.
    remind_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Notices of {self.tournament}"


class Told(models.Model):
    """A coming match, as one of its players last heard of it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    sitting = models.PositiveIntegerField()
    starts_at = models.DateTimeField(null=True)
    reminded = models.BooleanField()

    class Meta:
        verbose_name_plural = "told"
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="told_of_match")]

    def __str__(self) -> str:
        return f"{self.player} knows of {self.match}"
