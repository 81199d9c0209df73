"""A stage's field, and the organizer's rulings on it."""

from django.db import models

from tournaments.events.models import Entry, Stage


class Starter(models.Model):
    """An entry in a stage's field. For a later stage, these rows are the cut."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="starters")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="starts")
    seed = models.PositiveIntegerField()

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "seed"], name="starter_seed"),
            models.UniqueConstraint(fields=["stage", "entry"], name="starter_entry"),
        ]

    def __str__(self) -> str:
        return f"{self.seed}. {self.entry}"


class Adjustment(models.Model):
    """Standing points given or taken by an organizer. The reason is public."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    points = models.FloatField()
    reason = models.CharField(max_length=200)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.points:+g}: {self.reason}"


class ByeRequest(models.Model):
    """An entry's wish to sit out a round that has not been drawn."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="bye_requests")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bye_requests")
    round = models.PositiveSmallIntegerField()
    points = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry", "round"], name="one_bye_request")
        ]

    def __str__(self) -> str:
        return f"{self.entry}, round {self.round}"
