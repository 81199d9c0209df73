"""What is asked and agreed about one fixture. Its time and its line-ups are the match's own."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.leagues.models.teams import Team
from tournaments.matches.models import Match
from tournaments.players.models import REASON_LENGTH, Player


class Arrangement(models.Model):
    """Why a fixture is not on its night. One that is has no row."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="arrangement")
    # Its window then ends on this day, in place of the night's.
    postponed_to = models.DateTimeField(null=True)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    # The time that the captains settled on.
    agreed = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Arrangement of {self.match}"


class Proposal(models.Model):
    """A time on offer. A counter-offer or an agreement deletes those before it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="proposals")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField()

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return f"{self.team} offers {self.starts_at}"


class NoShowClaim(models.Model):
    """`team` says that the other side did not come."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting for a ruling")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    match = models.ForeignKey(Match, models.CASCADE, related_name="no_show_claims")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    note = models.CharField(max_length=REASON_LENGTH, blank=True)
    claimed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    claimed_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    ruling = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "team"], condition=models.Q(status="pending"), name="one_claim"
            )
        ]

    def __str__(self) -> str:
        return f"Claim of {self.team}"


class SeatRequest(models.Model):
    """A team's call to the pool for someone to play in place of `replaced`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seat_requests")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    replaced = models.ForeignKey(Player, models.CASCADE, related_name="+")
    taken_by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "replaced"],
                condition=models.Q(taken_by=None),
                name="seat_asked_for_once",
            )
        ]

    def __str__(self) -> str:
        return f"The seat of {self.replaced}"
