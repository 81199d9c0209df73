"""What is done at the door: checking in, marking paid, pairing, and dropping the absent."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid, NotFound, Refusal
from tournaments.desk.door.queue import Line
from tournaments.desk.shell import organizer, page_for, refusals_shown, render_page, tournament_page
from tournaments.events.check_in import absentees, drop_absent, mark_party, party_of
from tournaments.events.entries import Team
from tournaments.events.models import Entry, Party, Tournament
from tournaments.events.partners import pair_at_random
from tournaments.events.people import Who, known_to
from tournaments.matches.field import enter_teams, let_in
from tournaments.players.models import Player
from tournaments.players.roles import Power

MARKS = {
    "in": {"checked_in": True},
    "out": {"checked_in": False},
    "paid": {"paid": True},
    "unpaid": {"paid": False},
}


class MarkForm(forms.Form):
    """A button says what should be so. Two desks that toggled would undo each other."""

    player = forms.ModelChoiceField(Player.objects.all())
    mark = forms.ChoiceField(choices=[(name, name) for name in (*MARKS, "admit")])


@page_for(Power.WORK_DOOR)
@require_POST
def mark(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The Door's script asks for JSON. A plain form goes back to its page."""
    form, done = MarkForm(request.POST), True
    try:
        if not form.is_valid():
            raise NotFound(_("That player is not registered."))
        said = _mark(tournament, by=organizer(request), **form.cleaned_data)
    except Refusal as refusal:
        said, done = refusal.detail, False
    if not request.accepts("text/html"):
        return JsonResponse({"said": said, "done": done})
    messages.add_message(request, messages.SUCCESS if done else messages.ERROR, said)
    if done and "scanned" in request.POST:
        return redirect("admin:desk_door_scan", tournament.pk, form.cleaned_data["player"].pk)
    return redirect("admin:desk_door", tournament.pk)


@page_for(Power.WORK_DOOR)
def scan(request: HttpRequest, tournament: Tournament, player_pk: int) -> HttpResponse:
    """Where a player's QR code leads. Opening it changes nothing."""
    player = get_object_or_404(known_to(tournament.club), pk=player_pk)
    party = party_of(tournament, player)
    context = {"player": player, "line": party and Line.of(party), "scanned": True}
    template = "desk/door/scan.html"
    return render_page(request, tournament, template, context, tab="door", title=player.name)


@tournament_page
@require_POST
def pair(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by, ticked = organizer(request), set(request.POST.getlist("player"))
    with refusals_shown(request):
        if "random" in request.POST:
            teams = pair_at_random(tournament=tournament, present=True, by=by)
        else:
            waiting = tournament.waiting.values_list("player", flat=True)
            people = [Who(id=pk) for pk in waiting if str(pk) in ticked]
            if len(people) != tournament.team_size:
                raise Invalid(_("Tick the two players who will be partners."))
            teams = enter_teams(tournament=tournament, teams=[Team(people)], by=by)
        messages.success(request, _("Paired %s.") % ", ".join(team.name for team in teams))
    return redirect("admin:desk_door", tournament.pk)


@tournament_page
def absent(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_shown(request):
            dropped = drop_absent(tournament=tournament, by=organizer(request))
            messages.success(request, _("Dropped as absent: %d.") % len(dropped))
        return redirect("admin:desk_door", tournament.pk)
    context, title = {"absent": absentees(tournament)}, _("Drop the absent")
    template = "desk/door/absent.html"
    return render_page(request, tournament, template, context, tab="door", title=title)


def _mark(tournament: Tournament, player: Player, mark: str, by: Player) -> str:
    if mark == "admit":
        return _("%s has a place.") % let_in(tournament=tournament, player=player, by=by).name
    party = mark_party(tournament=tournament, player=player, by=by, **MARKS[mark])
    sentences = {
        "out": _("%s is not checked in."),
        "paid": _("%s has paid."),
        "unpaid": _("%s has not paid."),
    }
    return _welcome(tournament, party) if mark == "in" else sentences[mark] % party.name


def _welcome(tournament: Tournament, party: Party) -> str:
    """With what the person at the door should say before the next in the queue steps up."""
    sentences = [_("Checked in %s.") % party.name]
    if party.status != Entry.Status.ACTIVE:
        sentences.append(_("They have no place yet."))
    if tournament.entry_fee and not party.paid:
        sentences.append(_("They have not paid."))
    return " ".join(sentences)
