"""Writing on a scorecard, reporting it, and answering the report."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden
from tournaments.events.changes import record, require_running, touch
from tournaments.hall.access import Access, Scorer, lock_scorecard
from tournaments.hall.pad import Game, checked_pad, penalties
from tournaments.matches import calls, results
from tournaments.matches.appearances import pin
from tournaments.matches.corrections import Later
from tournaments.matches.models import Match
from tournaments.matches.settling import settle
from tournaments.players.clubs import require_organizer


@transaction.atomic
def write_games(*, match_id: int, scorer: Scorer, version: int, games: Sequence[Game]) -> None:
    """Replace all that is written. `version` is the one that these games were made from.

    Sending the same games again changes nothing, so a write whose answer was lost can be repeated.
    """
    access = lock_scorecard(match_id, scorer)
    match, scorecard = access.match, access.scorecard
    _require_may_write(access)
    written = [game.to_json() for game in games]
    if written == scorecard.games:
        return
    if version != scorecard.version:
        raise Conflict(
            _("Another phone has changed the scorecard. Nothing was saved."), code="stale"
        )
    if match.status == Match.Status.REPORTED and not access.is_desk:
        sentence = _("The result has been sent. Take it back or dispute it before changing a hand.")
        raise Conflict(sentence, code="reported")
    pad = checked_pad(games, access.plan, match.round.rule_set)
    before = [Game(**game) for game in scorecard.games]
    _keep_rulings(access, before, games)
    scorecard.games, scorecard.version = written, scorecard.version + 1
    scorecard.save()
    mends = list(_mends(access.name, before, games))
    access.changed(*mends)
    Match.objects.filter(pk=match.pk).update(live=pad.live)
    touch(access.tournament)
    if access.is_desk and list(penalties(before)) != list(penalties(games)):
        record(access.tournament, scorer.player, _("Changed the penalties in %s.") % access.card)
    if match.status == Match.Status.REPORTED:
        results.withdraw_report(access.tournament, match, scorer.player)
    elif not match.pinned:
        pin(match)
        settle(access.tournament)


@transaction.atomic
def report_scorecard(
    *, match_id: int, scorer: Scorer, version: int, later: Later | None = None
) -> None:
    """A side's waits for another side to agree. The desk's stands at once, even as a correction."""
    access = lock_scorecard(match_id, scorer)
    side = None if access.is_desk else access.require_side()
    if version != access.scorecard.version:
        raise Conflict(_("The scorecard has changed. Look at it again."), code="stale")
    if not access.pad.is_complete:
        raise Conflict(_("The match is not over by these hands."), code="not_over")
    match, claim = access.match, access.pad.claim
    if side is not None:
        results.report_for_side(match, claim, scorer.player, side)
        access.scorecard.holds.filter(phone=scorer.phone).update(reported=True)
    elif scorer.player:
        results.enter_result(match=match, claim=claim, by=scorer.player, later=later)
    access.changed()


@transaction.atomic
def take_back_report(*, match_id: int, scorer: Scorer) -> None:
    access = lock_scorecard(match_id, scorer)
    side, report = access.require_side(), access.card.report
    if report is None:
        return
    if report.reporting_side != side:
        raise Forbidden(_("Only the side that sent a result can take it back."))
    if access.match.status == Match.Status.DISPUTED:
        raise Conflict(
            _("The result is disputed. Mend it and send it again, or wait for the desk.")
        )
    results.withdraw_report(access.tournament, access.match, scorer.player)
    access.changed(_("%s took the result back.") % access.name)


@transaction.atomic
def answer_scorecard(*, match_id: int, scorer: Scorer, version: int, agree: bool) -> None:
    """Confirm or dispute the report with this `version`."""
    access = lock_scorecard(match_id, scorer)
    access.require_open()
    side = None if access.is_desk else access.require_side()
    results.answer_for_side(access.tournament, access.match, version, agree, scorer.player, side)
    access.changed()


@transaction.atomic
def call_from_scorecard(*, match_id: int, scorer: Scorer, reason: str = "") -> None:
    """Open to any phone at the table, since one that is refused a side needs the desk most."""
    access = lock_scorecard(match_id, scorer)
    access.require_open()
    by = None if access.own_side is None else scorer.player
    calls.call_director(match=access.match, by=by, reason=reason)


def _require_may_write(access: Access) -> None:
    if not access.is_desk:
        access.require_side()
        return
    if access.match.status == Match.Status.FINISHED and access.scorer.player:
        require_organizer(access.scorer.player, access.tournament.club_id)
    require_running(access.tournament, or_finished=True)
    if access.match.walkover or access.match.status in (Match.Status.WAITING, Match.Status.VOID):
        raise Conflict(_("This match is not one that can be played now."), code="not_ready")


def _keep_rulings(access: Access, before: Sequence[Game], after: Sequence[Game]) -> None:
    scorecard, old, new = access.scorecard, list(penalties(before)), list(penalties(after))
    if access.is_desk:
        scorecard.rulings = [each for each in new if each in scorecard.rulings or each not in old]
    elif lost := next((each for each in scorecard.rulings if each not in new), None):
        sentence = _("The desk gave a penalty in hand %d, and only the desk can change that.")
        raise Forbidden(sentence % (lost[1] + 1), code="ruling")


def _mends(who: str, before: Sequence[Game], after: Sequence[Game]) -> Iterator[str]:
    """A note for each game in which a hand already written is no longer as it was."""
    for number, (old, new) in enumerate(zip_longest(before, after, fillvalue=Game()), start=1):
        pairs = enumerate(zip_longest(old.hands, new.hands[: len(old.hands)]), start=1)
        if hands := [str(hand) for hand, (was, now) in pairs if was != now]:
            facts = {"who": who, "hands": ", ".join(hands), "game": number}
            if len(before) > 1:
                yield _("%(who)s changed hand %(hands)s of game %(game)d.") % facts
            else:
                yield _("%(who)s changed hand %(hands)s.") % facts
