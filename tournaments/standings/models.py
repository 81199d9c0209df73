from django.db import models

from tournaments.events.models import Tournament


class Standings(models.Model):
    """One ranking of a tournament. All of it can be counted again from the results."""

    OVERALL = 0

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="standings")
    stage = models.PositiveSmallIntegerField()
    # The tournament's `history_revision` when this was counted.
    version = models.PositiveIntegerField()
    # The tournament's status then, so that a reader never sees "finished" above older rows.
    status = models.CharField(max_length=20)
    rows = models.JSONField()
    champion = models.JSONField(null=True)
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "standings"
        constraints = [models.UniqueConstraint(fields=["tournament", "stage"], name="one_ranking")]

    def __str__(self) -> str:
        return f"Standings of {self.tournament}"

    @property
    def current(self) -> bool:
        """False while something newer is being counted."""
        return self.version >= self.tournament.history_revision
