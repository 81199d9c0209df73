from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "tournaments.standings"
    label = "standings"

    def ready(self) -> None:
        from tournaments.events.changes import tournament_changed
        from tournaments.standings import tasks

        tournament_changed.connect(tasks.queue_after_change)
