"""What a tournament does by itself: deal with no-shows, count games, draw on and open tables."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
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
    news = MatchGame.objects.filter(
        Q(game__status__in=ENDED) | Q(game__status__in=STARTED_GAME, match__pinned=False),
        state=MatchGame.State.OPEN,
        match__tournament__in=running,
    )
    begun_since = Stage.objects.filter(
        tournament=OuterRef("tournament"), number__gt=OuterRef("number"), started_at__isnull=False
    )
    timed_out = Stage.objects.filter(
        ~Exists(begun_since), tournament__in=running, closed=False, closes_at__lte=timezone.now()
    )
    short = short_tables(MatchGame.objects.filter(match__tournament__in=running))
    return {
        *(table.terms.tournament_id for table in short if table.steps_due()),
        *running.filter(advanced_revision__lt=F("history_revision")).values_list("pk", flat=True),
        *news.values_list("match__tournament", flat=True),
        *timed_out.values_list("tournament", flat=True),
        *holding_others_up().filter(tournament__in=running).values_list("tournament", flat=True),
        *due_to_open()
        .filter(tournament__in=running)
        .order_by()
        .values_list("tournament", flat=True),
    }


@transaction.atomic
def advance(tournament_id: int) -> bool:
    """Gives True if there is more to do at once."""
    tournament = lock_tournament(tournament_id)
    if tournament.status != Tournament.Status.RUNNING:
        return False
    ruled = deal_with_absences(tournament, BATCH)
    counted = count_games(tournament, BATCH)
    state = settle(tournament)
    closes_at = state.stage.closes_at
    if closes_at and closes_at <= timezone.now() and not state.stage.closed:
        state = progress.call_time(tournament, state, None)
    while _draw_onward(tournament, state):
        state = settle(tournament)
    opened, terms = 0, settings_of(tournament)
    for match in due_to_open().filter(tournament=tournament).select_related("round")[:BATCH]:
        opened += open_table(tournament, state.facts.plan, match, terms)
    touch(tournament)
    tournament.advanced_revision = tournament.history_revision
    tournament.save(update_fields=["advanced_revision"])
    return BATCH in (ruled, counted, opened)


def _draw_onward(tournament: Tournament, state: StageState) -> bool:
    if sum(entrant.withdrawal_order is None for entrant in state.facts.entrants) < 2:
        # With nobody left to play there is nothing to approve, so let the event end.
        return progress.draw_onward(tournament, state, None, may_cut=True)
    return tournament.auto_advance and progress.draw_onward(
        tournament, state, None, may_cut=not tournament.approve_cuts
    )
