"""One fixture: postponing it, and ruling on a no-show."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gameplay.refusals import NotFound
from tournaments.desk.circuit.editing import posted
from tournaments.desk.leagues.frame import find_league, render_league
from tournaments.desk.leagues.when_form import PostponeForm
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.leagues.business import business_of
from tournaments.leagues.fixtures import find_fixture
from tournaments.leagues.moving import postpone
from tournaments.leagues.no_shows import rule_on_claim


def fixture(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league, by = find_league(request, slug), organizer(request)
    try:
        found = find_fixture(league, pk)
    except NotFound:
        raise Http404 from None
    asked = request.POST.get("do")
    if asked in ("uphold", "dismiss"):
        with refusals_shown(request):
            claims = forms.ModelChoiceField(found.match.no_show_claims.all(), label=_("Claim"))
            rule_on_claim(
                fixture=found,
                claim_id=posted(request, "claim", claims).pk,
                uphold=asked == "uphold",
                ruling=request.POST.get("ruling", ""),
                by=by,
            )
            messages.success(request, _("Both captains will be told of your ruling."))
        return redirect(request.path)
    typed = request.POST if asked == "postpone" else None
    form = PostponeForm(typed, found.season, found.match.starts_at)
    if form.is_valid():
        with refusals_shown(request, form):
            postpone(fixture=found, by=by, **form.cleaned_data)
            messages.success(request, _("The fixture is moved, and its players will be told."))
            return redirect(request.path)
    context = {
        "season": found.season,
        "fixture": found,
        "business": business_of(found, by),
        "form": form,
    }
    return render_league(request, league, "fixture", context)
