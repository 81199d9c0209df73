import secrets
from datetime import datetime

from django.db import models

from tournaments.events.models.tournament import Tournament
from tournaments.formats import FORMATS
from tournaments.formats.model import CutTie


def new_random_seed() -> int:
    return secrets.randbits(62)


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=40)
    options = models.JSONField(default=dict, blank=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    play_all_games = models.BooleanField(default=False)
    # Empty means the format's own.
    tiebreaks = models.JSONField(default=list, blank=True)
    points = models.JSONField(default=dict, blank=True)
    margin_cap = models.PositiveIntegerField(null=True, blank=True)
    advance = models.PositiveIntegerField(null=True, blank=True)
    cut_tie = models.CharField(max_length=10, default=CutTie.LOT.value)
    # Differences from the tournament's rules, and from the stage's for some of its rounds.
    rules = models.JSONField(default=dict, blank=True)
    round_rules = models.JSONField(default=list, blank=True)
    # When each round is played, as ISO times from the first. Its matches then go by their times.
    round_times = models.JSONField(default=list, blank=True)
    random_seed = models.BigIntegerField(default=new_random_seed)
    # Set when its field is fixed.
    started_at = models.DateTimeField(null=True, blank=True)
    # When open play stops seating people.
    closes_at = models.DateTimeField(null=True, blank=True)
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="stage_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.label}"

    def time_of(self, round_number: int) -> datetime | None:
        """A round beyond those planned goes with the last."""
        times = self.round_times[:round_number]
        return datetime.fromisoformat(times[-1]) if times else None

    @property
    def label(self) -> str:
        return FORMATS[self.format].label
