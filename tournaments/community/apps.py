from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "tournaments.community"
    label = "community"
