"""Who is waiting for a table in open play."""

from dataclasses import dataclass

from tournaments import formats
from tournaments.events.models import Entry, Stage
from tournaments.formats.history import History
from tournaments.formats.interface import active
from tournaments.matches.state import read_stage


@dataclass(frozen=True, slots=True)
class Queue:
    # The longest wait first.
    waiting: list[Entry]
    resting: list[Entry]
    # Those who have played the most matches allowed.
    done: list[Entry]


def queue(stage: Stage) -> Queue:
    state = read_stage(stage.tournament, stage)
    played = History(state.facts, state.lineups).matches
    most = formats.options_of(state.facts.plan).model_dump()["max_games"]
    seated = {
        entry
        for lineup in state.lineups.values()
        if lineup.state is formats.State.READY
        for side in lineup.sides
        for entry in side or ()
    }
    free = [entrant for entrant in active(state.facts) if entrant.id not in seated]
    free.sort(key=lambda entrant: (entrant.queue_order, played[entrant.id]))
    entries = {entry.pk: entry for entry in stage.tournament.entries.all()}
    found = Queue([], [], [])
    for entrant in free:
        line = found.resting if entrant.resting else found.waiting
        (found.done if most and played[entrant.id] >= most else line).append(entries[entrant.id])
    return found
