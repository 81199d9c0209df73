from django import template

from tournaments.desk.online.views import OnlineSettingsForm
from tournaments.events.models import Tournament
from tournaments.matches.calls import open_calls
from tournaments.matches.clashes import clashes_in
from tournaments.matches.models import Match
from tournaments.matches.online.forecast import forecast
from tournaments.matches.online.settings import settings_of
from tournaments.matches.online.tables import open_games
from tournaments.matches.substitutes import handovers_in
from tournaments.players.models import Player

register = template.Library()

CLASHES_SHOWN = 4


@register.inclusion_tag("desk/online/settings.html")
def online_settings(tournament: Tournament) -> dict[str, object]:
    return {"tournament": tournament, "form": OnlineSettingsForm(instance=settings_of(tournament))}


@register.simple_tag
def director_calls(tournament: Tournament) -> object:
    return open_calls(tournament)


@register.inclusion_tag("desk/online/pausing.html")
def pausing(tournament: Tournament) -> dict[str, object]:
    if not (tournament.is_online and tournament.status == Tournament.Status.RUNNING):
        return {}
    return {
        "tournament": tournament,
        "held": settings_of(tournament).paused,
        "paused": open_games(tournament).filter(game__paused=True).count(),
    }


@register.inclusion_tag("desk/online/table_state.html")
def table_state(tournament: Tournament, match: Match) -> dict[str, object]:
    return {
        "tournament": tournament,
        "call": open_calls(tournament).filter(match=match).first(),
        "paused": open_games(tournament).filter(match=match, game__paused=True).exists(),
        "forecast": forecast(match),
        "handovers": handovers_in(match),
    }


@register.inclusion_tag("desk/online/clashes.html")
def clash_warnings(tournament: Tournament, viewer: Player) -> dict[str, object]:
    clashes = clashes_in(tournament, viewer)
    return {"first": clashes[:CLASHES_SHOWN], "rest": clashes[CLASHES_SHOWN:]}
