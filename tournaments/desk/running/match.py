"""One match: its result and that result's versions, and the ways of rearranging it."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournaments.desk.online.game_actions import GAME_ACTIONS
from tournaments.desk.running.actions import offer
from tournaments.desk.running.match_actions import MATCH_ACTIONS
from tournaments.desk.running.result_form import ResultForm
from tournaments.desk.setup.links import LinkRow, link_rows
from tournaments.desk.shell import may, page_for, refused, render_page
from tournaments.events.models import Tournament
from tournaments.matches.cards import MatchCard, ResultCard, match_cards
from tournaments.matches.models import Match, Result
from tournaments.players.roles import Power, why_refused


class Version(NamedTuple):
    stored: Result
    summary: str


def find_match(tournament: Tournament, pk: int) -> Match:
    return get_object_or_404(tournament.matches.select_related("round__stage"), pk=pk)


def takes_result(card: MatchCard) -> bool:
    """A bye, or a forfeit by withdrawal, is nobody's to correct."""
    return card.match.status in Match.OPEN or bool(card.result and card.result.version)


@page_for(Power.SEE_EVENTS)
def match(request: HttpRequest, tournament: Tournament, match_pk: int) -> HttpResponse:
    return match_page(request, tournament, match_cards([find_match(tournament, match_pk)])[0])


def match_page(
    request: HttpRequest, tournament: Tournament, card: MatchCard, form: ResultForm | None = None
) -> HttpResponse:
    directs = may(request, Power.RUN_EVENTS)
    if "action" in request.POST and not directs:
        return refused(request, why_refused(Power.RUN_EVENTS))
    actions = offer(request, (*GAME_ACTIONS, *MATCH_ACTIONS), card) if directs else []
    if actions is None:
        return redirect("admin:desk_match", tournament.pk, card.id)
    editable = takes_result(card) and tournament.status != Tournament.Status.CANCELLED
    editable &= directs or not (card.result or tournament.is_online)
    context: dict[str, Any] = {
        "card": card,
        "form": form or (ResultForm(None, card) if editable else None),
        "actions": actions,
        "versions": _versions(card),
        "substitutes": _substitutes_links(request, tournament, card) if directs else [],
    }
    template = "desk/running/match.html"
    return render_page(request, tournament, template, context, tab="matches", title=str(card.match))


def _substitutes_links(
    request: HttpRequest, tournament: Tournament, card: MatchCard
) -> list[LinkRow]:
    """A substitute is in no entry, so the entries' links leave them out."""
    if not (tournament.is_online and card.match.status in Match.OPEN):
        return []
    people = [
        (each.player, _("Plays for %s") % each.replaced.name)
        for each in card.match.substitutions.select_related("player", "replaced")
    ]
    return [row for row in link_rows(request, tournament.club, people) if row.address]


def _versions(card: MatchCard) -> list[Version]:
    stored = card.match.results.select_related("entered_by", "confirmed_by").defer("sheets")
    names, versions = [side.name for side in card.sides], []
    for result in stored.order_by("-version"):
        if result.status == Result.Status.VOIDED:
            # This version and those before it were between sides that the match no longer has.
            names = [_("Side %d") % number for number in range(1, len(result.places) + 1)]
        told = (result.version, result.outcome, result.places, result.forfeits, result.games)
        shown = ResultCard(*told, names)
        versions.append(Version(result, str(shown.without_figures() if card.closed else shown)))
    return versions
