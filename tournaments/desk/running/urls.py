from django.urls import path

from tournaments.desk.running import desk, entry, lists, match, pairing, results, rounds

_MATCH = "<int:pk>/matches/<int:match_pk>/"

urlpatterns = [
    path("<int:pk>/desk/", desk.desk, name="desk_run"),
    *(
        path(f"<int:pk>/desk/{name}/", desk.command, {"name": name}, name=f"desk_do_{name}")
        for name in desk.COMMANDS
    ),
    path("<int:pk>/desk/stand-ins/", desk.stand_ins, name="desk_stand_ins"),
    path("<int:pk>/desk/pair/", pairing.pair, name="desk_pair"),
    path("<int:pk>/matches/", lists.matches, name="desk_matches"),
    path(_MATCH, match.match, name="desk_match"),
    path(f"{_MATCH}result/", results.result, name="desk_result"),
    path(f"{_MATCH}confirm/", results.confirm_report, name="desk_confirm"),
    path(f"{_MATCH}stand-ins/", desk.stand_ins, name="desk_table_stand_ins"),
    path("<int:pk>/rounds/<int:round_pk>/", rounds.one_round, name="desk_round"),
    path("<int:pk>/entries/<int:entry_pk>/", entry.entry, name="desk_entry"),
    path("<int:pk>/history/", lists.history, name="desk_history"),
]
