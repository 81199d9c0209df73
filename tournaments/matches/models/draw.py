"""Rounds, matches and their sides."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay.rules import RuleSet, resolve_rules
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.matches.models.tables import Table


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
    # Goes up when it is voided or gets other sides, so that an old scorecard cannot come back.
    sitting = models.PositiveIntegerField(default=0)
    # `{"game", "hand", "scores"}` from the scorecard, while it is played at a real table.
    live = models.JSONField(null=True)

    # Derived, and rewritten by `settle`.
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # It is the next match of everyone in it, and has its table.
    called = models.BooleanField(default=False)
    called_at = models.DateTimeField(null=True)
    # From 1, while it waits only for some table to free up.
    place_in_line = models.PositiveIntegerField(null=True)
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
