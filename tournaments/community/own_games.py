"""Starting a practice or a friendly game, as opposed to one that an event opens."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.games.models import Game
from gameplay.games.services import SeatPlan, create_game
from tournaments.community.limits import one_at_a_time, require_pace
from tournaments.players.models import Player
from tournaments.players.sanctions import require_good_standing

GAMES_AN_HOUR = 120


@transaction.atomic
def start_own_game(
    *,
    seats: Sequence[SeatPlan],
    by: Player,
    rules: object = None,
    turn_seconds: int | None = None,
    bank_seconds: int | None = None,
) -> Game:
    """It is a practice game unless it has a seat for another person."""
    require_good_standing(by, None)
    one_at_a_time(by)
    require_pace(
        Game.objects.filter(host=by),
        most=GAMES_AN_HOUR,
        within=timedelta(hours=1),
        dated_by="created_at",
        refusal=_("You have started %d games this hour. Go back to one of them, or try later.")
        % GAMES_AN_HOUR,
    )
    alone = all(seat.bot_level or seat.player_id == by.pk for seat in seats)
    return create_game(
        rules=rules,
        seats=seats,
        kind=Game.Kind.PRACTICE if alone else Game.Kind.FRIENDLY,
        turn_seconds=turn_seconds,
        bank_seconds=bank_seconds,
        host_id=by.pk,
    )
