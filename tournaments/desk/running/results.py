"""Saving results. A correction is saved only from the page that previews it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.desk.running.match import find_match, match_page
from tournaments.desk.running.result_form import ResultForm
from tournaments.desk.shell import organizer, page_for, refusals_shown, render_page
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.matches.cards import MatchCard, match_card, match_cards
from tournaments.matches.corrections import Later
from tournaments.matches.previews import Preview
from tournaments.matches.results import answer_report, enter_result, preview_result
from tournaments.players.roles import Power


class ReportForm(forms.Form):
    version = forms.IntegerField(min_value=1)


@page_for(Power.KEEP_SCORE)
@require_POST
def result(request: HttpRequest, tournament: Tournament, match_pk: int) -> HttpResponse:
    """The desk's script asks for JSON, so that the other tables' boxes keep what is in them."""
    previews = None
    with transaction.atomic():
        # The sides that the form checks must still be the sides when the result is saved.
        lock_tournament(tournament.pk)
        card = match_cards([find_match(tournament, match_pk)])[0]
        form = ResultForm(request.POST, card)
        if form.is_valid():
            with refusals_shown(request, form):
                previews = _save_or_preview(request, form, card)
    if previews:
        return _preview_page(request, tournament, card, previews)
    saved = not form.errors and match_card(card.id)
    sentence = f"{saved.match}: {saved.result}." if saved else " ".join(form.problems())
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"saved": bool(saved), "sentence": sentence})
    if saved:
        messages.success(request, sentence)
        if card.result:
            return redirect("admin:desk_match", tournament.pk, card.id)
        return redirect("admin:desk_run", tournament.pk)
    if "sides" in form.errors or form.cleaned_data.get("replaces") != form.initial["replaces"]:
        # What was typed is about a match that has since changed, so show it as it is now.
        messages.error(request, sentence)
        return redirect("admin:desk_match", tournament.pk, card.id)
    return match_page(request, tournament, card, form)


@page_for(Power.KEEP_SCORE)
@require_POST
def confirm_report(request: HttpRequest, tournament: Tournament, match_pk: int) -> HttpResponse:
    match, form = find_match(tournament, match_pk), ReportForm(request.POST)
    if form.is_valid():
        with refusals_shown(request):
            answer_report(match=match, agree=True, by=organizer(request), **form.cleaned_data)
            messages.success(request, f"{match}: {match_card(match.pk).result}.")
            return redirect("admin:desk_run", tournament.pk)
    return redirect("admin:desk_match", tournament.pk, match.pk)


def _save_or_preview(
    request: HttpRequest, form: ResultForm, card: MatchCard
) -> dict[str, Preview] | None:
    """Gives a preview for each choice that the organizer has, unless the result was saved."""
    replaces = form.cleaned_data["replaces"]
    entry: dict[str, Any] = {"match": card.match, "claim": form.claim, "replaces": replaces}
    entry["by"] = organizer(request)
    later = None
    if replaces:
        voiding = preview_result(**entry, later=Later.VOID)
        # A later match may have begun while the preview was being read.
        previewed = request.POST.get("affected") == _listed(voiding.affected)
        if not previewed or request.POST.get("later") not in list(Later):
            keeping = voiding.affected and preview_result(**entry, later=Later.KEEP)
            return {"void": voiding, "keep": keeping} if keeping else {"void": voiding}
        later = Later(request.POST["later"])
    enter_result(**entry, later=later)
    return None


def _preview_page(
    request: HttpRequest, tournament: Tournament, card: MatchCard, previews: dict[str, Preview]
) -> HttpResponse:
    chosen_here = ("csrfmiddlewaretoken", "affected", "later")
    context = {
        "card": card,
        "previews": previews,
        "affected": _listed(previews["void"].affected),
        "overtaken": "affected" in request.POST,
        "typed": [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in chosen_here
        ],
    }
    template, title = "desk/running/preview.html", _("Correct %s") % card.match
    return render_page(request, tournament, template, context, tab="matches", title=title)


def _listed(ids: list[int]) -> str:
    return ",".join(map(str, sorted(ids)))
