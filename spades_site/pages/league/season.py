"""A league's own page, which shows one season, and joining its pool of substitutes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplay.games.models import Game
from gameplay.rules import headline, resolve_rules
from spades_site.pages.league.frame import act, feed_of, find_league, render_league
from spades_site.pages.tournament.polling import stamp_of, unchanged
from tournaments.leagues import pool
from tournaments.leagues.fixtures import fixtures, matches_of
from tournaments.leagues.history import champions_of
from tournaments.leagues.models import League, Season, SquadMember
from tournaments.leagues.nights import in_week_of, is_this_week, night_of_round
from tournaments.leagues.seasons import season_called
from tournaments.leagues.tables import tables_of
from tournaments.players.models import Player

SEATS_SHOWN = 10


@require_safe
@never_cache
def league(request: HttpRequest, slug: str) -> HttpResponse:
    found = find_league(request, slug)
    seasons = list(found.seasons.all())
    season = season_called(seasons, request.GET.get("season", ""))
    if season is None and "season" in request.GET:
        raise Http404
    nights = list(season.nights.all()) if season else []
    night = night_of_round(nights, request.GET.get("round", "")) if nights else None
    in_pool = list(found.pool.values_list("player", flat=True))
    revisions = list(season.divisions.values_list("tournament__revision")) if season else []
    games = Game.objects.filter(
        match_game__match__tournament__division__season__league=found, status__in=Game.OPEN
    )
    closings = [(each.pk, each.closed_at) for each in seasons]
    stamp = stamp_of(request, games, closings, revisions, night and night.pk, in_pool)
    if no_news := unchanged(request, stamp):
        return no_news
    champions = champions_of(found)
    own = SquadMember.objects.playing().filter(player=request.user.pk or 0, team__league=found)
    own_team = next((each.team for each in own.select_related("team__league")), None)
    context: dict[str, object] = {
        "stamp": stamp,
        "season": season,
        "seasons": [(each, champions.get(each.pk, [])) for each in reversed(seasons)],
        "own_team": own_team,
        "pool_size": len(in_pool),
        "in_pool": request.user.pk in in_pool,
        "seats": _open_seats(found),
        **feed_of(request, found.calendar_path),
    }
    if season and night:
        tables = tables_of(season)
        own_lines = (line for table in tables for line in table.lines if line.team == own_team)
        context |= {
            "own_entry": own_team and next((line.row["entry"]["id"] for line in own_lines), None),
            "nights": nights,
            "night": night,
            "is_this_week": is_this_week(night) and not season.closed_at,
            "fixtures": fixtures(in_week_of(night)),
            "tables": tables,
            "rules": _rules_of(season),
        }
    return render_league(request, found, "league", context)


@require_POST
def join_pool(request: HttpRequest, slug: str) -> HttpResponse:
    found = find_league(request, slug)

    def join(player: Player) -> str:
        pool.join_pool(league=found, by=player)
        return _("You are in the pool. You will be told when a team needs someone.")

    return act(request, found.get_absolute_url(), join)


@require_POST
def leave_pool(request: HttpRequest, slug: str) -> HttpResponse:
    found = find_league(request, slug)

    def leave(player: Player) -> str:
        pool.leave_pool(league=found, player_id=player.pk, by=player)
        return _("You have left the pool. Any seat that you took is still yours.")

    return act(request, found.get_absolute_url(), leave)


def _open_seats(league: League) -> list[dict[str, object]]:
    asked = list(pool.open_requests().filter(team__league=league)[:SEATS_SHOWN])
    if not asked:
        return []
    matches = matches_of(league).filter(pk__in=[each.match_id for each in asked])
    about = {fixture.id: fixture for fixture in fixtures(matches)}
    return [{"team": each.team, "fixture": about[each.match_id]} for each in asked]


def _rules_of(season: Season) -> str:
    rules = season.divisions.values_list("tournament__rules", flat=True)[0]
    return headline(resolve_rules(rules))
