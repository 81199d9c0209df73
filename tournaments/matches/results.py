"""Entering, reporting, confirming and correcting results."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, NotFound
from tournaments.events.changes import lock_tournament, record, require_running
from tournaments.events.models import Tournament
from tournaments.events.plans import plan_of
from tournaments.formats import State
from tournaments.formats.model import Outcome
from tournaments.matches import corrections
from tournaments.matches.appearances import pin, side_of
from tournaments.matches.cards import match_card
from tournaments.matches.claims import Claim, outcome_columns, outcome_of, stored_outcome
from tournaments.matches.corrections import Later
from tournaments.matches.models import Match, Result
from tournaments.matches.previews import Preview, previewing
from tournaments.matches.settling import settle
from tournaments.matches.state import StageState, read_stage
from tournaments.players.clubs import organizes
from tournaments.players.models import Player
from tournaments.players.roles import Power


@transaction.atomic
def enter_result(
    *,
    match: Match,
    claim: Claim,
    by: Player,
    replaces: int | None = None,
    later: Later | None = None,
) -> None:
    """An organizer's result stands at once. A player's waits for another side to agree.

    `replaces` is the version that the caller saw (0 for none). `later` says what becomes of
    matches already begun that a correction would give other sides.
    """
    _enter(match, claim, by, replaces, later)


@transaction.atomic
def preview_result(
    *,
    match: Match,
    claim: Claim,
    by: Player,
    replaces: int | None = None,
    later: Later | None = None,
) -> Preview:
    """What `enter_result` would change. Unless told to keep them, later matches are voided."""
    with previewing(lock_tournament(match.tournament_id), match) as preview:
        preview.affected = _enter(match, claim, by, replaces, later or Later.VOID)
    return preview


@transaction.atomic
def answer_report(*, match: Match, version: int, agree: bool, by: Player) -> None:
    """Confirm or dispute the reported result, as an organizer or from another side."""
    tournament, match, state = lock_match(match)
    at_desk = organizes(by, tournament.club_id, Power.KEEP_SCORE)
    side = None if at_desk else _require_side(by, match)
    _require_playable(state, match)
    answer_for_side(tournament, match, version, agree, by, side)


def answer_for_side(
    tournament: Tournament,
    match: Match,
    version: int,
    agree: bool,
    by: Player | None,
    side: int | None,
) -> None:
    """In a locked tournament, for a caller that knows who is asking. No side means the desk."""
    report = match.results.filter(status__in=Result.PENDING, version=version).first()
    if report is None:
        raise Conflict(_("That report has been replaced. Look at the match again."), code="stale")
    if side is not None and side == report.reporting_side:
        raise Forbidden(_("Your own side reported this, so another side must answer."))
    if agree:
        confirm(tournament, report, by)
    else:
        report.status = Result.Status.DISPUTED
        report.save(update_fields=["status"])
        record(tournament, by, _("Disputed the reported result of %s.") % match_card(match.pk))
    settle(tournament)


def report_for_side(match: Match, claim: Claim, by: Player | None, side: int) -> None:
    """A side's report, for a caller that has checked by other means that it speaks for the side."""
    _enter(match, claim, by, None, None, side)


def withdraw_report(tournament: Tournament, match: Match, by: Player | None) -> None:
    """Take back a locked tournament's report, unless it is disputed: that is the desk's to end."""
    reported = match.results.filter(status=Result.Status.REPORTED)
    if reported.update(status=Result.Status.SUPERSEDED):
        record(tournament, by, _("Took back the reported result of %s.") % match_card(match.pk))
        settle(tournament)


def lock_match(match: Match) -> tuple[Tournament, Match, StageState]:
    """The tournament, locked, with the match and its stage as they are now."""
    tournament = lock_tournament(match.tournament_id)
    fresh = Match.objects.select_related("round__stage").filter(pk=match.pk).exclude(key="").first()
    if fresh is None:
        raise NotFound(_("That match is no longer in the draw."))
    return tournament, fresh, read_stage(tournament, fresh.round.stage)


def add_version(
    match: Match, claim: Claim, outcome: Outcome, by: Player | None, side: int | None = None
) -> Result:
    """Store a result as reported, in place of any earlier report."""
    pin(match)
    match.results.filter(status__in=Result.PENDING).update(status=Result.Status.SUPERSEDED)
    return match.results.create(
        version=(match.results.aggregate(last=Max("version"))["last"] or 0) + 1,
        status=Result.Status.REPORTED,
        sheets=claim.sheets,
        entered_by=by,
        reporting_side=side,
        **outcome_columns(outcome),
    )


