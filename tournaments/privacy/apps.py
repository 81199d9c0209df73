from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "tournaments.privacy"
    label = "privacy"

    def ready(self) -> None:
        from tournaments.events.merging import PREPARATIONS
        from tournaments.privacy import ladders, squads

        PREPARATIONS.extend([squads.prepare_merge, ladders.prepare_merge])
