"""Fills a site's database, and prints what a client needs as JSON.

python -m benchmarks.load.fixtures TABLES ENTRIES
"""

import json
import os
import sys
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "spades_site.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.contrib import auth  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import connection, transaction  # noqa: E402

from benchmarks.load.players import Seating, choice  # noqa: E402
from gameplay import rules as engine  # noqa: E402
from gameplay.games import services, store  # noqa: E402
from gameplay.games.draft import Draft  # noqa: E402
from gameplay.games.models import Game, LogEntry  # noqa: E402
from spades_site import startup  # noqa: E402
from tests.events import Event, work  # noqa: E402
from tournaments.matches import progress  # noqa: E402
from tournaments.matches.claims import Claim, GameClaim, outcome_columns, outcome_of  # noqa: E402
from tournaments.matches.models import Result  # noqa: E402
from tournaments.matches.settling import settle  # noqa: E402
from tournaments.matches.state import read_current  # noqa: E402
from tournaments.players.accounts import create_account  # noqa: E402
from tournaments.players.models import Player  # noqa: E402
from tournaments.players.tokens import create_token  # noqa: E402

ROUNDS_PLAYED = 3
# Two hands. Views grow as a hand goes on, and again once there is a last hand to show.
MOST_MOVES = 112


def cookie_of(player: Player) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


@transaction.atomic
def table(number: int) -> Seating:
    players = [create_account(username=f"table{number}seat{seat}") for seat in range(4)]
    game = services.create_game(
        rules={"preset": "standard"},
        seats=[services.SeatPlan(player.name, player.pk) for player in players],
        kind=Game.Kind.FRIENDLY,
        turn_seconds=600,
    )
    draft = Draft(store.load(game.pk))
    for seat, player in enumerate(players):
        draft.add(LogEntry.Kind.SAT, seat=seat, actor_id=player.pk)
    draft.add(LogEntry.Kind.STARTED)
    for _ in range(number * 37 % MOST_MOVES):
        state = draft.snapshot.state
        assert state is not None
        legal = engine.legal(state)
        draft.add(LogEntry.Kind.MOVE, seat=state.turn, data=legal[choice(len(legal))].to_json())
    draft.commit()
    return Seating(f"/ws/games/{game.pk}/", [cookie_of(player) for player in players])


def swiss(entries: int) -> dict[str, Any]:
    """Some rounds are stored whole, since entering each result would take minutes."""
    with transaction.atomic():
        event = Event("swiss", entries, start=False, auto_advance=False, visibility="public")
        progress.start_tournament(tournament=event.tournament, by=event.organizer)
        for _ in range(ROUNDS_PLAYED):
            tournament = event.tournament
            plan, rules = read_current(tournament).facts.plan, tournament.rule_set
            called = tournament.matches.filter(called=True)
            claims = {match: Claim([GameClaim(scores=[500, match.pk % 499])]) for match in called}
            Result.objects.bulk_create(
                Result(
                    match=match,
                    version=1,
                    status=Result.Status.CONFIRMED,
                    **outcome_columns(outcome_of(claim, plan, rules)),
                )
                for match, claim in claims.items()
            )
            called.update(pinned=True)
            settle(tournament)
            progress.draw_next_round(tournament=tournament, by=event.organizer)
    work()
    return {
        "slug": tournament.slug,
        "token": create_token(player=event.organizer, name="load", can_write=True),
        "matches": list(tournament.matches.filter(called=True).values_list("pk", flat=True)),
    }


if __name__ == "__main__":
    tables, entries = map(int, sys.argv[1:])
    startup.migrate()
    made = {"event": entries and swiss(entries), "tables": [table(n) for n in range(tables)]}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")
    print(json.dumps(made))
