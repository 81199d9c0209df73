from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay.games.models import Game
from tournaments.events.models import Tournament
from tournaments.matches.models import Match
from tournaments.players.models import REASON_LENGTH, Club, Player

MESSAGE_LENGTH = 300
HEADLINE_LENGTH = 120
NOTE_LENGTH = 200


class ChatRoom(models.Model):
    """The chat at a game, or with no game a club's own. `club` is who moderates it."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="rooms")
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="room")
    # Counts the messages that came and went, so that a socket can tell that it is behind.
    version = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(game=None), name="one_room_a_club"
            )
        ]

    def __str__(self) -> str:
        return f"Chat of {self.game or self.club}"


class Phrase(models.TextChoices):
    """Not even "Well played" or "Oops", which would tell a partner what to make of a card."""

    HELLO = "hello", _("Hello, everyone")
    GOOD_LUCK = "good_luck", _("Good luck")
    THANKS = "thanks", _("Thank you")
    ONE_MOMENT = "one_moment", _("One moment, please")
    BACK = "back", _("I’m back")
    SLOW = "slow", _("My connection is slow")
    GOOD_GAME = "good_game", _("Good game")


class Message(models.Model):
    """Either typed `text` or a `phrase`. A removed one is kept, for staff alone."""

    room = models.ForeignKey(ChatRoom, models.CASCADE, related_name="messages", db_index=False)
    author = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    text = models.CharField(max_length=MESSAGE_LENGTH, blank=True)
    phrase = models.CharField(max_length=20, choices=Phrase, blank=True)
    at = models.DateTimeField(auto_now_add=True)
    removed_at = models.DateTimeField(null=True)
    removed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["room", "id"]), models.Index(fields=["author", "at"])]

    def __str__(self) -> str:
        return self.words

    @property
    def words(self) -> str:
        return self.text or str(self.get_phrase_display())


class Mute(models.Model):
    """`player` sees nothing that `muted` writes, anywhere."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mutes")
    muted = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "muted"], name="muted_once")]

    def __str__(self) -> str:
        return f"{self.player} muted {self.muted}"


class Presence(models.Model):
    """Someone who has a club's chat open. The process that holds their socket renews it."""

    room = models.ForeignKey(ChatRoom, models.CASCADE, related_name="presences")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="present_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"


class Report(models.Model):
    """A complaint about a player, or about one of their messages, for the room's moderators."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        UPHELD = "upheld", _("Acted on")
        DISMISSED = "dismissed", _("Dismissed")

    room = models.ForeignKey(ChatRoom, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Report about {self.player}"


class Wanted(models.Model):
    """A call for a partner or a substitute, for one event or in general."""

    class Kind(models.TextChoices):
        PARTNER = "partner", _("Partner wanted")
        SUBSTITUTE = "substitute", _("Substitute wanted")

    club = models.ForeignKey(Club, models.CASCADE, related_name="wanted")
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="wanted")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "wanted"

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.author}"


class Answer(models.Model):
    wanted = models.ForeignKey(Wanted, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["wanted", "player"], name="answered_once")]

    def __str__(self) -> str:
        return f"Answer of {self.player}"


class ClubTable(models.Model):
    """A friendly game that was opened in a club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    game = models.OneToOneField(Game, models.CASCADE, related_name="club_table")
    preset = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"Table at {self.club}"


class Sighting(models.Model):
    """A keyed hash of a device or an address from which a player came to a match's table."""

    class Kind(models.TextChoices):
        DEVICE = "device", _("Same device")
        ADDRESS = "address", _("Same address")

    match = models.ForeignKey(Match, models.CASCADE, related_name="sightings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=32)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "digest", "player"], name="sighted_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.match}"


class Announcement(models.Model):
    """To a tournament's entrants, or with no tournament to the club's members."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    subject = models.CharField(max_length=HEADLINE_LENGTH)
    body = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)
    # How many people it was for.
    reached = models.PositiveIntegerField()
    taken_down = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.subject
