"""Checking a tournament's stages before it starts, and saying how big each will be."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import isfinite

from tournaments.formats.derived import Estimate
from tournaments.formats.errors import PlanError
from tournaments.formats.model import CutTie, Plan
from tournaments.formats.registry import FORMATS, format_of
from tournaments.formats.tiebreaks import TIEBREAKS

MAX_ENTRIES = 4096
MAX_GAMES = 15


def check_plans(plans: Sequence[Plan], field_size: int | None = None) -> None:
    """Without a field size, check only what would fail for any field."""
    if not plans:
        raise PlanError("A tournament needs at least one stage.", field="format")
    for number, plan in enumerate(plans, 1):
        with _in_stage(number):
            _check_format(plan, plans[0])
            _check_scoring(plan)
            _check_cut(plan, last=number == len(plans))
    if field_size is not None:
        _sizes(plans, 0, field_size)
        return
    for index, plan in enumerate(plans[:-1]):
        if plan.advance:
            # After a cut the field is known, however many enter.
            _sizes(plans, index + 1, plan.advance * format_of(plan).group_count(plan))
            return


def estimate(plans: Sequence[Plan], field_size: int) -> list[Estimate]:
    check_plans(plans)
    return _sizes(plans, 0, field_size)


@contextmanager
def _in_stage(number: int) -> Iterator[None]:
    try:
        yield
    except PlanError as error:
        error.stage = number
        raise


def _sizes(plans: Sequence[Plan], start: int, entrants: int) -> list[Estimate]:
    sizes = []
    for number, plan in enumerate(plans[start:], start + 1):
        with _in_stage(number):
            if not 2 <= entrants <= MAX_ENTRIES:
                raise PlanError(
                    f"A stage needs 2 to {MAX_ENTRIES:,} entries, and this one has {entrants:,}.",
                    field="entries",
                )
            rounds, matches, tables, minutes, deals = format_of(plan).size(plan, entrants)
            games = matches * plan.best_of
            sizes.append(Estimate(entrants, rounds, matches, games, tables, minutes, deals))
            if number < len(plans):
                entrants = _after_cut(plan, entrants)
    return sizes


def _after_cut(plan: Plan, entrants: int) -> int:
    if plan.advance is None:
        return entrants
    groups = format_of(plan).group_count(plan)
    most = entrants // groups
    if plan.advance > most:
        where = f"The smallest of {groups} groups" if groups > 1 else "This stage"
        raise PlanError(
            f"{where} has {most} entries, so at most {most} can advance, not {plan.advance}.",
            field="advance",
        )
    return plan.advance * groups


def _check_format(plan: Plan, first: Plan) -> None:
    chosen = format_of(plan)
    if plan.table_sides > 2 and not chosen.many_sides:
        able = ", ".join(each.label for each in FORMATS.values() if each.many_sides)
        raise PlanError(
            f"{chosen.label} needs two sides at a table, and these rules seat "
            f"{plan.table_sides}. These formats would work: {able}.",
            field="format",
        )
    chosen.check(plan)
    if _entry_size(plan) != _entry_size(first):
        kinds = {1: "single players", 2: "pairs"}
        raise PlanError(
            f"This stage is for {kinds.get(_entry_size(plan), 'teams')}, but the first is for "
            f"{kinds.get(_entry_size(first), 'teams')}. Every stage needs the same kind of entry.",
            field="format",
        )


def _entry_size(plan: Plan) -> int:
    return 1 if format_of(plan).individuals else plan.side_seats


def _check_scoring(plan: Plan) -> None:
    if not 1 <= plan.best_of <= MAX_GAMES:
        raise PlanError(f"A match has 1 to {MAX_GAMES} games.", field="best_of")
    if format_of(plan).elimination and plan.table_sides == 2 and plan.best_of % 2 == 0:
        raise PlanError(
            f"An elimination match needs a winner, so play {plan.best_of - 1} or "
            f"{plan.best_of + 1} games, not {plan.best_of}.",
            field="best_of",
        )
    if format_of(plan).elimination and plan.draws_possible:
        raise PlanError(
            "An elimination match needs a winner, and these rules let a game end in a draw. "
            "Settle a tie by another hand in this stage.",
            field="rules",
        )
    for index, name in enumerate(plan.tiebreaks):
        if name not in TIEBREAKS:
            raise PlanError(
                f"There is no tiebreak “{name}”. The tiebreaks are: {', '.join(TIEBREAKS)}.",
                field="tiebreaks",
            )
        if name in plan.tiebreaks[:index]:
            raise PlanError(f"The tiebreak “{name}” is listed twice.", field="tiebreaks")
    if plan.margin_cap is not None and plan.margin_cap < 1:
        raise PlanError("The cap on a game's margin must be at least 1.", field="margin_cap")
    _check_points(plan)


def _check_points(plan: Plan) -> None:
    points = plan.points
    values = (points.win, points.draw, points.loss, points.bye, *points.by_place)
    if not all(map(isfinite, values)):
        raise PlanError("Standing points must be numbers.", field="points")
    if not points.win >= points.draw >= points.loss or points.win == points.loss:
        raise PlanError(
            "A win must be worth more than a loss, and a draw must lie between them.",
            field="points",
        )
    by_place = list(points.by_place) if plan.table_sides > 2 else []
    if by_place and (len(by_place) != plan.table_sides or by_place != sorted(by_place)[::-1]):
        raise PlanError(
            f"Give points for each of the {plan.table_sides} places, the highest first.",
            field="points",
        )


def _check_cut(plan: Plan, *, last: bool) -> None:
    chosen = format_of(plan)
    if plan.advance is not None and not last and plan.advance * chosen.group_count(plan) < 2:
        raise PlanError("At least 2 entries must advance to the next stage.", field="advance")
    if plan.cut_tie is CutTie.PLAYOFF and (chosen.individuals or chosen.same_deals):
        raise PlanError(
            f"{chosen.label} cannot hold a play-off at one table. Settle ties at the cut by lot.",
            field="cut_tie",
        )
