from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "tournaments.notices"
    label = "notices"

    def ready(self) -> None:
        from tournaments.notices.choosing import close_feed
        from tournaments.players.links import link_replaced

        link_replaced.connect(close_feed)
