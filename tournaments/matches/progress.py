"""Moving a tournament on, and back: start, draw, cut, undo and cancel."""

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
from tournaments.matches.online import close_tables
from tournaments.matches.seeding import field_in_order
from tournaments.matches.settling import settle
from tournaments.matches.state import StageState, read_current
from tournaments.players.models import REASON_LENGTH, Player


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
def undo_round(*, tournament: Tournament, by: Player) -> Tournament:
    """Take back the last draw. A stage that was drawn whole is taken back whole.

    Automatic drawing or starting is switched off, or the same round would be back in a moment.
    """
    tournament = lock_as_organizer(tournament.pk, by)
    require_running(tournament)
    state = read_current(tournament)
    keys = last_draw(state)
    if any(has_result(state, key) for key in keys):
        raise Conflict(_("That draw has a result, so it cannot be taken back."), code="has_result")
    whole = len(keys) == len(state.matches) and not (keys and state.format.paired_by_hand)
    if whole:
        drawing.take_back_stage(state.stage)
        drawing.carry_withdrawals_back(tournament)
        summary = _("Took back the draw of stage %d.") % state.stage.number
    else:
        drawing.take_back(Match.objects.filter(pk__in=[state.matches[key].id for key in keys]))
        summary = _("Took back round %d.") % state.fixtures[keys[0]].round
    if whole and state.stage.number == 1:
        tournament.status, tournament.auto_start = Tournament.Status.OPEN, False
    else:
        tournament.auto_advance = False
        settle(tournament)
    tournament.save(update_fields=["status", "auto_advance", "auto_start"])
    record(tournament, by, summary)
    return tournament


def last_draw(state: StageState) -> list[str]:
    """The keys of the fixtures that an undo would take back."""
    fixtures = state.facts.fixtures
    if state.format.drawn_whole and not any(fixture.playoff for fixture in fixtures):
        return list(state.fixtures)
    return [fixture.key for fixture in fixtures if fixture.round == fixtures[-1].round]


def has_result(state: StageState, key: str) -> bool:
    return bool(state.fixtures[key].outcome or state.matches[key].pending)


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


@transaction.atomic
def cancel_tournament(*, tournament: Tournament, by: Player) -> Tournament:
    """Stop for good. Results stay, and matches not yet decided are void."""
    tournament = lock_as_organizer(tournament.pk, by)
    if not tournament.is_being_set_up:
        require_running(tournament)
    call_off(tournament, by)
    return tournament


def call_off(tournament: Tournament, by: Player | None, reason: str = "") -> None:
    """Cancel a locked tournament. Players are shown the reason."""
    if tournament.status == Tournament.Status.DRAFT:
        # Cancelling must not show a draft to people who could never see it.
        tournament.visibility = Tournament.Visibility.PRIVATE
    undecided = tournament.matches.exclude(status=Match.Status.FINISHED)
    close_tables(list(undecided.filter(called=True).values_list("pk", flat=True)))
    undecided.update(status=Match.Status.VOID, called=False)
    tournament.status = Tournament.Status.CANCELLED
    tournament.cancel_reason = reason[:REASON_LENGTH]
    tournament.save(update_fields=["status", "visibility", "cancel_reason"])
    record(tournament, by, " ".join([_("Cancelled the tournament."), reason]).strip())
