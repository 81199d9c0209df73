"""Joining a club's staff by its link."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from gameplay.refusals import NotFound, Refusal
from spades_site.pages.accounts import CredentialsForm, posted, show_refusal
from tournaments.players.accounts import claim_account
from tournaments.players.models import Player
from tournaments.players.roles import DUTIES
from tournaments.players.staff import accept_invitation, find_invitation

TEMPLATE = "pages/accounts/invitation.html"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it changes nothing. A player with no password chooses one as they accept."""
    try:
        found = find_invitation(token)
    except NotFound:
        return render(request, TEMPLATE, status=404)
    context: dict[str, object] = {"invitation": found, "duties": DUTIES[found.role]}
    player = request.user
    if not isinstance(player, Player):
        return render(request, TEMPLATE, context)
    form, claiming = CredentialsForm(posted(request)), not player.has_usable_password()
    if not claiming:
        form.fields.clear()
    if form.is_valid():
        try:
            with transaction.atomic():
                if claiming:
                    claim_account(player=player, **form.cleaned_data)
                accept_invitation(token=token, by=player)
        except Refusal as refusal:
            player.refresh_from_db()
            show_refusal(form, refusal)
        else:
            update_session_auth_hash(request, player)
            messages.success(request, _("Welcome to the staff of %s.") % found.club.name)
            return redirect("admin:index")
    return render(request, TEMPLATE, context | {"form": form})


urlpatterns = [path("staff/<slug:token>/", invitation, name="staff-invitation")]
