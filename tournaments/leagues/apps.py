from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "tournaments.leagues"
    label = "leagues"
