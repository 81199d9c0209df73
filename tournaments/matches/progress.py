"""Moving a tournament on: start, draw, pair by hand, call time and cut."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments import formats
from tournaments.events.changes import lock_as_organizer, record, require_running, require_set_up
from tournaments.events.closing import close_field
from tournaments.events.models import Entry, Tournament
from tournaments.events.plans import check_stages
from tournaments.formats.model import Bye
from tournaments.matches import drawing
from tournaments.matches.claims import format_refusals
from tournaments.matches.models import Match
from tournaments.matches.seeding import field_in_order
from tournaments.matches.settling import settle
from tournaments.matches.state import StageState, read_current
from tournaments.players.models import Player


class Step(StrEnum):
    """What a running tournament needs next."""

    PLAY = "play"
    DRAW = "draw"
    PAIR = "pair"
    CUT = "cut"
    NOTHING = "nothing"


def next_step(tournament: Tournament, state: StageState) -> Step:
    if formats.is_complete(state.facts):
        return Step.CUT if drawing.next_stage(tournament, state) else Step.NOTHING
    if formats.draw(state.facts):
        return Step.DRAW
    idle = not any(match.status in Match.OPEN for match in state.matches.values())
    return Step.PAIR if state.format.paired_by_hand and idle else Step.PLAY


@transaction.atomic
def start_tournament(*, tournament: Tournament, by: Player) -> Tournament:
    tournament = lock_as_organizer(tournament.pk, by)
    require_set_up(tournament, _("It cannot be started now."))
    close_field(tournament, by)
    draw_first_stage(tournament, by, tournament.seeding)
    return tournament


def draw_first_stage(
    tournament: Tournament, by: Player | None, seeding: str = Tournament.Seeding.LISTED
) -> None:
    field = field_in_order(tournament, seeding)
    if len(field) < 2:
        sentence = _("A tournament needs at least 2 entries to start.")
        if tournament.check_in_minutes is not None:
            sentence += " " + _("Only those who have checked in count.")
        raise Conflict(sentence, code="too_few_entries")
    stages = list(tournament.stages.all())
    check_stages(tournament, stages, len(field))
    save_seeds(tournament, field)
    tournament.status = Tournament.Status.RUNNING
    tournament.save(update_fields=["status"])
    drawing.start_stage(tournament, stages[0], [entry.pk for entry in field], by)
    settle(tournament)


def save_seeds(tournament: Tournament, ordered: Sequence[Entry]) -> None:
    tournament.entries.update(seed=None)
    for seed, entry in enumerate(ordered, start=1):
        entry.seed = seed
    Entry.objects.bulk_create(
        ordered, update_conflicts=True, unique_fields=["id"], update_fields=["seed"]
    )


@transaction.atomic
def draw_next_round(*, tournament: Tournament, by: Player) -> Tournament:
    """Draw the next round, or make the cut and begin the next stage."""
    tournament = lock_as_organizer(tournament.pk, by)
    require_running(tournament)
    state = read_current(tournament)
    if not draw_onward(tournament, state, by, may_cut=True):
        if next_step(tournament, state) is Step.PAIR:
            raise Invalid(_("This stage is paired by hand, so give its matches."))
        unplayed = sum(match.status in Match.OPEN for match in state.matches.values())
        sentence = _("There is nothing to draw yet. Matches still to be played: %d.") % unplayed
        raise Conflict(sentence, code="nothing_to_draw")
    settle(tournament)
    return tournament


def draw_onward(
    tournament: Tournament, state: StageState, by: Player | None, *, may_cut: bool
) -> bool:
    """Take one step in a locked tournament, if one can be taken. The caller settles."""
    if fixtures := formats.draw(state.facts):
        drawing.save_fixtures(tournament, state, fixtures, by)
        return True
    return may_cut and make_cut(tournament, state, by)


def make_cut(tournament: Tournament, state: StageState, by: Player | None) -> bool:
    following = drawing.next_stage(tournament, state)
    cut = drawing.cut_of(tournament, state, following) if following else None
    if following is None or cut is None:
        return False
    drawing.start_stage(tournament, following, cut, by)
    return True


@transaction.atomic
def pair_round(
    *,
    tournament: Tournament,
    matches: Sequence[Sequence[int]],
    byes: Mapping[int, Bye],
    by: Player,
) -> Tournament:
    """The next round of a stage that is paired by hand, by entry id."""
    tournament = lock_as_organizer(tournament.pk, by)
    require_running(tournament)
    make_cut(tournament, read_current(tournament), by)
    state = read_current(tournament)
    with format_refusals("matches"):
        fixtures = formats.pair_by_hand(state.facts, matches, byes)
    drawing.save_fixtures(tournament, state, fixtures, by)
    settle(tournament)
    return tournament


@transaction.atomic
def close_open_play(*, tournament: Tournament, by: Player) -> None:
    """Call time early: games in play finish, and no more are seated."""
    tournament = lock_as_organizer(tournament.pk, by)
    require_running(tournament)
    state = read_current(tournament)
    if not state.format.has_queue or state.stage.closed:
        raise Conflict(_("There is no open play to call time on."))
    call_time(tournament, state, by)


def call_time(tournament: Tournament, state: StageState, by: Player | None) -> StageState:
    state.stage.closed = True
    state.stage.save(update_fields=["closed"])
    record(tournament, by, _("Called time on open play."))
    return settle(tournament)
