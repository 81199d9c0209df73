"""The Print tab, and the page of each print."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from gameplay import rules as engine
from tournaments.desk.prints import brackets, codes, door_list, pairings, rankings, score_sheets
from tournaments.desk.prints.order import Context, NothingToPrint, Order, logo_version
from tournaments.desk.shell import may, page_for, refused, render_page
from tournaments.events.models import Tournament
from tournaments.matches.models import Match, Round
from tournaments.players.roles import Power, why_refused


class Print(NamedTuple):
    title: StrOrPromise
    template: str
    values: Callable[[Order], Context]
    needs: Power = Power.SEE_EVENTS


def _rules(order: Order) -> Context:
    rules = order.tournament.rule_set
    return {"subject": engine.headline(rules), "sections": engine.describe(rules)}


PRINTS = {
    "door-list": Print(_("Door list"), "door_list", door_list.door_list),
    "poster": Print(_("Poster"), "poster", codes.poster),
    "table-cards": Print(_("Table cards"), "table_cards", codes.table_cards, Power.KEEP_SCORE),
    "slips": Print(_("Players' slips"), "slips", codes.slips, Power.RUN_EVENTS),
    "rules": Print(_("Rules"), "rules", _rules),
    "pairings": Print(_("Pairings"), "pairings", pairings.pairings),
    "score-sheets": Print(_("Score sheets"), "score_sheets", score_sheets.filled_sheets),
    "blank-sheet": Print(_("Score sheet"), "score_sheets", score_sheets.blank_sheet),
    "bracket": Print(_("Bracket"), "bracket", brackets.bracket),
    "standings": Print(_("Standings"), "standings", rankings.standings),
}


@page_for(Power.SEE_EVENTS)
@require_safe
def catalogue(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    order = Order(request, tournament)
    drawn = Match.objects.filter(round=OuterRef("pk")).exclude(key="")
    rounds = Round.objects.filter(Exists(drawn), stage__tournament=tournament).defer("rules")
    context = {
        "stages": order.stages,
        "started": [stage for stage in order.stages if stage.started_at],
        "knock_outs": brackets.knock_outs(order),
        "rounds": rounds.select_related("stage").order_by("stage__number", "number"),
    }
    template = "desk/prints/catalogue.html"
    return render_page(request, tournament, template, context, tab="print", title=_("Print"))


@page_for(Power.SEE_EVENTS)
@require_safe
def paper(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    chosen = PRINTS[name]
    if not may(request, chosen.needs):
        return refused(request, why_refused(chosen.needs))
    frame = {
        "tournament": tournament,
        "title": chosen.title,
        "logo": logo_version(tournament),
        "now": timezone.now(),
    }
    try:
        values = chosen.values(Order(request, tournament))
    except NothingToPrint as reason:
        return render(request, "desk/prints/paper.html", {**frame, "nothing": str(reason)})
    return render(request, f"desk/prints/{chosen.template}.html", {**frame, **values})
