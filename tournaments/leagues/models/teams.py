"""Teams, which outlast seasons, and the people who play for them."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.events.models import ENTRY_NAME_LENGTH, Entry
from tournaments.leagues.models.league import Division, League
from tournaments.players.models import Player


class Team(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=ENTRY_NAME_LENGTH)
    quit_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league-team", args=[self.league.slug, self.pk])

    @property
    def calendar_path(self) -> str:
        path = reverse("league-team-calendar", args=[self.league.slug, self.pk])
        return path + self.league.calendar_query

    # Prefetch `squad__player` for these.

    @property
    def players(self) -> list[Player]:
        return [each.player for each in self.squad.all() if each.role != SquadMember.Role.INVITED]

    @property
    def regulars(self) -> list[Player]:
        return [each.player for each in self.squad.all() if each.role == SquadMember.Role.REGULAR]

    @property
    def captain(self) -> Player | None:
        return next((each.player for each in self.squad.all() if each.is_captain), None)


class SquadMemberQuerySet(models.QuerySet["SquadMember"]):
    def playing(self) -> "SquadMemberQuerySet":
        """Those who have accepted their place, in teams that have not quit."""
        return self.filter(team__quit_at=None).exclude(role=SquadMember.Role.INVITED)


class SquadMember(models.Model):
    class Role(models.TextChoices):
        # Plays every fixture for which the captain names no other line-up.
        REGULAR = "regular", _("Regular")
        RESERVE = "reserve", _("Reserve")
        INVITED = "invited", _("Invited")

    team = models.ForeignKey(Team, models.CASCADE, related_name="squad")
    player = models.ForeignKey(Player, models.CASCADE, related_name="squads")
    role = models.CharField(max_length=10, choices=Role)
    is_captain = models.BooleanField(default=False)

    objects = SquadMemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = _("place in a squad")
        constraints = [
            models.UniqueConstraint(fields=["team", "player"], name="in_squad_once"),
            models.UniqueConstraint(
                fields=["team"], condition=models.Q(is_captain=True), name="one_captain"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.team}"


class TeamSeason(models.Model):
    """A team's entry in a division."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="seasons")
    division = models.ForeignKey(Division, models.CASCADE, related_name="teams")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="team_season")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["team", "division"], name="team_division")]

    def __str__(self) -> str:
        return f"{self.team} in {self.division}"


class PoolMember(models.Model):
    """Someone who is willing to substitute for any of the league's teams."""

    league = models.ForeignKey(League, models.CASCADE, related_name="pool")
    player = models.ForeignKey(Player, models.CASCADE, related_name="pools")

    class Meta:
        ordering = ["id"]
        verbose_name = _("place in a pool of substitutes")
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="in_pool_once")]

    def __str__(self) -> str:
        return str(self.player)
