from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay.games.models import Game
from gameplay.rules import RuleSet, resolve_rules
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.players.models import Player


class Starter(models.Model):
    """An entry in a stage's field. For a later stage, these rows are the cut."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="starters")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="starts")
    seed = models.PositiveIntegerField()

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "seed"], name="starter_seed"),
            models.UniqueConstraint(fields=["stage", "entry"], name="starter_entry"),
        ]

    def __str__(self) -> str:
        return f"{self.seed}. {self.entry}"


class Adjustment(models.Model):
    """Standing points given or taken by an organizer. The reason is public."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    points = models.FloatField()
    reason = models.CharField(max_length=200)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.points:+g}: {self.reason}"


class ByeRequest(models.Model):
    """An entry's wish to sit out a round that has not been drawn."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="bye_requests")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bye_requests")
    round = models.PositiveSmallIntegerField()
    points = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry", "round"], name="one_bye_request")
        ]

    def __str__(self) -> str:
        return f"{self.entry}, round {self.round}"


class Round(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=100)
    rules = models.JSONField()
    # In duplicate, the secret from which every table's deals come.
    deal_seed = models.BinaryField(null=True, max_length=32)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="round_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def rule_set(self) -> RuleSet:
        return resolve_rules(self.rules)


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


class Match(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READY = "ready", _("Ready")
        PLAYING = "playing", _("Playing")
        REPORTED = "reported", _("Reported")
        DISPUTED = "disputed", _("Disputed")
        FINISHED = "finished", _("Finished")
        VOID = "void", _("Void")

    # Both sides are known and there is no confirmed result.
    OPEN = (Status.READY, Status.PLAYING, Status.REPORTED, Status.DISPUTED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    # The format's name for it. Empty once its draw is taken back and only its history remains.
    key = models.CharField(max_length=40, blank=True)
    number = models.PositiveIntegerField(null=True)
    title = models.CharField(max_length=100)
    position = models.PositiveIntegerField()
    group = models.PositiveSmallIntegerField(null=True)
    bracket = models.CharField(max_length=20, blank=True)
    playoff = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    # `{"points", "requested"}` for a bye that was paired as one.
    bye = models.JSONField(null=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="matches")
    starts_at = models.DateTimeField(null=True)
    # Once it has begun or has a result, its sides' entries are facts and no longer follow.
    pinned = models.BooleanField(default=False)
    # The places by which a bracket goes on, where a correction let later matches stand.
    onward_places = models.JSONField(null=True)

    # Derived, and rewritten by `settle`.
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # It is the next match of everyone in it, and has its table.
    called = models.BooleanField(default=False)
    # `{"outcome", "places", "forfeits"}` for a bye, or a forfeit by withdrawal.
    walkover = models.JSONField(null=True)

    class Meta:
        ordering = ["round__stage__number", "round__number", "position", "id"]
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["tournament"], condition=models.Q(called=True), name="called")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "key"], condition=~models.Q(key=""), name="match_key"
            ),
            models.UniqueConstraint(
                fields=["table"], condition=models.Q(called=True), name="one_match_a_table"
            ),
        ]

    def __str__(self) -> str:
        return _("Match %d") % self.number if self.number else self.title


class Side(models.Model):
    """Where a side comes from: seeds in the stage's field, a place in a match, or neither."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="sides")
    index = models.PositiveSmallIntegerField()
    seeds = models.JSONField(default=list)
    from_match = models.CharField(max_length=40, blank=True)
    from_place = models.PositiveSmallIntegerField(null=True)
    # Such as "Winner of match 12", to show until it is known.
    label = models.CharField(max_length=100, blank=True)

    # Derived, and rewritten by `settle`, until the match is pinned.
    entries: "models.ManyToManyField[Entry, SideEntry]" = models.ManyToManyField(
        Entry, through="SideEntry", related_name="sides"
    )
    known = models.BooleanField(default=False)
    # Seats that no entry fills: for bots online, and for stand-ins at a real table.
    bots = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="side_index")]

    def __str__(self) -> str:
        return f"Side {self.index} of {self.match}"


class SideEntry(models.Model):
    side = models.ForeignKey(Side, models.CASCADE, related_name="members")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["side", "position"], name="side_position")]

    def __str__(self) -> str:
        return str(self.entry)


class Appearance(models.Model):
    """Who really played, whatever became of the entry later."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="appearances")
    player = models.ForeignKey(Player, models.PROTECT, related_name="appearances")
    position = models.PositiveSmallIntegerField()
    # True from when an online table opens until its match ends.
    live = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["side", "position"], name="appearance_position"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(live=True), name="one_live_match_each"
            ),
        ]

    def __str__(self) -> str:
        return str(self.player)


class Substitution(models.Model):
    """One player in place of another, for one match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="substitutions")
    replaced = models.ForeignKey(Player, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="substitutions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "replaced"], name="replaced_once")]

    def __str__(self) -> str:
        return f"{self.player} for {self.replaced}"


class MatchGame(models.Model):
    """An online game that was opened for a match."""

    class State(models.TextChoices):
        OPEN = "open"
        COUNTED = "counted"
        DROPPED = "dropped"

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.PROTECT, related_name="match_game")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(state="open"), name="one_open_game"
            )
        ]

    def __str__(self) -> str:
        return f"Game of {self.match}"


class Result(models.Model):
    """One version of a match's result. A correction adds a version and overwrites nothing."""

    class Status(models.TextChoices):
        REPORTED = "reported", _("Reported")
        DISPUTED = "disputed", _("Disputed")
        CONFIRMED = "confirmed", _("Confirmed")
        SUPERSEDED = "superseded", _("Superseded")
        VOIDED = "voided", _("Voided")

    PENDING = (Status.REPORTED, Status.DISPUTED)

    match = models.ForeignKey(Match, models.PROTECT, related_name="results")
    version = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=12, choices=Status)
    outcome = models.CharField(max_length=10)
    places = models.JSONField()
    forfeits = models.JSONField(default=list)
    # The figures of each game, as `formats.model.GameScore` names them.
    games = models.JSONField(default=list)
    # Each game's score sheet, or None where only scores or places were given.
    sheets = models.JSONField(default=list)
    # With no author, it was played online and confirmed itself.
    entered_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    reporting_side = models.PositiveSmallIntegerField(null=True)
    entered_at = models.DateTimeField(auto_now_add=True)
    confirmed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="result_version"),
            models.UniqueConstraint(
                fields=["match"],
                condition=models.Q(status="confirmed"),
                name="one_confirmed_result",
            ),
        ]

    def __str__(self) -> str:
        return f"Version {self.version} of the result of {self.match}"
