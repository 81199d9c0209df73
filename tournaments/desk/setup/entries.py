"""The Entries tab: who is in, adding to them, and the start."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournaments.desk.setup.entry_forms import BotsForm, RenameForm, TeamForm
from tournaments.desk.setup.links import link_rows
from tournaments.desk.setup.outlook import outlook_of
from tournaments.desk.shell import (
    organizer,
    refusals_shown,
    render_page,
    searched_for,
    tournament_page,
)
from tournaments.events.closing import pairs_at_the_start
from tournaments.events.entries import remove_entry, rename_entry, with_players
from tournaments.events.fitting import active_entries, fit_of, refit_plan
from tournaments.events.models import Entry, Tournament
from tournaments.events.plans import unsaved_stages
from tournaments.matches.field import enter_teams
from tournaments.matches.progress import start_tournament

PAGE_SIZE = 100


@tournament_page
def entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    adding = request.POST.get("add")
    team_form = TeamForm(request.POST if adding == "team" else None, tournament)
    bots_form = BotsForm(request.POST if adding == "bots" else None, tournament)
    for form in (team_form, bots_form):
        if form.is_valid():
            with refusals_shown(request, form):
                added = enter_teams(
                    tournament=tournament, teams=form.teams(), by=organizer(request), recognise=True
                )
                announce_added(request, added)
                return redirect("admin:desk_entries", tournament.pk)
    listed = tournament.entries.prefetch_related(with_players())
    if search := searched_for(request):
        with_player = tournament.places.filter(player__name__icontains=search).values("entry")
        listed = listed.filter(Q(name__icontains=search) | Q(pk__in=with_player))
    entered = active_entries(tournament)
    context = {
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        "search": search,
        "entered": entered,
        "placed": tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
        "waiting": list(tournament.waiting.select_related("player")[:PAGE_SIZE]),
        "waiting_count": tournament.waiting.count(),
        "may_add": tournament.is_being_set_up or tournament.status == Tournament.Status.RUNNING,
        "team_form": team_form,
        "bots_form": bots_form,
        **(_readiness(tournament, entered) if tournament.is_being_set_up and entered > 1 else {}),
    }
    template = "desk/setup/entries.html"
    return render_page(request, tournament, template, context, tab="entries", title=_("Entries"))


@tournament_page
def edit_entry(request: HttpRequest, tournament: Tournament, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_pk)
    name, by = entry.name, organizer(request)
    renaming = request.method == "POST" and "remove" not in request.POST
    form = RenameForm(request.POST if renaming else None, initial={"name": name})
    if "remove" in request.POST:
        with refusals_shown(request):
            remove_entry(entry=entry, by=by)
            messages.success(request, _("Removed %s.") % name)
            return redirect("admin:desk_entries", tournament.pk)
    elif form.is_valid():
        with refusals_shown(request, form):
            if form.has_changed():
                rename_entry(entry=entry, name=form.cleaned_data["name"], by=by)
            return redirect("admin:desk_entries", tournament.pk)
    rows = link_rows(request, tournament.club, [(player, name) for player in entry.players])
    context = {"form": form, "name": name, "rows": rows, "entry_pk": entry_pk}
    template = "desk/setup/entry.html"
    return render_page(request, tournament, template, context, tab="entries", title=name)


@tournament_page
@require_POST
def refit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        chosen = refit_plan(tournament=tournament, by=organizer(request))
        messages.success(request, _("The plan is “%s”, fitted to the entries.") % chosen.label)
    return redirect("admin:desk_entries", tournament.pk)


@tournament_page
@require_POST
def start(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        start_tournament(tournament=tournament, by=organizer(request))
        messages.success(request, _("%s has started.") % tournament.name)
        return redirect("admin:desk_run", tournament.pk)
    return redirect("admin:desk_entries", tournament.pk)


def announce_added(request: HttpRequest, added: list[Entry]) -> None:
    sentence = ngettext("Entered %(name)s.", "Entered %(count)d teams.", len(added))
    messages.success(request, sentence % {"name": added[0].name, "count": len(added)})


def _readiness(tournament: Tournament, entered: int) -> dict[str, object]:
    fit = fit_of(tournament, entered)
    found: dict[str, object] = {"fit": fit, "pairs_at_the_start": pairs_at_the_start(tournament)}
    if not fit.problem:
        found["outlook"] = outlook_of(tournament, list(tournament.stages.all()), entered)
    if fit.refit:
        stages = unsaved_stages(tournament, fit.refit.stages)
        found["refitted"] = outlook_of(tournament, stages, entered)
    return found
