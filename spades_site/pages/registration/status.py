"""A registered player's own page, and what they can do from it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.games.models import Game
from gameplay.refusals import Refusal
from spades_site.pages.registration.offer import offer_of
from spades_site.pages.tournament.polling import stamp_of, unchanged
from spades_site.pages.tournament.visit import visible_tournament
from tournaments.events import check_in as checking
from tournaments.events import registration
from tournaments.events.models import Entry, Party, Tournament, WaitingPlayer
from tournaments.events.qr import qr_svg
from tournaments.events.waitlist import place_in_line
from tournaments.hall.network import phone_url
from tournaments.players.models import Player, SignInLink

Action = Callable[[HttpRequest, Tournament, Player], str]


def status_page(
    request: HttpRequest, tournament: Tournament, player: Player, party: Party
) -> HttpResponse:
    check_in_open = checking.check_in_is_open(tournament)
    stamp = stamp_of(request, Game.objects.none(), tournament.revision, check_in_open)
    if no_news := unchanged(request, stamp):
        return no_news

    def address(route: str, *arguments: object) -> str:
        return phone_url(request, reverse(route, args=arguments))

    context: dict[str, object] = {
        "stamp": stamp,
        "offer": offer_of(tournament),
        "party": party,
        "alone": isinstance(party, WaitingPlayer),
        "in_line": place_in_line(tournament, party),
        "may_change": tournament.is_being_set_up
        and party.status in (*Entry.EXPECTED, Entry.Status.ABSENT),
    }
    if isinstance(party, WaitingPlayer) and party.invitation:
        link = address("registration-invitation", tournament.slug, party.invitation)
        context |= {"invitation": link, "invitation_code": qr_svg(link, label=_("The invitation"))}
    if not tournament.is_online:
        # It names the player, so a picture taken before they had a partner still works.
        door = address("admin:desk_door_scan", tournament.pk, player.pk)
        context["door_code"] = qr_svg(door, label=_("Your code for the door"))
    if private := SignInLink.objects.filter(player=player).first():
        context["private_link"] = address("link", private.token)
    return render(request, "pages/registration/status.html", context)


def _action(act: Action) -> Callable[..., HttpResponse]:
    """A button that says how it went, and goes back to the page that it was on."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        tournament, own_page = (
            visible_tournament(request, slug),
            reverse("registration", args=[slug]),
        )
        if not request.user.is_authenticated:
            return redirect_to_login(own_page)
        try:
            messages.success(request, act(request, tournament, request.user))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        pages = {"home": reverse("home"), "tournament": tournament.get_absolute_url()}
        return redirect(pages.get(request.POST.get("back", ""), own_page))

    return view


@_action
def check_in(request: HttpRequest, tournament: Tournament, player: Player) -> str:
    checking.check_in(tournament=tournament, by=player)
    return _("You are checked in for %s.") % tournament.name


@_action
def rename(request: HttpRequest, tournament: Tournament, player: Player) -> str:
    registration.rename_team(tournament=tournament, name=request.POST.get("name", ""), by=player)
    return _("Saved your team's name.")


@_action
def partner(request: HttpRequest, tournament: Tournament, player: Player) -> str:
    invite = request.POST.get("partner") == registration.Partner.INVITE
    way = registration.Partner.INVITE if invite else registration.Partner.ANYONE
    registration.change_partner(tournament=tournament, partner=way, by=player)
    return _("Send your partner the link below.") if invite else _("We will find you a partner.")


@_action
def leave(request: HttpRequest, tournament: Tournament, player: Player) -> str:
    registration.leave(tournament=tournament, by=player)
    return _("You have left %s.") % tournament.name
