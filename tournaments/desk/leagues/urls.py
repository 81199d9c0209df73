from django.urls import path

from tournaments.desk.leagues import seasons, settings
from tournaments.desk.leagues.fixture import fixture
from tournaments.desk.leagues.overview import overview
from tournaments.desk.leagues.teams import links, teams
from tournaments.desk.shell import View, club_page
from tournaments.players.roles import Power

_PAGES: list[tuple[str, View, str]] = [
    ("", settings.leagues, "leagues"),
    ("new/in/<slug:slug>/", settings.add, "league_add"),
    ("<slug:slug>/", overview, "league"),
    ("<slug:slug>/settings/", settings.settings, "league_settings"),
    ("<slug:slug>/teams/", teams, "league_teams"),
    ("<slug:slug>/links/", links, "league_links"),
    ("<slug:slug>/seasons/new/", seasons.first, "league_season_add"),
    ("<slug:slug>/seasons/<int:number>/close/", seasons.close, "league_close"),
    ("<slug:slug>/fixtures/<int:pk>/", fixture, "league_fixture"),
]
urlpatterns = [
    path(route, club_page(Power.RUN_EVENTS, view), name=name) for route, view, name in _PAGES
]
