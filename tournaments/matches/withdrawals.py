"""Leaving a tournament, and coming back to it."""

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments import formats
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Entry, Tournament
from tournaments.events.waitlist import move_up
from tournaments.formats.model import OutcomeKind
from tournaments.matches import corrections
from tournaments.matches.cards import sealed_rounds
from tournaments.matches.claims import Claim
from tournaments.matches.late_entries import seat_late
from tournaments.matches.models import Match, Starter
from tournaments.matches.results import add_version, confirm
from tournaments.matches.settling import settle
from tournaments.matches.state import StageState, read_stage
from tournaments.players.models import Player


@transaction.atomic
def withdraw(*, entry: Entry, by: Player, disqualified: bool = False, annul: bool = False) -> Entry:
    """Its remaining matches are forfeits. With `annul`, none of its matches counts for anyone."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    entry.refresh_from_db()
    status = Entry.Status.DISQUALIFIED if disqualified else Entry.Status.WITHDRAWN
    if (entry.status, entry.annulled) == (status, annul):
        return entry
    started = not tournament.is_being_set_up
    if started:
        require_running(tournament, or_finished=disqualified)
    last_start = entry.starts.select_related("stage").order_by("stage__number").last()
    if annul:
        _require_annullable(tournament, last_start)
    if entry.status == Entry.Status.ACTIVE:
        entry.withdrawn_in = last_start.stage.number if last_start else 1
        so_far = tournament.entries.aggregate(last=Max("withdrawal_order"))["last"]
        entry.withdrawal_order = (so_far or 0) + 1
    entry.status, entry.annulled = status, annul or entry.annulled
    entry.save()
    sentence = _("Disqualified %s.") if disqualified else _("Withdrew %s.")
    annulled = _(" Its results are annulled.") if annul else ""
    record(tournament, by, sentence % entry.name + annulled)
    if started:
        settle(tournament)
    move_up(tournament)
    return entry


@transaction.atomic
def reinstate(*, entry: Entry, by: Player, void_later: bool = False) -> Entry:
    """Take back a withdrawal. The matches that it forfeited are to be played after all.

    In duplicate, those of a round that has ended stay forfeits, since its deals are public.

    It also lets in an entry that is wait-listed or was absent, whatever the cap.
    """
    tournament = lock_as_organizer(entry.tournament_id, by)
    entry.refresh_from_db()
    if entry.status == Entry.Status.ACTIVE:
        return entry
    before = None
    if not tournament.is_being_set_up:
        require_running(tournament, or_finished=True)
        before = read_stage(tournament, tournament.stages.get(number=entry.withdrawn_in or 1))
        _keep_forfeits_of_shown_deals(tournament, before, entry, by)
    sentence = _("Let %s in.") if entry.status in Entry.OUTSIDE else _("Reinstated %s.")
    entry.status, entry.annulled = Entry.Status.ACTIVE, False
    entry.withdrawn_in = entry.withdrawal_order = None
    entry.save()
    record(tournament, by, sentence % entry.name)
    if before and not entry.starts.exists():
        seat_late(tournament, entry, needs_bye=False)
    elif before:
        corrections.follow(tournament, before, corrections.Later.VOID if void_later else None)
        settle(tournament, before.stage.number)
    return entry


def _keep_forfeits_of_shown_deals(
    tournament: Tournament, state: StageState, entry: Entry, by: Player
) -> None:
    if not state.format.same_deals:
        return
    forfeited = Match.objects.filter(
        round__stage=state.stage, sides__members__entry=entry, walkover__outcome=OutcomeKind.FORFEIT
    )
    sealed = sealed_rounds(match.round_id for match in forfeited)
    for match in forfeited.exclude(round__in=sealed):
        outcome = state.lineups[match.key].outcome
        assert outcome is not None
        confirm(tournament, add_version(match, Claim(), outcome, by), by)


def _require_annullable(tournament: Tournament, last_start: Starter | None) -> None:
    if last_start is None or not formats.FORMATS[last_start.stage.format].can_annul:
        raise Invalid(_("Results can be annulled only in a round robin that has started."))
    later = tournament.stages.filter(number__gt=last_start.stage.number)
    if later.exclude(started_at=None).exists():
        raise Conflict(_("The next stage has begun, so these results can no longer be annulled."))
