from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.events.models import Tournament


class Table(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="table_number")
        ]

    def __str__(self) -> str:
        return _("Table %d") % self.number
