"""An organizer lets bots play for people who are not at their online table."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.games.models import Game, Seat
from gameplay.games.selectors import game_view
from gameplay.games.services import hand_to_bot
from gameplay.refusals import Conflict
from tournaments.events.changes import lock_as_organizer, record
from tournaments.events.models import Tournament
from tournaments.matches.models import Match, MatchGame
from tournaments.players.models import Player


@transaction.atomic
def seat_bots_for_absent(*, tournament: Tournament, match: Match | None, by: Player) -> int:
    """Bots stand in for everyone who has not sat, in one match or at every open table.

    A player who comes later takes the seat back. Gives the number of seats handed over.
    """
    tournament = lock_as_organizer(tournament.pk, by)
    waiting = MatchGame.objects.filter(
        match__tournament=tournament, state=MatchGame.State.OPEN, game__status=Game.Status.WAITING
    )
    names = []
    for link in (waiting.filter(match=match) if match else waiting).select_related("game"):
        for index, seat in enumerate(game_view(link.game, None)["seats"]):
            if not (seat["sat"] or seat["bot"]):
                hand_to_bot(game=link.game, seat=index, by=by)
                names.append(seat["name"])
    if names:
        record(tournament, by, _("Let bots stand in for %s.") % ", ".join(names))
    return len(names)


@transaction.atomic
def seat_bot_for(*, match: Match, player: Player, by: Player) -> None:
    """A bot stands in for one player, who may have walked away in mid-game."""
    tournament = lock_as_organizer(match.tournament_id, by)
    seat = Seat.objects.filter(
        game__match_game__match=match, game__match_game__state=MatchGame.State.OPEN, player=player
    ).first()
    if seat is None:
        raise Conflict(_("%s has no seat at an open table of this match.") % player.name)
    hand_to_bot(game=seat.game, seat=seat.index, by=by)
    record(tournament, by, _("Let a bot stand in for %s.") % player.name)
