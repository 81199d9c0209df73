from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "tournaments.hall"
    label = "hall"
