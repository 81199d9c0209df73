from django.urls import path

from tournaments.desk.mail import announcements
from tournaments.desk.mail.outbox import outbox
from tournaments.desk.shell import club_page
from tournaments.players.roles import Power

urlpatterns = [
    path("", club_page(Power.RUN_EVENTS, outbox), name="mail_outbox"),
    path(
        "announcements/",
        club_page(Power.RUN_EVENTS, announcements.to_club),
        name="mail_announcements",
    ),
    path("tournaments/<int:pk>/", announcements.to_entrants, name="desk_announce"),
]
