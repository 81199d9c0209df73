"""A league, its seasons, and their nights and divisions."""

from datetime import date

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from gameplay.rules import resolve_rules
from tournaments.events.models import Tournament
from tournaments.events.models.tournament import standard_rules
from tournaments.players.models import NAME_LENGTH, Club, Player, Visitor, new_link_token
from tournaments.players.roles import Power
from tournaments.players.zones import validate_time_zone

Visibility = Tournament.Visibility


class LeagueQuerySet(models.QuerySet["League"]):
    def organized_by(self, visitor: Visitor, power: Power = Power.RUN_EVENTS) -> "LeagueQuerySet":
        return self.filter(club__in=Club.objects.organized_by(visitor, power))

    def listed_for(self, visitor: Visitor) -> "LeagueQuerySet":
        """What this visitor may find without being told where it is."""
        return self._shown(visitor, [Visibility.PUBLIC])

    def visible_to(self, visitor: Visitor) -> "LeagueQuerySet":
        """What this visitor may open by its slug."""
        return self._shown(visitor, [Visibility.PUBLIC, Visibility.UNLISTED])

    def _shown(self, visitor: Visitor, to_anyone: list[str]) -> "LeagueQuerySet":
        audience = models.Q(visibility__in=to_anyone)
        if isinstance(visitor, Player):
            audience |= models.Q(pk__in=visitor.squads.values("team__league"))
            audience |= models.Q(pk__in=visitor.pools.values("league"))
            audience |= models.Q(club__in=Club.objects.organized_by(visitor, Power.SEE_EVENTS))
        return self.filter(audience)


class League(models.Model):
    """A season takes a copy of the venue, the zone and the rules when it is made."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues")
    slug = models.SlugField(_("short name"), unique=True, help_text=_("Used in its address."))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    description = models.TextField(_("description"), blank=True, max_length=10_000)
    visibility = models.CharField(
        _("visibility"), max_length=20, choices=Visibility, default=Visibility.PUBLIC
    )
    venue = models.CharField(
        _("played"), max_length=20, choices=Tournament.Venue, default=Tournament.Venue.ONLINE
    )
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    rules = models.JSONField(_("rules"), default=standard_rules)
    # A calendar program cannot sign in, so this opens a private league's feeds.
    token = models.CharField(max_length=40, default=new_link_token, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = LeagueQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def calendar_path(self) -> str:
        return reverse("league-calendar", args=[self.slug]) + self.calendar_query

    @property
    def calendar_query(self) -> str:
        return f"?key={self.token}" if self.visibility == Visibility.PRIVATE else ""

    @property
    def is_online(self) -> bool:
        return self.venue == Tournament.Venue.ONLINE

    @property
    def team_size(self) -> int:
        """Players of one team at the table."""
        return len(resolve_rules(self.rules).side_seats[0])


class Season(models.Model):
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    time_zone = models.CharField(max_length=64)
    first_night = models.DateField()
    time = models.TimeField()
    last_date = models.DateField(null=True)
    # ISO dates on which nothing is played.
    blackout = models.JSONField(default=list)
    # Captains may agree on a time in this many days, of which the night is the last.
    window_days = models.PositiveSmallIntegerField(default=0)
    cycles = models.PositiveSmallIntegerField(default=1)
    best_of = models.PositiveSmallIntegerField(default=1)
    # How many of each division go on to its play-offs.
    playoff_teams = models.PositiveSmallIntegerField(default=0)
    # How many change places between two neighbouring divisions.
    promoted = models.PositiveSmallIntegerField(default=1)
    # The nights of the longest division's round robin. Play-offs take those that follow.
    regular_nights = models.PositiveSmallIntegerField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="season_number")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.league.get_absolute_url()}?season={self.number}"

    @property
    def blackout_dates(self) -> set[date]:
        return {date.fromisoformat(day) for day in self.blackout}

    @property
    def city(self) -> str:
        """Its zone as people say it, such as "New York"."""
        return self.time_zone.rpartition("/")[2].replace("_", " ")

    def night_number(self, stage: int, round_number: int) -> int:
        return round_number + (self.regular_nights if stage > 1 else 0)


class Night(models.Model):
    """When one round of every division is played, unless a fixture has a time of its own."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    number = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="night_number")]

    def __str__(self) -> str:
        return _("Round %d") % self.number


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions")
    # From 1, the highest.
    level = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="division")

    class Meta:
        ordering = ["level"]
        constraints = [models.UniqueConstraint(fields=["season", "level"], name="division_level")]

    def __str__(self) -> str:
        return self.name
