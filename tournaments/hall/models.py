from django.db import models

from tournaments.events.models import Tournament
from tournaments.matches.models import Match, Table


class TableCard(models.Model):
    """The secret on a table's printed card. It is kept off `Table`, which public pages load."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="card")
    code = models.CharField(max_length=10, unique=True)

    def __str__(self) -> str:
        return f"Card of {self.table}"

    @property
    def typed_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}"


class Scorecard(models.Model):
    """What has been written at a table. It is not a result until it is reported."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="scorecards")
    # A match that is voided, or gets other sides, starts a new scorecard.
    sitting = models.PositiveIntegerField()
    # As `pad.Game` writes them.
    games = models.JSONField(default=list)
    # The penalties that the desk wrote, which players cannot change.
    rulings = models.JSONField(default=list)
    # Counts changes to `games`. A write names the version that it was made from.
    version = models.PositiveIntegerField(default=0)
    # Counts every change, for the phones that follow it.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "sitting"], name="one_scorecard")]

    def __str__(self) -> str:
        return f"Scorecard of {self.match}"


class Hold(models.Model):
    """One phone's right to write on one scorecard, for one side."""

    class Ended(models.TextChoices):
        LEFT = "left"
        MOVED = "moved"
        RELEASED = "released"

    scorecard = models.ForeignKey(Scorecard, models.CASCADE, related_name="holds")
    # A hash of the phone's key.
    phone = models.CharField(max_length=64)
    side = models.PositiveSmallIntegerField()
    ended = models.CharField(max_length=10, choices=Ended, blank=True)
    # A phone that has sent a result cannot change sides to confirm it.
    reported = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scorecard", "phone"], name="one_side_each")]

    def __str__(self) -> str:
        return f"Side {self.side} of {self.scorecard}"


class Note(models.Model):
    """Something done to a scorecard that every phone at the table is shown."""

    scorecard = models.ForeignKey(Scorecard, models.CASCADE, related_name="notes")
    at = models.DateTimeField(auto_now_add=True)
    phone = models.CharField(max_length=64, blank=True)
    text = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class RoundClock(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="round_clock")
    ends_at = models.DateTimeField()
    # While it is paused, the time left is measured from here.
    paused_at = models.DateTimeField(null=True)
    # The ids of the rounds in play when it was started. With none, it belongs to no round.
    rounds = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Round clock of {self.tournament}"
