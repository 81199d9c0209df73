"""What a tournament does by itself: deal with no-shows, count games, draw on and open tables."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.events.changes import lock_tournament, touch
from tournaments.events.models import Stage, Tournament
from tournaments.matches import progress
from tournaments.matches.dated import holding_others_up
from tournaments.matches.models import MatchGame
from tournaments.matches.online.absences import short_tables
from tournaments.matches.online.counting import ENDED, count_games
from tournaments.matches.online.no_shows import deal_with_absences
from tournaments.matches.online.settings import settings_of
from tournaments.matches.online.tables import due_to_open, open_table
from tournaments.matches.settling import settle
from tournaments.matches.state import STARTED_GAME, StageState

# A large round is worked through in several transactions, so that nobody waits long for the lock.
BATCH = 64


def tournaments_behind(tournament_id: int | None = None) -> set[int]:
    """The running tournaments, or this one, that `advance` has something to do for."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    if tournament_id is not None:
        running = running.filter(pk=tournament_id)
    found = list(running.values_list("pk", "venue", "advanced_revision", "history_revision"))
    behind = {pk for pk, _venue, advanced, revision in found if advanced < revision}
    # The sweep asks each second, so a query is built only when an event could need it.
    venues = {venue for pk, venue, *_revisions in found if pk not in behind}
    if venues:
        behind |= _behind_the_clock(running)
    if Tournament.Venue.ONLINE in venues:
        behind |= _behind_online(running)
    return behind


def _behind_the_clock(running: QuerySet[Tournament]) -> set[int]:
    begun_since = Stage.objects.filter(
        tournament=OuterRef("tournament"), number__gt=OuterRef("number"), started_at__isnull=False
    )
    timed_out = Stage.objects.filter(
        ~Exists(begun_since), tournament__in=running, closed=False, closes_at__lte=timezone.now()
    )
    return {
        *timed_out.values_list("tournament", flat=True),
        *holding_others_up().filter(tournament__in=running).values_list("tournament", flat=True),
    }


def _behind_online(running: QuerySet[Tournament]) -> set[int]:
    games = MatchGame.objects.filter(match__tournament__in=running)
    news = games.filter(
        Q(game__status__in=ENDED) | Q(game__status__in=STARTED_GAME, match__pinned=False),
        state=MatchGame.State.OPEN,
    )
    to_open = due_to_open().filter(tournament__in=running).order_by()
    return {
        *(table.terms.tournament_id for table in short_tables(games) if table.steps_due()),
        *news.values_list("match__tournament", flat=True),
        *to_open.values_list("tournament", flat=True),
    }


@transaction.atomic
def advance(tournament_id: int) -> bool:
    """Gives True if there is more to do at once."""
    tournament = lock_tournament(tournament_id)
    if tournament.status != Tournament.Status.RUNNING:
        return False
    is_online = tournament.venue == Tournament.Venue.ONLINE
    ruled = deal_with_absences(tournament, BATCH) if is_online else 0
    counted = count_games(tournament, BATCH) if is_online else 0
    state = settle(tournament)
    closes_at = state.stage.closes_at
    if closes_at and closes_at <= timezone.now() and not state.stage.closed:
        state = progress.call_time(tournament, state, None)
    while _draw_onward(tournament, state):
        state = settle(tournament)
    opened = _open_tables(tournament, state) if is_online else 0
    touch(tournament)
    tournament.advanced_revision = tournament.history_revision
    tournament.save(update_fields=["advanced_revision"])
    return BATCH in (ruled, counted, opened)


def _open_tables(tournament: Tournament, state: StageState) -> int:
    due = due_to_open().filter(tournament=tournament).select_related("round")[:BATCH]
    terms = settings_of(tournament)
    return sum(open_table(tournament, state.facts.plan, match, terms) for match in due)


def _draw_onward(tournament: Tournament, state: StageState) -> bool:
    if sum(entrant.withdrawal_order is None for entrant in state.facts.entrants) < 2:
        # With nobody left to play there is nothing to approve, so let the event end.
        return progress.draw_onward(tournament, state, None, may_cut=True)
    return tournament.auto_advance and progress.draw_onward(
        tournament, state, None, may_cut=not tournament.approve_cuts
    )
