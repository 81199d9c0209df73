"""Who is in a tournament, or hopes to be."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.events.models.tournament import Tournament
from tournaments.players.models import NAME_LENGTH, Player

# Room for two players' names, which is what a pair with no name is called.
ENTRY_NAME_LENGTH = 2 * NAME_LENGTH + 10


class Entry(models.Model):
    """A pair, or one player."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Active")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")
        WAITLISTED = "waitlisted", _("On the wait-list")
        ABSENT = "absent", _("Did not check in")

    # Those who are coming, whether or not there is room for them.
    EXPECTED = (Status.ACTIVE, Status.WAITLISTED)
    # Those who never had a place in the field.
    OUTSIDE = (Status.WAITLISTED, Status.ABSENT)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    name = models.CharField(_("name"), max_length=ENTRY_NAME_LENGTH)
    seed = models.PositiveIntegerField(_("seed"), null=True, blank=True)
    status = models.CharField(_("status"), max_length=20, choices=Status, default=Status.ACTIVE)
    # The stage that it left in. Earlier stages, and their cuts, are as they were.
    withdrawn_in = models.PositiveSmallIntegerField(null=True, blank=True)
    withdrawal_order = models.PositiveIntegerField(null=True, blank=True)
    annulled = models.BooleanField(default=False)
    resting = models.BooleanField(default=False)
    queued_at = models.DateTimeField(auto_now_add=True)
    keep_apart = models.ManyToManyField("self", blank=True)
    # Orders the wait-list.
    registered_at = models.DateTimeField(default=timezone.now)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    paid = models.BooleanField(_("paid"), default=False)

    class Meta:
        ordering = [models.F("seed").asc(nulls_last=True), "id"]
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return self.name

    @property
    def players(self) -> list[Player]:
        """Prefetch `places__player` when listing."""
        return [place.player for place in self.places.all()]


class Place(models.Model):
    """A player's place in an entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="places")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="places")
    player = models.ForeignKey(Player, models.PROTECT, related_name="places")
    position = models.PositiveSmallIntegerField()
    rules_accepted_at = models.DateTimeField(null=True, blank=True)
    # Such a player never registered, so they leave when the partner who named them does.
    named_by_partner = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once"),
            models.UniqueConstraint(fields=["entry", "position"], name="place_position"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.entry}"


class WaitingPlayer(models.Model):
    """Someone who signed up without a partner, and is not an entry yet."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="waiting")
    player = models.ForeignKey(Player, models.PROTECT, related_name="waiting")
    status = models.CharField(max_length=20, choices=Entry.Status, default=Entry.Status.ACTIVE)
    # The secret in the link that they send to a partner. Without one, they are to be paired.
    invitation = models.CharField(max_length=40, unique=True, null=True, blank=True)
    team_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    registered_at = models.DateTimeField(default=timezone.now)
    rules_accepted_at = models.DateTimeField(null=True, blank=True)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    paid = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="waits_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def players(self) -> list[Player]:
        return [self.player]


# What holds a place, or waits for one.
Party = Entry | WaitingPlayer
