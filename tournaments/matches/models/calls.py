from django.db import models

from tournaments.matches.models.draw import Match
from tournaments.players.models import Player

REASON_LENGTH = 300


class DirectorCall(models.Model):
    """A table's request for an organizer. With no caller, the site made it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="calls")
    called_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    called_at = models.DateTimeField(auto_now_add=True)
    answered_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(answered_at=None), name="one_open_call"
            )
        ]

    def __str__(self) -> str:
        return f"Call from {self.match}"
