"""The players in a match, as opposed to its entries."""

from django.db import models

from tournaments.matches.models.draw import Match, Side
from tournaments.matches.models.online import MatchGame
from tournaments.players.models import Player


class Appearance(models.Model):
    """Who really played, whatever became of the entry later."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="appearances")
    player = models.ForeignKey(Player, models.PROTECT, related_name="appearances")
    position = models.PositiveSmallIntegerField()
    # True from when an online table opens until its match ends.
    live = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["side", "position"], name="appearance_position"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(live=True), name="one_live_match_each"
            ),
        ]

    def __str__(self) -> str:
        return str(self.player)


class Substitution(models.Model):
    """One player in place of another, for one match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="substitutions")
    replaced = models.ForeignKey(Player, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="substitutions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "replaced"], name="replaced_once")]

    def __str__(self) -> str:
        return f"{self.player} for {self.replaced}"


class Handover(models.Model):
    """A player who began a match and was replaced. The Appearance went to whoever came in."""

    match_game = models.ForeignKey(MatchGame, models.CASCADE, related_name="handovers")
    side = models.ForeignKey(Side, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="handovers")
    successor = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player} to {self.successor}"
