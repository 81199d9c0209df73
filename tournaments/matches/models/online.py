from django.db import models

from gameplay.games.models import Game
from tournaments.matches.models.draw import Match


class MatchGame(models.Model):
    """An online game that was opened for a match."""

    class State(models.TextChoices):
        OPEN = "open"
        COUNTED = "counted"
        DROPPED = "dropped"

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.PROTECT, related_name="match_game")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(state="open"), name="one_open_game"
            )
        ]

    def __str__(self) -> str:
        return f"Game of {self.match}"
