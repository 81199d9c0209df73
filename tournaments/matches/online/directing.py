"""What a director can do to games in play. Replacing a player is in `substitutes`."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.games import services as games
from gameplay.games.models import Game
from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Tournament
from tournaments.matches.models import Appearance, Match, MatchGame
from tournaments.matches.online.settings import settings_of
from tournaments.matches.online.tables import open_games
from tournaments.matches.settling import settle
from tournaments.players.models import Player


@transaction.atomic
def pause_table(*, match: Match, by: Player, reason: str = "") -> None:
    tournament, link = _lock_table(match, by)
    if not link.game.paused:
        games.pause_game(game=link.game, reason=reason, by=by)
        record(tournament, by, _with(reason, _("Paused %s.") % match))


@transaction.atomic
def resume_table(*, match: Match, by: Player) -> None:
    tournament, link = _lock_table(match, by)
    if link.game.paused:
        games.resume_game(game=link.game, by=by)
        record(tournament, by, _("Resumed %s.") % match)


@transaction.atomic
def pause_all(*, tournament: Tournament, by: Player, reason: str = "") -> None:
    """Stop every game, and open no table, until `resume_all`."""
    tournament = _hold(tournament, by, paused=True)
    for link in open_games(tournament).filter(game__paused=False):
        try:
            games.pause_game(game=link.game, reason=reason, by=by)
        except Conflict as refusal:
            if refusal.code != "game_over":
                raise
    record(tournament, by, _with(reason, _("Paused every table.")))


@transaction.atomic
def resume_all(*, tournament: Tournament, by: Player) -> None:
    tournament = _hold(tournament, by, paused=False)
    for link in open_games(tournament).filter(game__paused=True):
        games.resume_game(game=link.game, by=by)
    record(tournament, by, _("Resumed every table."))


@transaction.atomic
def add_time(*, match: Match, seconds: int, by: Player, player: Player | None = None) -> None:
    """To a player's bank, or with no player to the game's time limit."""
    tournament, link = _lock_table(match, by)
    seat = link.game.seats.filter(player=player).first() if player else None
    if player and seat is None:
        raise Invalid(_("%s has no seat at this table.") % player.name)
    games.add_time(game=link.game, seconds=seconds, seat=seat.index if seat else None, by=by)
    facts = {"seconds": seconds, "match": match, "name": player}
    sentence = (
        _("Gave %(name)s %(seconds)d more seconds in %(match)s.")
        if player
        else _("Added %(seconds)d seconds to the time limit of %(match)s.")
    )
    record(tournament, by, sentence % facts)


@transaction.atomic
def restart_game(*, match: Match, by: Player) -> None:
    """Throw the game away, and open another with new cards. Earlier games of the match stand."""
    tournament, link = _lock_table(match, by)
    if link.match.round.deal_seed and link.game.status != Game.Status.WAITING:
        raise Conflict(_("A duplicate game cannot be restarted: its players have seen the cards."))
    settle(tournament)
    games.abandon_game(game=link.game, reason=_("The director restarted this game."))
    link.state = MatchGame.State.DROPPED
    link.save(update_fields=["state"])
    if link.forfeits:
        # Those who forfeited in it are due again, and may since have sat down elsewhere.
        Appearance.objects.filter(side__match=match).update(live=False)
    record(tournament, by, _("Restarted the game of %s.") % match)


@transaction.atomic
def award_game(*, match: Match, winner: int, by: Player, reason: str = "") -> None:
    """It counts as one game of the match. Any other sides are placed by their scores."""
    tournament, link = _lock_table(match, by)
    names, scores = link.game.side_names, link.game.scores
    if winner not in range(len(names)) or winner in link.forfeits:
        sentence = _("Choose a side that is still playing at this table.")
        raise Invalid(sentence, fields={"winner": sentence})
    others = [score for side, score in enumerate(scores) if side != winner]
    places = [
        1 if side == winner else 2 + sum(other > score for other in others)
        for side, score in enumerate(scores)
    ]
    told = reason or _("The director awarded the game.")
    games.award_game(game=link.game, places=places, reason=told, by=by)
    facts = {"match": match, "name": names[winner]}
    record(tournament, by, _with(reason, _("Awarded a game of %(match)s to %(name)s.") % facts))


def _lock_table(match: Match, by: Player) -> tuple[Tournament, MatchGame]:
    tournament = lock_as_organizer(match.tournament_id, by)
    link = open_games(tournament).filter(match=match).first()
    if link is None:
        raise Conflict(_("%s has no online game open.") % match, code="no_game")
    return tournament, link


def _hold(tournament: Tournament, by: Player, *, paused: bool) -> Tournament:
    tournament = lock_as_organizer(tournament.pk, by)
    require_running(tournament)
    if not tournament.is_online:
        raise Conflict(_("%s is played at real tables.") % tournament.name)
    terms = settings_of(tournament)
    terms.paused = paused
    terms.save()
    return tournament


def _with(reason: str, sentence: str) -> str:
    return f"{sentence} {reason}".strip()
