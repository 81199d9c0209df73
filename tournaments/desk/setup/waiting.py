"""Finding partners for the people who signed up alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid
from tournaments.desk.setup.entries import announce_added
from tournaments.desk.shell import organizer, refusals_shown, tournament_page
from tournaments.events.entries import Team, remove_waiting_player
from tournaments.events.models import Tournament
from tournaments.events.partners import pair_at_random
from tournaments.events.people import Who
from tournaments.matches.field import enter_teams
from tournaments.players.models import Player


@tournament_page
@require_POST
def waiting(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    everyone = [line.player for line in tournament.waiting.select_related("player")]
    ticked = set(request.POST.getlist("player"))
    chosen = [player for player in everyone if str(player.pk) in ticked]
    action, by = request.POST.get("action", ""), organizer(request)
    with refusals_shown(request):
        if action != "random" and not chosen:
            raise Invalid(_("Tick the players first."))
        if action == "remove":
            for player in chosen:
                remove_waiting_player(tournament=tournament, player=player, by=by)
        elif action == "random":
            announce_added(request, pair_at_random(tournament=tournament, by=by))
        else:
            teams = _teams(action, chosen, tournament.team_size)
            added = enter_teams(tournament=tournament, teams=teams, by=by, recognise=True)
            announce_added(request, added)
    return redirect("admin:desk_entries", tournament.pk)


def _teams(action: str, players: list[Player], size: int) -> list[Team]:
    people = [Who(id=player.pk) for player in players]
    if action == "bots":
        return [Team([who, *[Who(bot="standard")] * (size - 1)]) for who in people]
    return [Team(people)]
