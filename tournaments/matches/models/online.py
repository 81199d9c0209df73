"""The games of online matches, and the terms on which an event plays them."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay.bots import LEVELS
from gameplay.games.models import STAND_IN_LEVEL, Game
from tournaments.events.models import Tournament
from tournaments.matches.models.draw import Match
from tournaments.players.models import Player

_A_DAY_IN_SECONDS = 24 * 60 * 60
_UP_TO_A_WEEK = [MinValueValidator(1), MaxValueValidator(7 * 24 * 60)]


def bot_levels() -> list[tuple[str, str]]:
    return list(LEVELS.items())


class OnlineSettings(models.Model):
    """An event with no row plays by the defaults."""

    class NoShow(models.TextChoices):
        BOT = "bot", _("A bot takes the seat")
        SUBSTITUTE = "substitute", _("A substitute is called")
        FORFEIT = "forfeit", _("The side forfeits")

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="online_settings")
    turn_seconds = models.PositiveIntegerField(
        _("seconds for each turn"),
        default=30,
        validators=[MinValueValidator(5), MaxValueValidator(_A_DAY_IN_SECONDS)],
    )
    bank_seconds = models.PositiveIntegerField(
        _("seconds in the bank"),
        default=120,
        validators=[MaxValueValidator(_A_DAY_IN_SECONDS)],
        help_text=_("Each player's reserve for a game, used when a turn runs over."),
    )
    stand_in = models.CharField(
        _("stand-in bot"),
        max_length=20,
        choices=bot_levels,
        default=STAND_IN_LEVEL,
        help_text=_("It plays for anyone who is out of time or away."),
    )
    grace_minutes = models.PositiveIntegerField(
        _("minutes of grace"),
        default=5,
        validators=_UP_TO_A_WEEK,
        help_text=_("How long a table waits for its players, before each game."),
    )
    no_show = models.CharField(
        _("when someone does not come"),
        max_length=10,
        choices=NoShow,
        default=NoShow.BOT,
        help_text=_("A call for a substitute shows the event's name to all the club's members."),
    )
    absence_minutes = models.PositiveIntegerField(
        _("minutes a side may be away"),
        default=10,
        validators=_UP_TO_A_WEEK,
        help_text=_("With none of its people at the table for this long, a side forfeits."),
    )
    # While a director holds the whole event, no table opens.
    paused = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return f"Online settings of {self.tournament}"


class MatchGame(models.Model):
    """An online game that was opened for a match."""

    class State(models.TextChoices):
        OPEN = "open"
        COUNTED = "counted"
        DROPPED = "dropped"

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.PROTECT, related_name="match_game")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    # The indexes of the sides that forfeited the match, in this game or an earlier one.
    forfeits = models.JSONField(default=list)
    # The ids of the players for whom an organizer let a bot play. Their absence costs nothing.
    excused = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(state="open"), name="one_open_game"
            )
        ]

    def __str__(self) -> str:
        return f"Game of {self.match}"


class SeatOffer(models.Model):
    """A no-show's seat, offered to the club. It lapses once anyone, or a bot, has the seat."""

    match_game = models.ForeignKey(MatchGame, models.CASCADE, related_name="offers")
    seat = models.PositiveSmallIntegerField()
    absent = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match_game", "seat"], name="seat_offered_once")
        ]

    def __str__(self) -> str:
        return f"The seat of {self.absent}"
