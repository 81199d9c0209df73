"""The routes of leagues: their seasons, teams, fixtures and pools of substitutes."""

from api.leagues import fixtures, leagues, pool, seasons, teams

urlpatterns = [
    route for subject in (leagues, seasons, teams, fixtures, pool) for route in subject.urlpatterns
]
