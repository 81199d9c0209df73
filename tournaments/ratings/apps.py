from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "tournaments.ratings"
    label = "ratings"

    def ready(self) -> None:
        from tournaments.events.models import Tournament
        from tournaments.matches.seeding import ORDERS
        from tournaments.ratings import seeding

        ORDERS[Tournament.Seeding.RATING] = seeding.strongest_first