def confirm(tournament: Tournament, result: Result, by: Player | None) -> None:
    earlier = result.match.results.filter(status=Result.Status.CONFIRMED)
    corrected = earlier.update(status=Result.Status.SUPERSEDED)
    result.status, result.confirmed_by = Result.Status.CONFIRMED, by
    result.confirmed_at = timezone.now()
    result.save()
    sentence = _("Corrected %(match)s to %(result)s.") if corrected else _("%(match)s: %(result)s.")
    card = match_card(result.match_id)
    record(tournament, by, sentence % {"match": card, "result": card.result})


def _enter(
    match: Match,
    claim: Claim,
    by: Player | None,
    replaces: int | None,
    later: Later | None,
    side: int | None = None,
) -> list[int]:
    tournament, match, state = lock_match(match)
    # A result typed for an online match stops its game, which is a director's ruling.
    needs = Power.RUN_EVENTS if tournament.is_online else Power.KEEP_SCORE
    if side is None and not (by and organizes(by, tournament.club_id, needs)):
        side = _require_side(by, match)
    require_running(tournament, or_finished=True)
    _require_playable(state, match)
    rules = match.round.rule_set
    outcome = outcome_of(claim, plan_of(tournament, state.stage, rules), rules)
    confirmed = match.results.filter(status=Result.Status.CONFIRMED).first()
    report = match.results.filter(status__in=Result.PENDING).first()
    if confirmed and _says(confirmed, outcome) and confirmed.sheets == claim.sheets:
        return []
    _require_version(replaces, match, confirmed, report)
    if side is not None:
        _report(tournament, match, claim, outcome, by, side, confirmed, report)
        return []
    if confirmed and not (by and organizes(by, tournament.club_id)):
        raise Forbidden(_("The result is confirmed, so only a director can correct it."))
    agrees = report and _says(report, outcome) and not any(claim.sheets)
    confirm(tournament, report if report and agrees else add_version(match, claim, outcome, by), by)
    affected = corrections.follow(tournament, state, later, match) if confirmed else []
    settle(tournament, state.stage.number)
    return affected


def _report(
    tournament: Tournament,
    match: Match,
    claim: Claim,
    outcome: Outcome,
    by: Player | None,
    side: int,
    confirmed: Result | None,
    report: Result | None,
) -> None:
    if confirmed:
        raise Forbidden(_("The result is confirmed, so only an organizer can correct it."))
    if tournament.is_online:
        raise Conflict(_("This match is played online, so its result confirms itself."))
    other_side = report is not None and report.reporting_side != side
    agrees = report is not None and _says(report, outcome)
    if report and agrees and (report.sheets == claim.sheets or not any(claim.sheets)):
        if other_side:
            confirm(tournament, report, by)
    elif agrees and other_side:
        confirm(tournament, add_version(match, claim, outcome, by, side), by)
    else:
        result = add_version(match, claim, outcome, by, side)
        # Or a side could report again after a dispute, and wait for that to confirm itself.
        if other_side or (report and report.status == Result.Status.DISPUTED):
            result.status = Result.Status.DISPUTED
            result.save(update_fields=["status"])
        card = match_card(match.pk)
        facts = {"match": card, "result": card.report}
        record(tournament, by, _("Reported %(match)s: %(result)s.") % facts)
    settle(tournament)


def _says(result: Result, outcome: Outcome) -> bool:
    """Whether they agree. Final scores agree with a whole sheet that comes to them."""
    stored = stored_outcome(result)
    told = [
        (each.kind, each.places, each.forfeits, [(g.places, g.scores) for g in each.games])
        for each in (stored, outcome)
    ]
    return told[0] == told[1]


def _require_side(player: Player | None, match: Match) -> int:
    side = side_of(player, match) if player else None
    if side is None:
        raise Forbidden(_("Only this match's players and the organizers can give its result."))
    return side


def _require_playable(state: StageState, match: Match) -> None:
    lineup = state.lineups[match.key]
    if lineup.state is State.WAITING:
        raise Conflict(_("This match is not ready: a side is not known yet."), code="not_ready")
    if lineup.state is State.VOID or match.status == Match.Status.VOID:
        raise Conflict(_("This match is void, so it takes no result."), code="not_ready")
    if lineup.outcome and not state.fixtures[match.key].outcome:
        raise Conflict(_("This match was decided by a bye or a withdrawal."), code="not_ready")


def _require_version(
    replaces: int | None, match: Match, confirmed: Result | None, report: Result | None
) -> None:
    known = {confirmed.version} if confirmed else {0, report.version if report else 0}
    if replaces is None or replaces in known:
        return
    sentence = _("This match's result has changed since you looked. Nothing was saved.")
    if confirmed:
        who = confirmed.confirmed_by.name if confirmed.confirmed_by else _("The table")
        facts = {"who": who, "result": match_card(match.pk).result}
        sentence = (
            _("%(who)s has confirmed another result: %(result)s. Yours was not saved.") % facts
        )
    raise Conflict(sentence, code="stale")
