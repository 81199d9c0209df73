"""The page that an organizer shares, and the one that a partner is invited to."""

from collections.abc import Callable
from typing import cast

from django.contrib.auth import login, update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from gameplay import rules as engine
from gameplay.refusals import NotFound, Refusal
from spades_site.pages.accounts import posted, show_refusal
from spades_site.pages.registration import status
from spades_site.pages.registration.forms import GuestAccountForm, JoiningForm, RegistrationForm
from spades_site.pages.registration.offer import offer_of
from spades_site.pages.tournament.visit import visible_tournament
from tournaments.community.limits import count_guest
from tournaments.events.check_in import party_of
from tournaments.events.models import Tournament
from tournaments.events.registration import (
    Partner,
    accept_invitation,
    find_invitation,
    is_known,
    register,
)
from tournaments.players.accounts import claim_account
from tournaments.players.models import Player
from tournaments.privacy.renaming import rename_player


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def registration(request: HttpRequest, slug: str) -> HttpResponse:
    """The form, or once registered one's status."""
    tournament, player = visible_tournament(request, slug), _known_player(request)
    if player and (party := party_of(tournament, player)):
        if request.method == "POST":
            return redirect("registration", slug)
        return status.status_page(request, tournament, player, party)
    form = RegistrationForm(_answers(request, tournament), player, tournament)

    def join() -> Player:
        given = form.cleaned_data
        return register(
            tournament=tournament,
            who=form.who(),
            accept_rules=given["accept_rules"],
            partner=given.get("partner", Partner.ANYONE),
            partner_name=given.get("partner_name", ""),
            team_name=given.get("team_name", ""),
        ).players[0]

    return _ask(request, tournament, form, join, {})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    tournament, player = visible_tournament(request, slug), _known_player(request)
    party = party_of(tournament, player) if player else None
    try:
        inviter = find_invitation(tournament, token)
    except NotFound as gone:
        context = {"offer": offer_of(tournament), "gone": gone.detail, "registered": bool(party)}
        return render(request, "pages/registration/join.html", context, status=404)
    if inviter == party:
        return redirect("registration", slug)
    form = JoiningForm(_answers(request, tournament), player)

    def join() -> Player:
        accepted = form.cleaned_data["accept_rules"]
        return accept_invitation(
            tournament=tournament, token=token, who=form.who(), accept_rules=accepted
        ).players[-1]

    return _ask(request, tournament, form, join, {"inviter": inviter})


def _ask(
    request: HttpRequest,
    tournament: Tournament,
    form: JoiningForm,
    join: Callable[[], Player],
    context: dict[str, object],
) -> HttpResponse:
    if _must_keep_account(request, tournament):
        guest = cast(Player, request.user)
        context["account_form"] = keeping = GuestAccountForm(posted(request), guest)
        if keeping.is_valid() and _keep_account(request, guest, keeping):
            return redirect(request.path)
    if form.is_valid():
        try:
            if form.player is None:
                count_guest(request.META.get("REMOTE_ADDR", ""))
            joined = join()
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            if form.player is None:
                login(request, joined)
            return redirect("registration", tournament.slug)
    context |= {
        "offer": offer_of(tournament),
        "form": form,
        "needs_account": tournament.is_online and form.player is None,
        "headline": engine.headline(tournament.rule_set),
        "sections": engine.describe(tournament.rule_set),
    }
    return render(request, "pages/registration/join.html", context)


def _must_keep_account(request: HttpRequest, tournament: Tournament) -> bool:
    """Someone who has only played as a guest is signed in, and so cannot sign up."""
    return tournament.is_online and request.user.is_authenticated and not _known_player(request)


def _answers(request: HttpRequest, tournament: Tournament) -> QueryDict | None:
    return None if _must_keep_account(request, tournament) else posted(request)


def _keep_account(request: HttpRequest, guest: Player, form: GuestAccountForm) -> bool:
    given = form.cleaned_data
    try:
        with transaction.atomic():
            rename_player(player=guest, name=given["name"])
            claim_account(player=guest, username=given["username"], password=given["password"])
    except Refusal as refusal:
        guest.refresh_from_db()
        show_refusal(form, refusal)
        return False
    update_session_auth_hash(request, guest)
    return True


def _known_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) and is_known(request.user) else None
