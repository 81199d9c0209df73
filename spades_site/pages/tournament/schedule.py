"""The matches, a round at a time or all those of the highlighted entry."""

from django.http import HttpResponse

from spades_site.pages.tournament.rounds import (
    chosen_round,
    drawn_matches,
    page_of_matches,
    rounds_of,
)
from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments.matches.models import Match


@tournament_page
def schedule(visit: Visit) -> HttpResponse:
    stage = visit.stage
    rounds = rounds_of(stage)
    context: dict[str, object] = {"stage": stage, "rounds": rounds}
    if rounds:
        matches = drawn_matches(stage)
        if visit.team and visit.request.GET.get("round") == "team":
            matches = matches.filter(sides__entries=visit.team)
        else:
            context["round"] = shown = chosen_round(visit, rounds)
            matches = matches.filter(round__number=shown.number)
            matches = matches.exclude(status=Match.Status.VOID, bracket__gt="")
        context["page"], context["cards"] = page_of_matches(visit, matches)
    return visit.render("schedule", context)
