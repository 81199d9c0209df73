"""The bracket, over as many pages as keep it readable."""

from django.utils.translation import gettext as _

from tournaments import formats
from tournaments.desk.prints.order import Context, NothingToPrint, Order
from tournaments.events.models import Entry, Stage
from tournaments.events.plans import plan_of
from tournaments.standings.pictures.bracket import planned_bracket, played_boxes
from tournaments.standings.pictures.bracket_layout import Box
from tournaments.standings.pictures.bracket_parts import columns_by_half, cut_up

ROUNDS_A_PAGE, MATCHES_A_COLUMN = 5, 8


def knock_outs(order: Order) -> list[Stage]:
    return [stage for stage in order.stages if formats.FORMATS[stage.format].elimination]


def bracket(order: Order) -> Context:
    stages = knock_outs(order)
    if not stages:
        raise NothingToPrint(_("This tournament has no knock-out stage, and so no bracket."))
    stage = order.stage or stages[-1]
    if stage not in stages:
        raise NothingToPrint(_("That stage is not a knock-out, so it has no bracket."))
    halves = columns_by_half(played_boxes(stage) or _planned_boxes(order, stage))
    if not halves:
        raise NothingToPrint(_("There are too few entries to draw the bracket. Add some first."))
    tall = matches_that_fit(halves[0], MATCHES_A_COLUMN)
    parts = [
        part
        for half in halves
        for part in cut_up(half, wide=ROUNDS_A_PAGE, tall=tall, double=len(halves) > 1)
    ]
    return {"parts": parts, "subject": stage.label}


def matches_that_fit(columns: list[list[Box]], of_two_sides: int) -> int:
    """In a column with room for so many matches of two sides."""
    sides = max(len(box.lines) for column in columns for box in column)
    return of_two_sides * 2 // max(2, sides)


def _planned_boxes(order: Order, stage: Stage) -> list[Box]:
    plans = [plan_of(order.tournament, each) for each in order.stages[: stage.number]]
    size = order.tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    for plan in plans[:-1]:
        if plan.advance:
            size = min(size, plan.advance * formats.FORMATS[plan.format].group_count(plan))
    try:
        formats.estimate(plans[-1:], size)
    except formats.PlanError:
        return []
    picture = planned_bracket(plans[-1], size)
    return [at.box for half in picture.halves for at in half.placements] if picture else []
