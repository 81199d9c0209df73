from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "spades_site.live"
    label = "live"

    def ready(self) -> None:
        # Workers have no sockets, but their moves must be published too.
        from gameplay.games.signals import game_changed, game_finished, game_started
        from tournaments.community.signals import listener_changed, room_changed
        from tournaments.events.changes import tournament_changed
        from tournaments.players.sanctions import sanctions_changed
        from tournaments.standings.counting import standings_counted

        from .boards import publish_tournament
        from .chat_rooms import publish_listener, publish_match_players, publish_room
        from .tables import publish_change

        game_changed.connect(publish_change)
        tournament_changed.connect(publish_tournament)
        standings_counted.connect(publish_tournament)
        room_changed.connect(publish_room)
        listener_changed.connect(publish_listener)
        sanctions_changed.connect(publish_listener)
        game_started.connect(publish_match_players)
        game_finished.connect(publish_match_players)
