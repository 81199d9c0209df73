from django.urls import path

from spades_site.pages.league import feeds, fixture, listing, season, team

_LEAGUE = "leagues/<slug:slug>/"
_TEAM = f"{_LEAGUE}teams/<int:pk>/"
_FIXTURE = f"{_LEAGUE}fixtures/<int:pk>/"

urlpatterns = [
    path("leagues/", listing.leagues, name="leagues"),
    path(_LEAGUE, season.league, name="league"),
    path(f"{_LEAGUE}calendar.ics", feeds.league_feed, name="league-calendar"),
    path(f"{_LEAGUE}pool/join/", season.join_pool, name="league-join-pool"),
    path(f"{_LEAGUE}pool/leave/", season.leave_pool, name="league-leave-pool"),
    path(_TEAM, team.team, name="league-team"),
    path(f"{_TEAM}calendar.ics", feeds.team_feed, name="league-team-calendar"),
    path(f"{_TEAM}rename/", team.rename, name="league-team-rename"),
    path(f"{_TEAM}add/", team.add, name="league-team-add"),
    path(f"{_TEAM}join/", team.join, name="league-team-join"),
    path(f"{_TEAM}remove/", team.remove, name="league-team-remove"),
    path(f"{_TEAM}regulars/", team.regulars, name="league-team-regulars"),
    path(f"{_TEAM}captain/", team.captain, name="league-team-captain"),
    path(_FIXTURE, fixture.fixture, name="league-fixture"),
    path(f"{_FIXTURE}propose/", fixture.propose, name="league-propose"),
    path(f"{_FIXTURE}accept/", fixture.accept, name="league-accept"),
    path(f"{_FIXTURE}decline/", fixture.decline, name="league-decline"),
    path(f"{_FIXTURE}line-up/", fixture.line_up, name="league-line-up"),
    path(f"{_FIXTURE}ask/", fixture.ask, name="league-ask"),
    path(f"{_FIXTURE}cancel-seat/", fixture.cancel_seat, name="league-cancel-seat"),
    path(f"{_FIXTURE}take-seat/", fixture.take_seat, name="league-take-seat"),
    path(f"{_FIXTURE}no-show/", fixture.no_show, name="league-no-show"),
]
