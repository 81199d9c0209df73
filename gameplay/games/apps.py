from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "gameplay.games"
    label = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Tasks are queued by name, and only a worker looks for them unprompted.
        from . import tasks  # noqa: F401
