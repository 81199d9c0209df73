"""An organizer lets bots play for people who are not at their online table.

That is a ruling: until the player comes back, or the match ends, their side cannot forfeit.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.games.models import Seat
from gameplay.games.services import hand_to_bot
from gameplay.refusals import Conflict
from tournaments.events.changes import lock_as_organizer, record
from tournaments.events.models import Tournament
from tournaments.matches.models import Match, MatchGame
from tournaments.matches.online.tables import open_games
from tournaments.players.models import Player


@transaction.atomic
def seat_bots_for_absent(*, tournament: Tournament, match: Match | None, by: Player) -> int:
    """Bots stand in for everyone who is away, in one match or at every open table.

    A player who comes later takes the seat back. Gives the number of seats handed over.
    """
    tournament = lock_as_organizer(tournament.pk, by)
    links = open_games(tournament)
    names = []
    for link in links.filter(match=match) if match else links:
        away = link.game.seats.filter(absent_since__isnull=False)
        seats = list(away.exclude(player__in=link.excused, has_stand_in=True))
        _excuse(link, seats, by)
        names += [seat.name for seat in seats]
    if names:
        record(tournament, by, _("Let bots stand in for %s.") % ", ".join(names))
    return len(names)


@transaction.atomic
def seat_bot_for(*, match: Match, player: Player, by: Player) -> None:
    """A bot stands in for one player, who may have walked away in mid-game."""
    tournament = lock_as_organizer(match.tournament_id, by)
    link = open_games(tournament).filter(match=match).first()
    seats = list(link.game.seats.filter(player=player)) if link else []
    if link is None or not seats:
        raise Conflict(_("%s has no seat at an open table of this match.") % player.name)
    _excuse(link, seats, by)
    record(tournament, by, _("Let a bot stand in for %s.") % player.name)


def _excuse(link: MatchGame, seats: list[Seat], by: Player) -> None:
    for seat in seats:
        hand_to_bot(game=link.game, seat=seat.index, by=by)
    link.excused = list({*link.excused, *(seat.player_id for seat in seats)})
    link.save(update_fields=["excused"])
