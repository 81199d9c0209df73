from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "tournaments.leagues"
    label = "leagues"

    def ready(self) -> None:
        from tournaments.events.tournaments import PARENTS
        from tournaments.leagues.leagues import league_of

        PARENTS.append(league_of)
