from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.events.models import Tournament
from tournaments.matches.models import Result
from tournaments.players.models import Club, Player
from tournaments.ratings.scale import MATCHES_TO_SETTLE, points_of


class Performance(models.Model):
    """One person's part in a match that has a confirmed result."""

    class Kind(models.TextChoices):
        RATED = "rated"
        # Begun with a bot or a stand-in. It is in the record, and moves no rating.
        UNRATED = "unrated"
        # Forfeited before play, or by every side. It is in neither.
        UNPLAYED = "unplayed"

    class Verdict(models.TextChoices):
        WON = "won", _("Won")
        DRAWN = "drawn", _("Drawn")
        LOST = "lost", _("Lost")

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    result = models.ForeignKey(Result, models.PROTECT, related_name="performances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="performances", db_index=False)
    side = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    # They took the seat over after play had begun.
    came_in = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=Kind)
    place = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    # When the match's result was first confirmed, and that version's id, which breaks a tie.
    at = models.DateTimeField()
    sequence = models.BigIntegerField()

    hands = models.PositiveIntegerField(default=0)
    contracts = models.PositiveIntegerField(default=0)
    contracts_made = models.PositiveIntegerField(default=0)
    nils = models.PositiveIntegerField(default=0)
    nils_made = models.PositiveIntegerField(default=0)
    bags = models.PositiveIntegerField(default=0)

    # The player's rating after this match, once it has been rated.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    change = models.IntegerField(null=True)
    matches = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["club", "at", "sequence"], name="performances_in_order"),
            models.Index(fields=["player", "club", "at", "sequence"], name="performances_of_one"),
        ]
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="performs_once")]

    def __str__(self) -> str:
        return f"{self.player}: {self.verdict}"

    @property
    def points(self) -> int | None:
        return None if self.mu is None else points_of(self.mu)


class Rating(models.Model):
    """A copy of the player's last rated performance in the club, to rank and seed by."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="ratings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField(_("rated matches"))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_rating")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"

    @property
    def points(self) -> int:
        return points_of(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < MATCHES_TO_SETTLE


class Bookmark(models.Model):
    """The `history_revision` up to which a tournament's results have become performances."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="+"
    )
    version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.tournament} as of {self.version}"


class Backlog(models.Model):
    """While this row exists, the club's performances from here on are still to be rated."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()
    sequence = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.club} from {self.at}"
