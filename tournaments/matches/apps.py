from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "tournaments.matches"
    label = "matches"

    def ready(self) -> None:
        from gameplay.games.signals import game_finished, game_started
        from tournaments.events.changes import tournament_changed
        from tournaments.matches import tasks

        tournament_changed.connect(tasks.queue_after_change)
        game_started.connect(tasks.queue_after_game)
        game_finished.connect(tasks.queue_after_game)
