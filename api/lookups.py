"""Finding what an address names. What the caller may not know of is not found.

A slug opens an unlisted event, but an id does not, because ids can be counted. Anyone who lacks
the power that a route `needs` is refused before the body is read. `to_organize` is short for the
commonest one, that of running events.
"""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.request import Request

from api.auth import caller
from gameplay.refusals import Invalid
from tournaments.events.models import Entry, Tournament
from tournaments.matches.models import Match, Round
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player
from tournaments.players.roles import Power


def find_tournament(
    request: Request, slug: str, *, to_organize: bool = False, needs: Power | None = None
) -> Tournament:
    visible = Tournament.objects.visible_to(request.user).select_related("club")
    tournament = get_object_or_404(visible, slug=slug)
    _check(request, tournament, to_organize, needs)
    return tournament


def find_entry(
    request: Request, pk: int, *, to_organize: bool = False, needs: Power | None = None
) -> Entry:
    listed = Entry.objects.filter(tournament__in=Tournament.objects.listed_for(request.user))
    entry = get_object_or_404(listed.select_related("tournament"), pk=pk)
    _check(request, entry.tournament, to_organize, needs)
    return entry


def find_match(
    request: Request, pk: int, *, to_organize: bool = False, needs: Power | None = None
) -> Match:
    listed = Match.objects.filter(tournament__in=Tournament.objects.listed_for(request.user))
    match = get_object_or_404(listed.select_related("tournament", "round__stage"), pk=pk)
    _check(request, match.tournament, to_organize, needs)
    return match


def find_round(
    request: Request, pk: int, *, to_organize: bool = False, needs: Power | None = None
) -> Round:
    listed = Round.objects.filter(stage__tournament__in=Tournament.objects.listed_for(request.user))
    found = get_object_or_404(listed.select_related("stage__tournament"), pk=pk)
    _check(request, found.stage.tournament, to_organize, needs)
    return found


def find_own_club(request: Request, slug: str, needs: Power = Power.RUN_EVENTS) -> Club:
    player = caller(request)
    club = get_object_or_404(Club, slug=slug)
    require_organizer(player, club.pk, needs)
    return club


def club_named(slug: str) -> Club:
    """The `club` of a body."""
    club = Club.objects.filter(slug=slug).first()
    if club is None:
        sentence = _("There is no club “%s”.") % slug
        raise Invalid(sentence, fields={"club": sentence})
    return club


def player_among(players: list[Player], pk: int, field: str) -> Player:
    """A player named in a body. Only those at hand can be named, so ids give away no names."""
    found = next((player for player in players if player.pk == pk), None)
    if found is None:
        sentence = _("Player %d is not one of those playing here.") % pk
        raise Invalid(sentence, fields={field: sentence})
    return found


def _check(
    request: Request, tournament: Tournament, to_organize: bool, needs: Power | None
) -> None:
    if to_organize or needs:
        require_organizer(caller(request), tournament.club_id, needs or Power.RUN_EVENTS)
