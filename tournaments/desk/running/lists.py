"""The Matches and History tabs."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournaments.desk.running.board import searched
from tournaments.desk.shell import page_for, render_page, searched_for
from tournaments.events.models import Tournament
from tournaments.matches.cards import match_cards
from tournaments.matches.models import Match, Round
from tournaments.players.roles import Power

PAGE_SIZE = 100


@page_for(Power.SEE_EVENTS)
def matches(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    by_id = {str(r.pk): r for r in rounds.defer("rules").order_by("stage__number", "number")}
    search, status = searched_for(request), request.GET.get("status")
    chosen = by_id.get(request.GET.get("round", ""))
    found = searched(tournament, tournament.matches.all(), search)
    if chosen:
        found = found.filter(round=chosen)
    if status in Match.Status.values:
        found = found.filter(status=status)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "search": search,
        "rounds": list(by_id.values()),
        "chosen_round": chosen,
        "statuses": Match.Status.choices,
        "chosen_status": status,
        "page": page,
        "cards": match_cards(list(page)),
    }
    template = "desk/running/matches.html"
    return render_page(request, tournament, template, context, tab="matches", title=_("Matches"))


@page_for(Power.READ_LOG)
def history(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    search = searched_for(request)
    lines = tournament.history.filter(summary__icontains=search).select_related("actor")
    context = {
        "search": search,
        "page": Paginator(lines, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    template = "desk/running/history.html"
    return render_page(request, tournament, template, context, tab="history", title=_("History"))
