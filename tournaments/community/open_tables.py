"""Friendly games opened in a club, for whoever comes by."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.games.models import Game, Seat
from gameplay.games.services import SeatPlan, abandon_game
from gameplay.games.store import load
from gameplay.refusals import Conflict, Forbidden, Invalid
from gameplay.rules import PRESETS, Preset
from tournaments.community.joining import require_member
from tournaments.community.limits import one_at_a_time
from tournaments.community.models import ClubTable
from tournaments.community.own_games import start_own_game
from tournaments.players.clubs import organizes
from tournaments.players.models import Club, Player
from tournaments.players.roles import Power
from tournaments.players.sanctions import require_good_standing

# A host who has waited this long has gone. The table's own link still works.
LISTED_FOR = timedelta(hours=2)
TABLES_SHOWN = 30


@dataclass(frozen=True, slots=True)
class TableCard:
    game: Game
    preset: Preset
    seats: list[Seat]

    @classmethod
    def of(cls, table: ClubTable) -> "TableCard":
        return cls(table.game, PRESETS[table.preset], list(table.game.seats.all()))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if not seat.is_open]

    @property
    def free_seats(self) -> int:
        return sum(seat.is_open for seat in self.seats)

    @property
    def player_ids(self) -> list[int]:
        return [seat.player_id for seat in self.seats if seat.player_id]


def table_cards(club: Club) -> list[TableCard]:
    """The tables with a free seat, oldest first."""
    tables = _with_room(club).select_related("game").prefetch_related("game__seats")
    return [TableCard.of(table) for table in tables.order_by("id")[:TABLES_SHOWN]]


@transaction.atomic
def open_club_table(*, club: Club, preset: str, by: Player) -> ClubTable:
    require_member(by, club)
    if preset not in PRESETS:
        sentence = _("Choose one of these rules: %s.") % ", ".join(PRESETS)
        raise Invalid(sentence, fields={"preset": sentence})
    one_at_a_time(by)
    if _with_room(club).filter(game__host=by).exists():
        raise Conflict(_("You already have a table here. Close it before you open another."))
    rules = PRESETS[preset].rules
    seats = [SeatPlan(by.name, by.pk), *[SeatPlan()] * (rules.seats - 1)]
    game = start_own_game(rules=rules, seats=seats, by=by)
    return ClubTable.objects.create(club=club, game=game, preset=preset)


@transaction.atomic
def close_club_table(*, table: ClubTable, by: Player) -> None:
    if table.game.host_id != by.pk and not organizes(by, table.club_id, Power.MODERATE):
        raise Forbidden(_("Only its host or the club's organizers can close a table."))
    if load(table.game_id).status not in (Game.Status.WAITING, Game.Status.ABANDONED):
        raise Conflict(_("That game has begun."))
    abandon_game(game=table.game, reason=_("%s closed the table.") % by.name)


def require_welcome(player: Player, game: Game) -> None:
    """Before someone joins or sits. Whoever has sat, or is drawn in a match, may play it out."""
    own = game.seats.filter(player=player)
    if not (own if game.kind == Game.Kind.MATCH else own.filter(has_sat=True)).exists():
        require_good_standing(player, Club.objects.filter(tables__game=game).first())


def _with_room(club: Club) -> QuerySet[ClubTable]:
    free = Seat.objects.filter(game=OuterRef("game"), player=None, bot_level="")
    return club.tables.filter(
        Exists(free),
        game__status=Game.Status.WAITING,
        game__created_at__gt=timezone.now() - LISTED_FOR,
    )
