from django.urls import include, path

from spades_site.pages import home

urlpatterns = [
    path("", home.home, name="home"),
    path("events/", home.events, name="events"),
    path("t/<slug:slug>/", include("spades_site.pages.tournament.urls")),
    path("t/<slug:slug>/register/", include("spades_site.pages.registration.urls")),
    path("t/<slug:slug>/embed/", include("spades_site.pages.embeds")),
    path("c/", include("spades_site.pages.club.urls")),
    path("", include("spades_site.pages.accounts")),
    path("", include("spades_site.pages.own_account")),
    path("", include("spades_site.pages.tokens")),
    path("", include("spades_site.pages.staff_invitation")),
    path("", include("spades_site.pages.games")),
    path("", include("spades_site.pages.learn")),
    path("", include("spades_site.pages.seat_offers")),
    path("", include("spades_site.pages.scorecard.urls")),
    path("", include("spades_site.pages.replay")),
    path("", include("spades_site.pages.player")),
    path("", include("spades_site.pages.league.urls")),
    path("", include("spades_site.pages.circuit.urls")),
    path("", include("spades_site.pages.notices.urls")),
]
