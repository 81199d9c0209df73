from typing import ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.players.models import NAME_LENGTH, Club
from tournaments.players.zones import validate_time_zone


class Named(models.Model):
    """Something of a club's that has a public page of its own, whose route is `page`."""

    page: ClassVar[str]

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    slug = models.SlugField(_("short name"), unique=True, help_text=_("Used in its address."))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    description = models.TextField(_("description"), blank=True, max_length=10_000)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )

    class Meta:
        abstract = True
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(self.page, args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
