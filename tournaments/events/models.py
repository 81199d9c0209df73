import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from gameplay.rules import RuleSet, resolve_rules
from tournaments.formats import FORMATS
from tournaments.formats.model import CutTie
from tournaments.players.models import NAME_LENGTH, Club, Player, Visitor
from tournaments.players.zones import validate_time_zone

# Room for two players' names, which is what a pair with no name is called.
ENTRY_NAME_LENGTH = 2 * NAME_LENGTH + 10


def standard_rules() -> dict[str, object]:
    return resolve_rules().to_json()


def new_random_seed() -> int:
    return secrets.randbits(62)


class HouseRules(models.Model):
    """A rule set that a club has saved by name. Events take a copy of it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="house_rules")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    rules = models.JSONField(_("rules"), default=standard_rules)

    class Meta:
        ordering = ["name"]
        verbose_name = _("rule set")
        verbose_name_plural = _("rule sets")
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="house_rules_name")]

    def __str__(self) -> str:
        return self.name


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def organized_by(self, visitor: Visitor) -> "TournamentQuerySet":
        return self.filter(club__in=Club.objects.organized_by(visitor))

    def listed_for(self, visitor: Visitor) -> "TournamentQuerySet":
        """What this visitor may find without being told where it is."""
        return self._shown(visitor, [Tournament.Visibility.PUBLIC])

    def visible_to(self, visitor: Visitor) -> "TournamentQuerySet":
        """What this visitor may open by its slug."""
        return self._shown(visitor, [Tournament.Visibility.PUBLIC, Tournament.Visibility.UNLISTED])

    def _shown(self, visitor: Visitor, to_anyone: list[str]) -> "TournamentQuerySet":
        audience = models.Q(visibility__in=to_anyone)
        if isinstance(visitor, Player):
            audience |= models.Q(pk__in=visitor.places.values("tournament"))
            audience |= models.Q(pk__in=visitor.waiting.values("tournament"))
            audience |= models.Q(pk__in=visitor.appearances.values("side__match__tournament"))
        announced = ~models.Q(status=Tournament.Status.DRAFT)
        organized = models.Q(club__in=Club.objects.organized_by(visitor))
        return self.filter(organized | (announced & audience))


class Tournament(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public: listed for everyone")
        UNLISTED = "unlisted", _("Unlisted: anyone with the address")
        PRIVATE = "private", _("Private: only its players and organizers")

    class Venue(models.TextChoices):
        ONLINE = "online", _("Online")
        IN_PERSON = "in_person", _("At real tables")

    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    slug = models.SlugField(_("short name"), unique=True, help_text=_("Used in its address."))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    description = models.TextField(_("description"), blank=True, max_length=10_000)
    status = models.CharField(_("status"), max_length=20, choices=Status, default=Status.DRAFT)
    visibility = models.CharField(
        _("visibility"), max_length=20, choices=Visibility, default=Visibility.PUBLIC
    )
    venue = models.CharField(_("played"), max_length=20, choices=Venue, default=Venue.ONLINE)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    starts_at = models.DateTimeField(
        _("starts at"), null=True, blank=True, help_text=_("No online table opens before this.")
    )
    rules = models.JSONField(_("rules"), default=standard_rules)
    auto_advance = models.BooleanField(
        _("draw each round automatically"),
        default=True,
        help_text=_("The next round or stage is drawn as soon as the results it needs are in."),
    )
    approve_cuts = models.BooleanField(
        _("approve each cut"),
        default=False,
        help_text=_("The next stage waits for you, so that scores can be checked first."),
    )
    created_at = models.DateTimeField(auto_now_add=True)

    # Counts every change, for pages that follow the event.
    revision = models.PositiveIntegerField(default=0, editable=False)
    # Counts the changes that can move the standings or the draw, then how far the draw has got.
    history_revision = models.PositiveIntegerField(default=0, editable=False)
    advanced_revision = models.PositiveIntegerField(default=0, editable=False)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["status"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def rule_set(self) -> RuleSet:
        return resolve_rules(self.rules)

    @property
    def is_online(self) -> bool:
        return self.venue == self.Venue.ONLINE

    @property
    def is_being_set_up(self) -> bool:
        return self.status in (self.Status.DRAFT, self.Status.OPEN)

    @cached_property
    def team_size(self) -> int:
        """Players in one entry."""
        individuals = any(FORMATS[stage.format].individuals for stage in self.stages.all())
        return 1 if individuals else len(self.rule_set.side_seats[0])


class Logo(models.Model):
    """Kept in the database, so that both sizes and their backups need no file store."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="logo")
    content_type = models.CharField(max_length=20)
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Logo of {self.tournament}"


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=40)
    options = models.JSONField(default=dict, blank=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    play_all_games = models.BooleanField(default=False)
    # Empty means the format's own.
    tiebreaks = models.JSONField(default=list, blank=True)
    points = models.JSONField(default=dict, blank=True)
    margin_cap = models.PositiveIntegerField(null=True, blank=True)
    advance = models.PositiveIntegerField(null=True, blank=True)
    cut_tie = models.CharField(max_length=10, default=CutTie.LOT.value)
    # Differences from the tournament's rules, and from the stage's for some of its rounds.
    rules = models.JSONField(default=dict, blank=True)
    round_rules = models.JSONField(default=list, blank=True)
    random_seed = models.BigIntegerField(default=new_random_seed)
    # Set when its field is fixed.
    started_at = models.DateTimeField(null=True, blank=True)
    # When open play stops seating people.
    closes_at = models.DateTimeField(null=True, blank=True)
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="stage_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.label}"

    @property
    def label(self) -> str:
        return FORMATS[self.format].label


class Entry(models.Model):
    """A pair, or one player."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Active")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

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

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="waits_once")]

    def __str__(self) -> str:
        return self.player.name


class HistoryLine(models.Model):
    """Who changed what in a tournament, and when. With no actor, the site did it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="history")
    at = models.DateTimeField(auto_now_add=True)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    summary = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary
