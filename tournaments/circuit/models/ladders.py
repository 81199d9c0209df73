from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay.rules import RuleSet, resolve_rules
from tournaments.circuit.models.named import Named
from tournaments.events.models import Tournament, standard_rules
from tournaments.players.models import NAME_LENGTH, Player


def _from_one_to(most: int) -> list[Any]:
    return [MinValueValidator(1), MaxValueValidator(most)]


class Ladder(Named):
    page = "ladder"

    class Kind(models.TextChoices):
        PAIRS = "pairs", _("Pairs")
        PLAYERS = "players", _("Players, whoever they partner")

    class Movement(models.TextChoices):
        HALF = "half", _("Climbs half the gap")
        SWAP = "swap", _("Swaps places with the loser")

    league = models.ForeignKey(
        "leagues.League", models.SET_NULL, null=True, blank=True, related_name="ladders"
    )
    kind = models.CharField(_("a ladder of"), max_length=10, choices=Kind, default=Kind.PAIRS)
    venue = models.CharField(
        _("challenges are played"),
        max_length=20,
        choices=Tournament.Venue,
        default=Tournament.Venue.ONLINE,
    )
    rules = models.JSONField(_("rules"), default=standard_rules)
    best_of = models.PositiveSmallIntegerField(_("games in a match, best of"), default=1)
    movement = models.CharField(
        _("a winner from below"), max_length=10, choices=Movement, default=Movement.HALF
    )
    reach = models.PositiveIntegerField(
        _("rungs that a challenge reaches"), default=3, validators=_from_one_to(1000)
    )
    answer_days = models.PositiveIntegerField(
        _("days to answer"),
        default=3,
        validators=_from_one_to(60),
        help_text=_("A challenge that is declined or left unanswered is lost."),
    )
    play_days = models.PositiveIntegerField(
        _("days to play"),
        default=14,
        validators=_from_one_to(90),
        help_text=_("A match that has not begun by then is called off, and nobody moves."),
    )
    idle_days = models.PositiveIntegerField(
        _("days until the idle sink"),
        default=14,
        null=True,
        blank=True,
        validators=_from_one_to(366),
        help_text=_("And again after each such spell. Empty means that nobody sinks."),
    )
    idle_rungs = models.PositiveIntegerField(
        _("rungs that they sink"), default=1, validators=_from_one_to(1000)
    )
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)
    # `{"until", "movement", "idle_days", "idle_rungs"}`, oldest first. New terms leave the past.
    earlier_terms = models.JSONField(default=list, blank=True, editable=False)

    # Derived, and rewritten by `recount`.
    moves = models.JSONField(default=list, blank=True, editable=False)
    counted_at = models.DateTimeField(null=True, blank=True, editable=False)
    next_sinking = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)

    class Meta(Named.Meta):
        verbose_name = _("ladder")

    @property
    def rule_set(self) -> RuleSet:
        return resolve_rules(self.rules)

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    @property
    def of_pairs(self) -> bool:
        return self.kind == self.Kind.PAIRS

    @property
    def is_online(self) -> bool:
        return self.venue == Tournament.Venue.ONLINE

    @property
    def takes_partners(self) -> bool:
        """Whether each side of a challenge names a partner for that match."""
        return not self.of_pairs and len(self.rule_set.side_seats[0]) == 2


class ClimberQuerySet(models.QuerySet["Climber"]):
    def standing(self) -> "ClimberQuerySet":
        return self.filter(joined_at__isnull=False, left_at=None)

    def invited(self) -> "ClimberQuerySet":
        return self.filter(joined_at=None)

    def of(self, *players: Player) -> "ClimberQuerySet":
        return self.filter(models.Q(player__in=players) | models.Q(partner__in=players))


_STANDING = models.Q(joined_at__isnull=False, left_at=None)


class Climber(models.Model):
    """One stay on a ladder, of a player or a pair. Whoever comes back gets a new one."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="climbers")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    team_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Empty until the partner agrees.
    joined_at = models.DateTimeField(null=True)
    left_at = models.DateTimeField(null=True)

    # Derived, and rewritten by `recount`.
    rung = models.PositiveIntegerField(null=True)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    sinks_at = models.DateTimeField(null=True)

    objects = ClimberQuerySet.as_manager()

    class Meta:
        ordering = ["rung", "id"]
        verbose_name = _("place on a ladder")
        constraints = [
            models.UniqueConstraint(
                fields=["ladder", "player"], condition=_STANDING, name="one_rung_each"
            ),
            models.UniqueConstraint(
                fields=["ladder", "partner"], condition=_STANDING, name="one_rung_each_partner"
            ),
            models.CheckConstraint(
                condition=~models.Q(player=models.F("partner")), name="a_pair_is_two"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def players(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)


class Placement(models.Model):
    """An organizer's move of a climber to a rung."""

    climber = models.ForeignKey(Climber, models.CASCADE, related_name="placements")
    rung = models.PositiveIntegerField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.climber} to rung {self.rung}"


class LadderEvent(models.Model):
    """A tournament whose matches count on a ladder: a schedule's event, or a challenge's match."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="events")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="ladder_event")
    # The tournament's `history_revision` when the ladder last counted it.
    counted_revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.tournament} for {self.ladder}"


_UNDECIDED = (Tournament.Status.OPEN, Tournament.Status.RUNNING)


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> "ChallengeQuerySet":
        return self.filter(
            models.Q(status=Challenge.Status.WAITING)
            | models.Q(status=Challenge.Status.ACCEPTED, tournament__status__in=_UNDECIDED)
        )

    def of(self, climber: Climber) -> "ChallengeQuerySet":
        return self.filter(models.Q(challenger=climber) | models.Q(defender=climber))

    def in_full(self) -> "ChallengeQuerySet":
        people = ("{}__player", "{}__partner", "{}_partner")
        related = [each.format(side) for side in ("challenger", "defender") for each in people]
        return self.select_related("ladder__club", "tournament", *related)


class Challenge(models.Model):
    """Once accepted, it is a tournament of one match, with the challenger as the second seed."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for an answer")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")
        UNANSWERED = "unanswered", _("Not answered in time")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        CALLED_OFF = "called_off", _("Called off")

    # The challenger wins these without playing.
    CONCEDED = (Status.DECLINED, Status.UNANSWERED)

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Climber, models.CASCADE, related_name="+")
    defender = models.ForeignKey(Climber, models.CASCADE, related_name="+")
    # On a ladder of players. With none, a bot partners them.
    challenger_partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    defender_partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    made_at = models.DateTimeField(auto_now_add=True)
    # The time on offer, or agreed. The sides offer by turns, the challenger first.
    starts_at = models.DateTimeField(null=True)
    offers = models.PositiveSmallIntegerField(default=1)
    # For the answer, and then for the match to begin.
    deadline = models.DateTimeField()
    settled_at = models.DateTimeField(null=True)
    tournament = models.OneToOneField(
        Tournament, models.SET_NULL, null=True, related_name="challenge"
    )

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "deadline"])]

    def __str__(self) -> str:
        return f"{self.challenger} v {self.defender}"

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_in_play(self) -> bool:
        undecided = self.tournament is not None and self.tournament.status in _UNDECIDED
        return self.status == self.Status.ACCEPTED and undecided

    @property
    def waits_on(self) -> Climber | None:
        if not self.is_waiting:
            return None
        return self.defender if self.offers % 2 else self.challenger
