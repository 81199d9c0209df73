"""Everything about a finished game, with every card. docs/games-api.md lists the fields."""

from collections.abc import Iterator

from gameplay import rules as engine
from gameplay.refusals import Conflict

from . import presenting
from .folding import fold
from .models import Game, LogEntry
from .presenting import Json
from .snapshot import Snapshot, before_the_log, nonces

_OUTCOME = ("id", "commitment", "seats", "side_names", "scores", "winner", "places", "end_reason")
_EVENT_DETAILS = ("name", "places", "reason", "seconds", "side")


def game_record(game: Game, reveal_seed: bool = True) -> Json:
    if not Game.objects.filter(pk=game.pk, status=Game.Status.FINISHED).exists():
        raise Conflict("A game has a record once it has finished.", code="not_finished")
    moves, events = [], []
    for before, entry, after in history(game):
        if entry.kind == LogEntry.Kind.MOVE:
            moves.append(_move(entry, before))
        else:
            events.append(_event(entry, before))
        last = after
    outcome = presenting.seat_view(last, None)
    return {
        **{key: outcome[key] for key in _OUTCOME},
        "rules": game.rules,
        "engine_version": game.engine_version,
        "seed": last.setup.seed.hex() if reveal_seed else None,
        "nonces": nonces(last),
        "first_dealer": game.first_dealer,
        "moves": moves,
        "events": events,
        "sheet": sheet_of(last),
        "hands": engine.hand_records(last.state) if last.state else [],
    }


def sheet_of(snapshot: Snapshot) -> Json:
    if snapshot.state is None:
        return {"rules": snapshot.setup.rules.to_json(), "hands": []}
    return engine.sheet(snapshot.state)


def history(game: Game) -> Iterator[tuple[Snapshot, LogEntry, Snapshot]]:
    """Each entry of the log, between the game before it and the game after."""
    after = before_the_log(game)
    for entry in game.log.order_by("seq"):
        before, after = after, fold(after, entry)
        yield before, entry, after


def _move(entry: LogEntry, before: Snapshot) -> Json:
    assert entry.seat is not None
    assert before.state is not None
    return {
        "seq": entry.seq,
        "at": entry.at.isoformat(),
        "seat": entry.seat,
        "hand": before.hand_number,
        "redeals": before.state.hand.redeals,
        "action": entry.data,
        "bot": entry.bot_level or None,
        "budget": entry.budget,
        "stand_in": bool(entry.bot_level) and before.seats[entry.seat].is_person,
        "claimed": before.claimed_by is not None,
    }


def _event(entry: LogEntry, before: Snapshot) -> Json:
    event = {"seq": entry.seq, "at": entry.at.isoformat(), "type": entry.kind, "seat": entry.seat}
    if entry.kind == LogEntry.Kind.REPLACED and entry.seat is not None:
        event["was"] = before.seats[entry.seat].name
    return event | {key: entry.data[key] for key in _EVENT_DETAILS if key in entry.data}
