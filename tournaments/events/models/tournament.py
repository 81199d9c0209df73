from datetime import datetime, timedelta
from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from gameplay.rules import RuleSet, resolve_rules
from tournaments.formats import FORMATS, MAX_ENTRIES
from tournaments.players.models import NAME_LENGTH, REASON_LENGTH, Club, Player, Visitor
from tournaments.players.roles import Power
from tournaments.players.zones import validate_time_zone

MAX_CHECK_IN_MINUTES = 7 * 24 * 60
_FIELD_SIZES = [MinValueValidator(2), MaxValueValidator(MAX_ENTRIES)]
_ANNOUNCED = ~models.Q(status="draft") & ~models.Q(status="cancelled", was_draft=True)


def standard_rules() -> dict[str, object]:
    return resolve_rules().to_json()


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
    def organized_by(
        self, visitor: Visitor, power: Power = Power.RUN_EVENTS
    ) -> "TournamentQuerySet":
        return self.filter(club__in=Club.objects.organized_by(visitor, power))

    def announced(self) -> "TournamentQuerySet":
        """Neither a draft, nor cancelled while it was one."""
        return self.filter(_ANNOUNCED)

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
            audience |= models.Q(pk__in=visitor.substitutions.values("match__tournament"))
            # Whoever is in one of a league's squads follows all its divisions.
            leagues = visitor.squads.exclude(role="invited").values("team__league")
            audience |= models.Q(division__season__league__in=leagues)
        organized = models.Q(club__in=Club.objects.organized_by(visitor, Power.SEE_EVENTS))
        return self.filter(organized | (_ANNOUNCED & audience))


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

    class Seeding(models.TextChoices):
        LISTED = "listed", _("As the entries are listed")
        RATING = "rating", _("By rating")
        RANDOM = "random", _("At random")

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
    seeding = models.CharField(
        _("seeding at the start"),
        max_length=10,
        choices=Seeding,
        default=Seeding.LISTED,
        help_text=_("How those who came are put in order, also when it starts by itself."),
    )
    created_at = models.DateTimeField(auto_now_add=True)
    # It holds a lone match, such as a ladder's challenge. It is in no list of events, and no title.
    one_match = models.BooleanField(default=False, editable=False)

    takes_registration = models.BooleanField(
        _("players register themselves"),
        default=False,
        help_text=_("From when the tournament is open until it starts."),
    )
    max_entries = models.PositiveIntegerField(
        _("most entries"),
        null=True,
        blank=True,
        validators=_FIELD_SIZES,
        help_text=_("Those who register after that join a wait-list. Empty means no cap."),
    )
    check_in_minutes = models.PositiveIntegerField(
        _("minutes of check-in"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_CHECK_IN_MINUTES)],
        help_text=_(
            "Check-in opens this long before the start, which drops those who have not checked "
            "in. Empty means that everyone entered plays."
        ),
    )
    auto_start = models.BooleanField(
        _("start by itself"),
        default=False,
        help_text=_("At its start time, with the plan fitted to those who came."),
    )
    min_entries = models.PositiveIntegerField(
        _("fewest entries"),
        null=True,
        blank=True,
        validators=_FIELD_SIZES,
        help_text=_("With fewer, not counting bots that fill up, it is cancelled instead."),
    )
    fill_to = models.PositiveIntegerField(
        _("fill up with bots to"),
        null=True,
        blank=True,
        validators=_FIELD_SIZES,
        help_text=_("This many entries. A bot also partners an odd player. Empty means no bots."),
    )
    fill_level = models.CharField(_("strength of those bots"), max_length=20, default="standard")
    entry_fee = models.CharField(
        _("entry fee"),
        max_length=200,
        blank=True,
        help_text=_("As players should read it. The site takes no payments."),
    )
    # What each place wins, in words, from first place down.
    prizes = models.JSONField(_("prizes"), default=list, blank=True)
    cancel_reason = models.CharField(max_length=REASON_LENGTH, blank=True, editable=False)
    # Set on cancelling, so that a cancelled draft stays hidden.
    was_draft = models.BooleanField(default=False, editable=False)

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

    @property
    def check_in_opens_at(self) -> datetime | None:
        if self.check_in_minutes is None or self.starts_at is None:
            return None
        return self.starts_at - timedelta(minutes=self.check_in_minutes)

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
