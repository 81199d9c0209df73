from django.urls import path

from spades_site.pages.circuit import challenge, ladder, schedule, series

_LADDER = "ladders/<slug:slug>/"
_CLIMBER = f"{_LADDER}climbers/<int:pk>/"

urlpatterns = [
    path(_LADDER, ladder.ladder, name="ladder"),
    path(f"{_LADDER}join/", ladder.join, name="ladder-join"),
    path(f"{_CLIMBER}accept/", ladder.accept_partner, name="ladder-accept-partner"),
    path(f"{_CLIMBER}leave/", ladder.leave, name="ladder-leave"),
    path(f"{_CLIMBER}challenge/", challenge.challenge, name="ladder-challenge"),
    path(f"{_LADDER}challenges/<int:pk>/", challenge.answer, name="ladder-answer"),
    path("series/<slug:slug>/", series.series, name="series"),
    path("schedules/<slug:slug>/", schedule.schedule, name="schedule"),
]
