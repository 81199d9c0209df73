from django.urls import include, path, re_path

from api import (
    analysis,
    brackets,
    challenges,
    clashes,
    clubs,
    community,
    directing,
    door,
    entries,
    exports,
    games,
    ladders,
    leagues,
    matches,
    notices,
    online,
    own_data,
    plans,
    players,
    progress,
    registration,
    results,
    rooms,
    rosters,
    rounds,
    rules,
    rulings,
    schedules,
    scorecards,
    series,
    staff,
    standings,
    tokens,
    tournaments,
    webhooks,
)
from api.errors import no_such_route
from api.schema_view import docs, schema

_SUBJECTS = (
    *(rules, plans, clubs, tournaments, progress, entries, rosters, rulings),
    *(rounds, matches, brackets, results, standings, exports, games, community),
    *(rooms, scorecards),
    *(staff, own_data, tokens, webhooks),
    *(online, directing, clashes),
    *(registration, door),
    *(players, leagues, schedules, ladders, challenges, series, notices, analysis),
)
version_1 = [route for subject in _SUBJECTS for route in subject.urlpatterns]

urlpatterns = [
    path("v1/", include((version_1, "api"))),
    path("v1/schema/", schema, name="api-schema"),
    path("docs/", docs, name="api-docs"),
    re_path(r"", no_such_route),
]
