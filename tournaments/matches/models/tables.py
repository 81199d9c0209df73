"""The room and its tables."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.events.models import Entry, Tournament

TABLE_NAME_LENGTH = 30
CONFIRM_MINUTES = 10


class Room(models.Model):
    """How an event at real tables is run. An event with no row has the defaults."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="room")
    # Empty means as many as are needed.
    table_count = models.PositiveIntegerField(null=True)
    # How long a player's report waits to be disputed. Empty means until someone answers it.
    confirm_minutes = models.PositiveSmallIntegerField(null=True, default=CONFIRM_MINUTES)

    def __str__(self) -> str:
        return f"Room of {self.tournament}"


class Table(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=TABLE_NAME_LENGTH, blank=True)
    in_use = models.BooleanField(default=True)
    # An entry that cannot move, and so plays every match here.
    fixed_for = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="fixed_table")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="table_number")
        ]

    def __str__(self) -> str:
        return self.name or _("Table %d") % self.number
