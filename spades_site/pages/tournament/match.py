"""One match: who played, how it went, and at a real table reporting its result."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from gameplay import rules as engine
from gameplay.refusals import Refusal
from spades_site.pages.tournament.report_form import AnswerForm, ReportForm
from spades_site.pages.tournament.sheets import played_games
from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments.events.plans import plan_of
from tournaments.formats.model import Plan
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.claims import table_rules
from tournaments.matches.models import Match
from tournaments.matches.results import answer_report, enter_result


@tournament_page
def match(visit: Visit, match_id: int) -> HttpResponse:
    card = _card(visit, match_id)
    if visit.request.method != "POST":
        return _show(visit, card, ReportForm(None, card=card, plan=_plan(visit, card)))
    if visit.player is None or _own_side(visit, card) is None:
        raise PermissionDenied
    form, status = ReportForm(visit.request.POST, card=card, plan=_plan(visit, card)), 400
    if form.is_valid():
        try:
            replaces = form.cleaned_data["replaces"]
            enter_result(match=card.match, claim=form.claim(), by=visit.player, replaces=replaces)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            messages.success(visit.request, _("Your result is saved."))
            return redirect("tournament-match", visit.tournament.slug, match_id)
    return _show(visit, card, form, status)


@tournament_page
def answer(visit: Visit, match_id: int) -> HttpResponse:
    card, form = _card(visit, match_id), AnswerForm(visit.request.POST)
    if visit.player is None or _own_side(visit, card) is None:
        raise PermissionDenied
    if form.is_valid():
        agree, version = form.cleaned_data["answer"] == "confirm", form.cleaned_data["version"]
        try:
            answer_report(match=card.match, version=version, agree=agree, by=visit.player)
        except Refusal as refusal:
            messages.error(visit.request, refusal.detail)
        else:
            done = _("The result is confirmed.") if agree else _("You have disputed the result.")
            messages.success(visit.request, done)
    else:
        messages.error(visit.request, _("Choose whether to confirm or dispute the result."))
    return redirect("tournament-match", visit.tournament.slug, match_id)


def _show(visit: Visit, card: MatchCard, form: ReportForm, status: int = 200) -> HttpResponse:
    side, plan = _own_side(visit, card), _plan(visit, card)
    rules = table_rules(plan, card.match.round.rule_set)
    reports = side is not None and card.match.status in Match.OPEN and not plan.online
    context = {
        "card": card,
        "match": card.match,
        "plan": plan,
        "playing": side is not None,
        "games": [] if card.closed else played_games(card, rules),
        "rules_headline": engine.headline(rules),
        "form": form,
        "reports": reports,
        "answers": reports and card.report is not None and card.report.reporting_side != side,
    }
    return visit.render("match", context, status)


def _card(visit: Visit, match_id: int) -> MatchCard:
    return match_cards([get_object_or_404(visit.tournament.matches, pk=match_id)], visit.player)[0]


def _plan(visit: Visit, card: MatchCard) -> Plan:
    return plan_of(visit.tournament, card.match.round.stage, card.match.round.rule_set)


def _own_side(visit: Visit, card: MatchCard) -> int | None:
    return next((side.index for side in card.sides if visit.player in side.players), None)
