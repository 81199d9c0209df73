from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "tournaments.notices"
    label = "notices"
