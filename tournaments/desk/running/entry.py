"""One entry: how it stands, its matches, and the organizer's decisions about it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments.desk.running.actions import offer
from tournaments.desk.running.entry_actions import ENTRY_ACTIONS, Entered
from tournaments.desk.shell import render_page, tournament_page
from tournaments.events.models import Tournament
from tournaments.matches.cards import match_cards
from tournaments.standings.selectors import standings_of


@tournament_page
def entry(request: HttpRequest, tournament: Tournament, entry_pk: int) -> HttpResponse:
    found = get_object_or_404(tournament.entries.prefetch_related("places__player"), pk=entry_pk)
    actions = offer(request, ENTRY_ACTIONS, Entered(tournament, found))
    if actions is None and "from_desk" in request.POST:
        return redirect("admin:desk_run", tournament.pk)
    if actions is None:
        return redirect("admin:desk_entry", tournament.pk, found.pk)
    rows = standings_of(tournament).rows
    context = {
        "entry": found,
        "actions": actions,
        "row": next((row for row in rows if row["entry"]["id"] == found.pk), None),
        "cards": match_cards(tournament.matches.filter(sides__entries=found).distinct()),
        "adjustments": found.adjustments.all(),
        "byes": found.bye_requests.order_by("round"),
        "apart": found.keep_apart.all(),
    }
    template = "desk/running/entry.html"
    return render_page(request, tournament, template, context, tab="entries", title=found.name)
