"""What a tournament does by itself: count finished games, draw onward and open tables."""

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from gameplay.games.models import Game
from gameplay.games.selectors import game_sheet
from tournaments import formats
from tournaments.events.changes import lock_tournament, touch
from tournaments.events.models import Stage, Tournament
from tournaments.events.plans import plan_of
from tournaments.matches import progress
from tournaments.matches.appearances import pin
from tournaments.matches.claims import Claim, GameClaim, game_scores
from tournaments.matches.models import MatchGame
from tournaments.matches.online import due_to_open, open_table
from tournaments.matches.results import add_version, confirm
from tournaments.matches.settling import settle
from tournaments.matches.state import STARTED_GAME, StageState

# A large round is worked through in several transactions, so that nobody waits long for the lock.
BATCH = 64
_ENDED = (Game.Status.FINISHED, Game.Status.ABANDONED)


def tournaments_behind(tournament_id: int | None = None) -> set[int]:
    """The running tournaments, or this one, that `advance` has something to do for."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    if tournament_id is not None:
        running = running.filter(pk=tournament_id)
    news = MatchGame.objects.filter(
        Q(game__status__in=_ENDED) | Q(game__status__in=STARTED_GAME, match__pinned=False),
        state=MatchGame.State.OPEN,
        match__tournament__in=running,
    )
    timed_out = Stage.objects.filter(
        tournament__in=running, closed=False, closes_at__lte=timezone.now()
    )
    return {
        *running.filter(advanced_revision__lt=F("history_revision")).values_list("pk", flat=True),
        *news.values_list("match__tournament", flat=True),
        *timed_out.values_list("tournament", flat=True),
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
    counted = _count_games(tournament)
    state = settle(tournament)
    closes_at = state.stage.closes_at
    if closes_at and closes_at <= timezone.now() and not state.stage.closed:
        state = progress.call_time(tournament, state, None)
    while _draw_onward(tournament, state):
        state = settle(tournament)
    opened = 0
    for match in due_to_open().filter(tournament=tournament).select_related("round")[:BATCH]:
        opened += open_table(tournament, state.facts.plan, match)
    touch(tournament)
    tournament.advanced_revision = tournament.history_revision
    tournament.save(update_fields=["advanced_revision"])
    return BATCH in (counted, opened)


def _draw_onward(tournament: Tournament, state: StageState) -> bool:
    if sum(entrant.withdrawal_order is None for entrant in state.facts.entrants) < 2:
        # With nobody left to play there is nothing to approve, so let the event end.
        return progress.draw_onward(tournament, state, None, may_cut=True)
    return tournament.auto_advance and progress.draw_onward(
        tournament, state, None, may_cut=not tournament.approve_cuts
    )


def _count_games(tournament: Tournament) -> int:
    """Only a game that its match still holds open counts: a voided one has been dropped."""
    ended = MatchGame.objects.filter(
        match__tournament=tournament, state=MatchGame.State.OPEN, game__status__in=_ENDED
    ).select_related("game", "match__round__stage")[:BATCH]
    for link in ended:
        finished = link.game.status == Game.Status.FINISHED
        link.state = MatchGame.State.COUNTED if finished else MatchGame.State.DROPPED
        link.save(update_fields=["state"])
        if finished:
            _count_game(tournament, link)
    return len(ended)


def _count_game(tournament: Tournament, link: MatchGame) -> None:
    match = link.match
    plan = plan_of(tournament, match.round.stage, match.round.rule_set)
    counted = match.games.filter(state=MatchGame.State.COUNTED).select_related("game")
    sheets = [game_sheet(each.game) for each in counted]
    claim = Claim([GameClaim(sheet={k: v for k, v in s.items() if k != "rules"}) for s in sheets])
    games = game_scores(claim, plan, match.round.rule_set)
    if formats.needs_another_game(plan, games):
        pin(match)
    else:
        outcome = formats.match_outcome(plan, games)
        confirm(tournament, add_version(match, claim, outcome, None), None)
