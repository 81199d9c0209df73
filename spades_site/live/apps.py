from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "spades_site.live"
    label = "live"

    def ready(self) -> None:
        # Workers have no sockets, but their moves must be published too.
        from gameplay.games.signals import game_changed

        from .tables import publish_change

        game_changed.connect(publish_change)
