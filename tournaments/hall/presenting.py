"""A scorecard as one scorer sees it. docs/real-tables.md describes the JSON."""

from dataclasses import asdict
from typing import Any

from django.urls import reverse
from django.utils import timezone

from gameplay import rules as engine
from gameplay.rules import Ledger
from tournaments import formats
from tournaments.hall.access import Access
from tournaments.hall.clock import read_clock
from tournaments.hall.confirming import confirms_at
from tournaments.hall.inputs import every_offer, hand_inputs, inputs_for
from tournaments.matches.calls import open_call
from tournaments.matches.cards import ResultCard, match_cards
from tournaments.matches.models import Match, Result

NOTES_SHOWN = 10
Json = dict[str, Any]


def stamp_of(access: Access) -> str:
    """Changes whenever `scorecard_json` would, and costs far less."""
    match, call = access.match, open_call(access.match)
    facts = (match.sitting, access.scorecard.revision, access.tournament.history_revision)
    return "-".join(map(str, (*facts, match.status, match.table_id, call.pk if call else 0)))


def scorecard_json(access: Access) -> Json:
    match, card, pad, plan = access.match, access.card, access.pad, access.plan
    rules = match.round.rule_set
    clock = read_clock(access.tournament) if access.is_open else None
    endings = (part.sentences for part in engine.describe(rules) if part.title == "Ending")
    notes = access.scorecard.notes.all()[:NOTES_SHOWN] if access.scorecard.pk else []
    ledgers = list(pad.ledgers)
    if not pad.is_complete and len(pad.scores) == len(ledgers):
        ledgers.append(Ledger.blank(rules))
    return {
        "stamp": stamp_of(access),
        "match": {
            "id": match.pk,
            "sitting": match.sitting,
            "tournament": access.tournament.name,
            "title": match.title,
            "table": str(match.table) if match.table else None,
            "status": match.status,
            "open": access.is_open,
            "best_of": plan.best_of,
        },
        "sides": [
            {
                "name": side.name,
                "players": [player.name for player in side.players],
                "phones": sum(h.side == side.index and not h.ended for h in access.holds),
            }
            for side in card.sides
        ],
        "you": {
            "desk": access.is_desk,
            "side": access.side,
            "own_side": access.own_side,
            "ended": (access.hold.ended or None) if access.hold else None,
        },
        "rules": {
            "headline": engine.headline(rules),
            "to_win": list(next(endings)),
            "target": rules.ending.target,
        },
        "inputs": asdict(inputs_for(rules)) | {"offers": every_offer(rules)},
        "version": access.scorecard.version,
        "games": access.scorecard.games,
        "scored": [_scored(ledger) for ledger in ledgers],
        "outcome": _outcome(access),
        "report": _report(access),
        "result": _result(card.result, access) if card.result else None,
        "clock": {"seconds_left": clock.seconds_left, "paused": clock.paused}
        if clock and clock.covers(match)
        else None,
        "director_called": open_call(match) is not None,
        "notes": [
            {"id": note.pk, "text": note.text, "yours": note.phone == access.scorer.phone}
            for note in notes
        ],
        "next": _next(access),
    }


def _scored(ledger: Ledger) -> Json:
    return ledger.to_detailed_json() | {"inputs": [asdict(each) for each in hand_inputs(ledger)]}


def _outcome(access: Access) -> str | None:
    """What would be reported, once the games written decide the match."""
    if not access.pad.is_complete:
        return None
    outcome = formats.match_outcome(access.plan, access.pad.scores)
    games = [asdict(game) for game in outcome.games]
    names = [side.name for side in access.card.sides]
    return ResultCard(0, outcome.kind, list(outcome.places), [], games, names).worded(spoken=True)


def _report(access: Access) -> Json | None:
    report = access.card.report
    if report is None:
        return None
    deadline = confirms_at(access.match)
    seconds = deadline and max(0, round((deadline - timezone.now()).total_seconds()))
    return _result(report, access) | {"side": report.reporting_side, "confirms_in": seconds}


def _result(result: ResultCard, access: Access) -> Json:
    stored = Result.objects.filter(match=access.match, version=result.version)
    sheets = stored.values_list("sheets", flat=True).first()
    as_written = access.pad.is_complete and sheets == access.pad.claim.sheets
    return {
        "version": result.version,
        "summary": result.worded(spoken=True),
        "as_written": as_written,
    }


def _next(access: Access) -> Json | None:
    """Where the side goes after this match, for a phone that has no account to ask."""
    side = access.own_side if access.side is None else access.side
    entries = [] if side is None else access.card.sides[side].entries
    if access.match.status != Match.Status.FINISHED or len(entries) != 1:
        return None
    coming = Match.objects.filter(
        sides__members__entry=entries[0], status__in=(Match.Status.WAITING, *Match.OPEN)
    ).order_by("-called", "round__stage__number", "round__number")
    found = {"path": f"{reverse('tournament', args=[access.tournament.slug])}?team={entries[0]}"}
    for card in match_cards(coming[:1]):
        return found | {
            "against": [each.name for each in card.sides if entries[0] not in each.entries],
            "table": str(card.match.table) if card.match.called else None,
            "place_in_line": card.match.place_in_line,
        }
    return found | {"against": [], "table": None, "place_in_line": None}
