"""What a tournament needs from its organizer now."""

from dataclasses import dataclass, field

from tournaments.events.closing import pairs_at_the_start
from tournaments.events.fitting import active_entries
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.matches import drawing, progress, undoing
from tournaments.matches.models import Match
from tournaments.matches.state import StageState, read_current
from tournaments.standings.models import Standings


@dataclass
class NextStep:
    """`kind` is "start", a `progress.Step` while it runs, or else how it ended."""

    kind: str
    entries: int = 0
    # Before the start: entries that the door is waiting for, and players who would be left out.
    to_come: int = 0
    left_out: int = 0
    # The draw or the cut is about to be made without anyone pressing.
    automatic: bool = False
    stage: Stage | None = None
    decided: int = 0
    undecided: int = 0
    may_call_time: bool = False
    may_undo: bool = False
    following: Stage | None = None
    advancing: list[str] = field(default_factory=list)
    champion: dict[str, object] | None = None
    counting: bool = False

    @property
    def drawn(self) -> int:
        return self.decided + self.undecided


def next_step(tournament: Tournament) -> NextStep:
    if tournament.is_being_set_up:
        return _start(tournament)
    if tournament.status != Tournament.Status.RUNNING:
        counted = tournament.standings.filter(
            stage=Standings.OVERALL, version=tournament.history_revision
        ).defer("rows")
        last = counted.first()
        champion = last.champion if last else None
        return NextStep(tournament.status, champion=champion, counting=last is None)
    state = read_current(tournament)
    matches = state.matches.values()
    step = NextStep(
        kind=progress.next_step(tournament, state),
        stage=state.stage,
        decided=sum(m.status == Match.Status.FINISHED and not m.walkover for m in matches),
        undecided=_still_to_play(state),
        may_call_time=state.format.has_queue and not state.stage.closed,
        may_undo=not any(undoing.has_result(state, key) for key in undoing.last_draw(state)),
    )
    step.automatic = _is_automatic(tournament, step.kind)
    if step.kind == progress.Step.CUT and (following := drawing.next_stage(tournament, state)):
        names = dict(tournament.entries.values_list("pk", "name"))
        step.following = following
        step.advancing = [names[pk] for pk in drawing.cut_of(tournament, state, following) or ()]
    return step


def _still_to_play(state: StageState) -> int:
    """A match that waits for one side, and will have no other, is a bye."""
    return sum(
        sum(side != () for side in state.lineups[key].sides) > 1
        if match.status == Match.Status.WAITING
        else match.status in Match.OPEN
        for key, match in state.matches.items()
    )


def _start(tournament: Tournament) -> NextStep:
    step = NextStep("start", active_entries(tournament))
    if not pairs_at_the_start(tournament):
        step.left_out = tournament.waiting.filter(status=Entry.Status.ACTIVE).count()
    active = tournament.entries.filter(status=Entry.Status.ACTIVE)
    if active.filter(checked_in_at__isnull=False).exists():
        people = active.filter(checked_in_at=None, places__player__bot_level="")
        step.to_come = people.distinct().count()
    return step


def _is_automatic(tournament: Tournament, kind: str) -> bool:
    due = kind == progress.Step.DRAW or (kind == progress.Step.CUT and not tournament.approve_cuts)
    owed = tournament.advanced_revision != tournament.history_revision
    return due and owed and tournament.auto_advance
