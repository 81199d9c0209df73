"""The page that runs the event, and the steps that it takes."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from tournaments.desk.running import board
from tournaments.desk.running.match import find_match
from tournaments.desk.running.next_step import next_step
from tournaments.desk.shell import (
    organizer,
    page_for,
    refusals_shown,
    render_page,
    searched_for,
    tournament_page,
)
from tournaments.desk.unseated import open_queue
from tournaments.events.models import Tournament
from tournaments.matches import cancelling, progress, undoing
from tournaments.matches.cards import match_cards
from tournaments.matches.stand_ins import seat_bots_for_absent
from tournaments.players.roles import Power

TABLES_A_PAGE = 64
ATTENTION_SHOWN = 12


class Command(NamedTuple):
    service: Callable[..., object]
    question: StrOrPromise
    consequence: StrOrPromise
    button: StrOrPromise
    done: StrOrPromise


COMMANDS = {
    "start": Command(
        progress.start_tournament,
        _("Start the tournament?"),
        _("The first round is drawn. You can take the draw back until a result is in."),
        _("Start"),
        _("The tournament has started."),
    ),
    "draw": Command(
        progress.draw_next_round,
        _("Draw the next round?"),
        _("At the end of a stage, this makes the cut and draws the next stage."),
        _("Draw"),
        _("The draw is made."),
    ),
    "call-time": Command(
        progress.close_open_play,
        _("Call time on open play?"),
        _("Games in play finish and count, and no more are seated. This cannot be undone."),
        _("Call time"),
        _("Time is called."),
    ),
    "undo": Command(
        undoing.undo_round,
        _("Take back the last draw?"),
        _(
            "Its matches are removed, and any online games in them are stopped. Taking back the "
            "first draw returns the tournament to before its start. After any other, rounds are "
            "drawn only when you say so, until you switch that back in Settings."
        ),
        _("Take it back"),
        _("The draw is taken back."),
    ),
    "cancel": Command(
        cancelling.cancel_tournament,
        _("Cancel the tournament?"),
        _("Results so far stay, and every other match is void. This cannot be undone."),
        _("Cancel the tournament"),
        _("The tournament is cancelled."),
    ),
}


@page_for(Power.SEE_EVENTS)
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The page's script asks with the fingerprint that it has seen, and gets only what is live."""
    fingerprint, seen = board.fingerprint(tournament), request.headers.get("Desk-Seen")
    if seen == fingerprint:
        return HttpResponse(status=204)
    search = searched_for(request)
    called = board.called_matches(tournament, search)
    # Paging the query would count first, and a match called just then would push out the last.
    ids = list(called.values_list("pk", flat=True))
    page = Paginator(ids, TABLES_A_PAGE).get_page(request.GET.get("page"))
    shown = list(tournament.matches.filter(pk__in=list(page)).order_by("table__number"))
    attention = board.needing_attention(tournament)
    step = next_step(tournament)
    context = {
        "tournament": tournament,
        "fingerprint": fingerprint,
        "step": step,
        "queue": open_queue(tournament, step.stage),
        "search": search,
        "page": page,
        "tables": board.table_rows(tournament, shown),
        "resting": board.resting(tournament),
        "absent": board.empty_seats(tournament).count() if tournament.is_online else 0,
        "attention": match_cards(attention[:ATTENTION_SHOWN]),
        "more_attention": max(0, attention.count() - ATTENTION_SHOWN),
    }
    if seen is not None:
        return render(request, "desk/running/live.html", context)
    template = "desk/running/desk.html"
    return render_page(request, tournament, template, context, tab="desk", title=_("Desk"))


@tournament_page
def command(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    """Opening it asks first. The desk posts straight here for the steps that can be undone."""
    chosen = COMMANDS[name]
    if request.method != "POST":
        template, context = "desk/running/confirm.html", {"command": chosen}
        return render_page(request, tournament, template, context, tab="desk", title=chosen.button)
    with refusals_shown(request):
        chosen.service(tournament=tournament, by=organizer(request))
        messages.success(request, chosen.done)
    return redirect("admin:desk_run", tournament.pk)


@tournament_page
@require_POST
def stand_ins(
    request: HttpRequest, tournament: Tournament, match_pk: int | None = None
) -> HttpResponse:
    match = None if match_pk is None else find_match(tournament, match_pk)
    with refusals_shown(request):
        seats = seat_bots_for_absent(tournament=tournament, match=match, by=organizer(request))
        sentence = ngettext(
            "A bot is playing for %d player, who can still take the seat back.",
            "Bots are playing for %d players, who can still take their seats back.",
            seats,
        )
        messages.success(request, sentence % seats if seats else _("Everyone has sat."))
    return redirect("admin:desk_run", tournament.pk)
