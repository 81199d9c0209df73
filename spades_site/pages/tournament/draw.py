"""Each stage's picture. A format with none of its own shows its pairings."""

from collections.abc import Callable

from django.http import HttpResponse

from spades_site.pages.tournament.rounds import (
    chosen_round,
    drawn_matches,
    page_of_matches,
    rounds_of,
)
from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments import formats
from tournaments.events.models import Entry, Stage
from tournaments.events.plans import plan_of
from tournaments.players.name_keys import sort_key
from tournaments.standings.pictures import planned_bracket, played_bracket
from tournaments.standings.pictures.cross_tables import cross_tables
from tournaments.standings.pictures.deals import deals
from tournaments.standings.pictures.pairings import points_going_in
from tournaments.standings.pictures.queue import queue
from tournaments.standings.pictures.seating import seating

Context = dict[str, object]

ENTRIES_A_PAGE = 48


@tournament_page
def draw(visit: Visit) -> HttpResponse:
    stage = visit.stage
    drawn = stage.started_at and (stage.closes_at or drawn_matches(stage).exists())
    picture = PICTURES.get(stage.format, _pairings) if drawn else planned
    return visit.render("draw", {"stage": stage, **picture(visit, stage)})


def planned(visit: Visit, stage: Stage) -> Context:
    """The shape that a stage will have, as far as the entries so far tell."""
    plans = [plan_of(visit.tournament, each) for each in visit.stages[: stage.number]]
    size = visit.tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    for plan in plans[:-1]:
        if plan.advance:
            size = plan.advance * formats.FORMATS[plan.format].group_count(plan)
    try:
        estimate = formats.estimate(plans[-1:], size)[0]
    except formats.PlanError:
        # Too few have entered for the plan so far.
        return {"kind": "planned"}
    return {"kind": "planned", "estimate": estimate, "picture": planned_bracket(plans[-1], size)}


def bracket(visit: Visit, stage: Stage) -> Context:
    picture = played_bracket(
        stage, first_round=visit.number("round"), section=visit.number("section"), entry=visit.team
    )
    sections = range(1, picture.window.sections + 1)
    return {"kind": "bracket", "picture": picture, "sections": sections}


def _cross_tables(visit: Visit, stage: Stage) -> Context:
    matches = drawn_matches(stage).order_by("group")
    groups = [group for group in matches.values_list("group", flat=True).distinct() if group]
    own = visit.team and matches.filter(sides__entries=visit.team).values_list("group").first()
    a_page = max(1, ENTRIES_A_PAGE * len(groups) // stage.starters.count())
    page = visit.page(groups, a_page, lambda group: (group,) == own)
    return {"kind": "cross_tables", "page": page, "tables": cross_tables(stage, list(page))}


def _pairings(visit: Visit, stage: Stage) -> Context:
    rounds = rounds_of(stage)
    shown = chosen_round(visit, rounds)
    page, cards = page_of_matches(visit, drawn_matches(stage).filter(round__number=shown.number))
    entries = {entry for card in cards for side in card.sides for entry in side.entries}
    points = points_going_in(stage, shown.number, entries)
    pairings = [
        (card, [(side, points[side.entries[0]] if side.entries else None) for side in card.sides])
        for card in cards
    ]
    return {
        "kind": "pairings",
        "rounds": rounds,
        "round": shown,
        "page": page,
        "pairings": pairings,
    }


def _seating(visit: Visit, stage: Stage) -> Context:
    players = Entry.objects.filter(starts__stage=stage)
    by_name = sorted(players, key=lambda entry: sort_key(entry.name))
    page = visit.page(by_name, ENTRIES_A_PAGE, lambda entry: entry.pk == visit.team)
    return {"kind": "seating", "page": page, "seating": seating(stage, list(page))}


def _queue(visit: Visit, stage: Stage) -> Context:
    page, cards = page_of_matches(visit, drawn_matches(stage).filter(called=True))
    line = queue(stage)
    return {"kind": "queue", "queue": line, "page": page, "cards": cards, "own": visit.own_entry}


def _deals(visit: Visit, stage: Stage) -> Context:
    rounds = rounds_of(stage)
    shown = chosen_round(visit, rounds)
    if visit.number("round") is None:
        shown = next((each for each in reversed(rounds) if each.over), shown)
    return {"kind": "deals", "rounds": rounds, "round": shown, "deals": deals(stage, shown.number)}


PICTURES: dict[str, Callable[[Visit, Stage], Context]] = {
    "single_elimination": bracket,
    "double_elimination": bracket,
    "round_robin": _cross_tables,
    "rotating_partners": _seating,
    "open_play": _queue,
    "duplicate": _deals,
}
