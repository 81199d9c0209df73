from django.urls import path

from tournaments.desk.circuit import ladders, schedules, series
from tournaments.desk.circuit.home import home
from tournaments.desk.shell import View, club_page
from tournaments.players.roles import Power

_PAGES: list[tuple[str, View, str]] = [
    ("", home, "circuit_home"),
    ("schedules/new/<slug:slug>/", schedules.add, "circuit_schedule_add"),
    ("schedules/<int:pk>/", schedules.page, "circuit_schedule"),
    ("schedules/<int:pk>/settings/", schedules.settings, "circuit_schedule_settings"),
    ("ladders/new/<slug:slug>/", ladders.add, "circuit_ladder_add"),
    ("ladders/<int:pk>/", ladders.page, "circuit_ladder"),
    ("ladders/<int:pk>/settings/", ladders.settings, "circuit_ladder_settings"),
    ("ladders/<int:pk>/links/", ladders.links, "circuit_ladder_links"),
    ("series/new/<slug:slug>/", series.add, "circuit_series_add"),
    ("series/<int:pk>/", series.page, "circuit_series"),
    ("series/<int:pk>/settings/", series.settings, "circuit_series_settings"),
]
urlpatterns = [
    path(route, club_page(Power.RUN_EVENTS, view), name=name) for route, view, name in _PAGES
]
