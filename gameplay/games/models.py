import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 150
STAND_IN_LEVEL = "standard"


class Game(models.Model):
    """What is fixed before anyone sits, and a summary of the log for other apps to filter on."""

    class Kind(models.TextChoices):
        PRACTICE = "practice", _("Practice game")
        FRIENDLY = "friendly", _("Friendly game")
        MATCH = "match", _("Match")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("In play")
        PAUSED = "paused", _("Paused")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")

    OPEN = (Status.WAITING, Status.PLAYING, Status.PAUSED)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    rules = models.JSONField()
    engine_version = models.PositiveSmallIntegerField()
    seed = models.BinaryField(max_length=32)
    commitment = models.CharField(max_length=64)
    first_dealer = models.PositiveSmallIntegerField(null=True, blank=True)
    use_nonces = models.BooleanField(default=True)
    side_names = models.JSONField(default=list, blank=True)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    bank_seconds = models.PositiveIntegerField(null=True, blank=True)
    stand_in_level = models.CharField(max_length=20, default=STAND_IN_LEVEL)
    created_at = models.DateTimeField(auto_now_add=True)

    # Copied from the log, in the transaction of the entry that changes them.
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    hand_number = models.PositiveSmallIntegerField(default=0)
    scores = models.JSONField(default=list, blank=True)
    # Also true of a game that is held before its deal, whose status is still `waiting`.
    paused = models.BooleanField(default=False)
    downtime_counted_to = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.id}"


class Seat(models.Model):
    """Whose seat it is, and whether they are there. Copied from the log, for queries."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField(default=0)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="game_seats"
    )
    bot_level = models.CharField(max_length=20, blank=True)
    has_sat = models.BooleanField(default=False)
    has_stand_in = models.BooleanField(default=False)
    absent_since = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="games_seat_index"),
            models.UniqueConstraint(fields=["game", "player"], name="games_one_seat_each"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.index}: {self.name}"

    @property
    def is_open(self) -> bool:
        return self.player_id is None and not self.bot_level


class LogEntry(models.Model):
    """One change to a game. Entries are only ever added, and count from 0 with no gap."""

    class Kind(models.TextChoices):
        CREATED = "created"
        SEAT_TAKEN = "seat_taken"
        REPLACED = "replaced"
        SAT = "sat"
        STAND_IN = "stand_in"
        STARTED = "started"
        MOVE = "move"
        CLAIMED = "claimed"
        DOWNTIME = "downtime"
        PAUSED = "paused"
        RESUMED = "resumed"
        TIME_ADDED = "time_added"
        TIME_UP = "time_up"
        CONCEDING = "conceding"
        PLAYING_ON = "playing_on"
        CONCEDED = "conceded"
        AWARDED = "awarded"
        ABANDONED = "abandoned"

    class Awaits(models.TextChoices):
        NOBODY = ""
        PERSON = "person"
        BOT = "bot"
        ONLY_BOTS = "only_bots"

    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=12, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # No constraint and no index: history outlives an account, and a move stays one cheap INSERT.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    bot_level = models.CharField(max_length=20, blank=True)
    # The play-outs allowed to a bot that searches. With the seed, they fix its decision.
    budget = models.PositiveIntegerField(null=True, blank=True)
    data = models.JSONField(default=dict, blank=True)

    # What the game waits for after this entry, so that owed work is found without a fold.
    next_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    awaits = models.CharField(max_length=10, choices=Awaits, blank=True)
    due = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="games_log_seq")]

    def __str__(self) -> str:
        return f"{self.seq}: {self.kind}"


class Review(models.Model):
    """The expert's opinion of a finished game, which grows a hand at a time. It holds no names."""

    class Status(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING, db_index=True)
    due = models.DateTimeField(default=timezone.now)
    hands_done = models.PositiveSmallIntegerField(default=0)
    judged = models.PositiveIntegerField(default=0)
    not_judged = models.PositiveIntegerField(default=0)
    chances = models.JSONField(default=list, blank=True)
    mistakes = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Heartbeat(models.Model):
    """One row: when the site was last known to be running."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Running at {self.at}"


class Outage(models.Model):
    """A gap in the heartbeat. No clock counts this time."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Down from {self.start} to {self.end}"
