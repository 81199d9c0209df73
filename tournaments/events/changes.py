"""How every write to a tournament begins and ends: take its lock, then record the change."""

from functools import partial

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, NotFound
from tournaments.events.models import HistoryLine, Tournament
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player
from tournaments.players.roles import Power

# Sent after commit, with `tournament_id`: a result, a draw, a withdrawal or any other decision.
tournament_changed = Signal()


def lock_tournament(tournament_id: int) -> Tournament:
    """The tournament as it is now. Nobody else writes to it until this transaction ends.

    Take this before any game's lock. On SQLite the transaction itself is the lock.
    """
    found = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
    if found is None:
        raise NotFound(_("That tournament has been deleted."))
    return found


def lock_as_organizer(
    tournament_id: int, by: Player, power: Power = Power.RUN_EVENTS
) -> Tournament:
    tournament = lock_tournament(tournament_id)
    require_organizer(by, tournament.club_id, power)
    return tournament


def require_set_up(tournament: Tournament, refusal: str) -> None:
    if not tournament.is_being_set_up:
        raise Conflict(f"{refusal} {_state_of(tournament)}", code="already_started")


def require_running(tournament: Tournament, *, or_finished: bool = False) -> None:
    finished = or_finished and tournament.status == Tournament.Status.FINISHED
    if tournament.status != Tournament.Status.RUNNING and not finished:
        raise Conflict(_state_of(tournament), code="not_running")


def record(tournament: Tournament, by: Player | None, *summaries: str) -> None:
    """Add to a locked tournament's history, and tell the standings and the draw."""
    HistoryLine.objects.bulk_create(
        HistoryLine(tournament=tournament, actor=by, summary=summary) for summary in summaries
    )
    tournament.revision += 1
    tournament.history_revision += 1
    tournament.save(update_fields=["revision", "history_revision"])
    announce = partial(tournament_changed.send_robust, Tournament, tournament_id=tournament.pk)
    transaction.on_commit(announce)


def touch(tournament: Tournament, by: Player | None = None, summary: str = "") -> None:
    """Note a change to a locked tournament that only its pages, and its history, care about."""
    if summary:
        tournament.history.create(actor=by, summary=summary)
    tournament.revision += 1
    tournament.save(update_fields=["revision"])


def _state_of(tournament: Tournament) -> str:
    sentences = {
        Tournament.Status.RUNNING.value: _("%s has started."),
        Tournament.Status.FINISHED.value: _("%s has finished."),
        Tournament.Status.CANCELLED.value: _("%s was cancelled."),
    }
    return sentences.get(tournament.status, _("%s has not started yet.")) % tournament.name
