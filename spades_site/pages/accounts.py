"""Signing in by link or password, claiming an account, and the first organizer's set-up."""

from typing import Any, cast

from allauth.account import views as allauth
from django import forms
from django.contrib import messages
from django.contrib.auth import login, password_validation, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from gameplay.refusals import Refusal
from tournaments.players import accounts
from tournaments.players.forms import NameForm
from tournaments.players.links import player_of_link
from tournaments.players.managing import may_found_clubs
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.players.zones import time_zone_names


class CredentialsForm(forms.Form):
    username = forms.CharField(
        label=_("Username"),
        max_length=40,
        widget=forms.TextInput(attrs={"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=200,
        help_text=_("At least 8 characters."),
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )


class SetupForm(CredentialsForm, NameForm):
    club_name = forms.CharField(label=_("Your club's name"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Its time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in time_zone_names()],
        initial="UTC",
        widget=forms.Select(attrs={"data-guess-zone": True}),
    )


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def show_refusal(form: forms.Form, refusal: Refusal) -> None:
    form.add_error(
        next((name for name in refusal.fields if name in form.fields), None), refusal.detail
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        return render(request, "pages/accounts/link_expired.html", status=404)
    form = SetupForm(posted(request))
    if form.is_valid():
        try:
            login(request, accounts.create_site_owner(**form.cleaned_data))
            return redirect("admin:index")
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "pages/accounts/setup.html", {"form": form})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, token: str) -> HttpResponse:
    """Opening a link changes nothing, because chat apps open links to preview them."""
    player = player_of_link(token)
    if player is None:
        return render(request, "pages/accounts/link_expired.html", status=404)
    if request.method == "POST":
        login(request, player)
    if request.user != player:
        return render(request, "pages/accounts/link.html", {"player": player})
    return redirect("admin:index" if player.is_staff else "home")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if player.has_usable_password():
        context = {"may_found": may_found_clubs(player)}
        return render(request, "pages/accounts/account.html", context)
    form = CredentialsForm(posted(request), initial={"username": player.username})
    if form.is_valid():
        try:
            accounts.claim_account(player=player, **form.cleaned_data)
        except Refusal as refusal:
            player.refresh_from_db()
            show_refusal(form, refusal)
        else:
            update_session_auth_hash(request, player)
            messages.success(request, _("Done. From now on, sign in with your password."))
            return redirect("account")
    return render(request, "pages/accounts/account.html", {"form": form})


urlpatterns = [
    path("setup/<str:token>/", setup, name="setup"),
    path("link/<str:token>/", link, name="link"),
    path("account/", account, name="account"),
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-out/", allauth.logout, name="account_logout"),
    path("account/sign-up/", allauth.signup, name="account_signup"),
    path("account/password/", allauth.password_change, name="account_change_password"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    # allauth sends a player with no password here to set one.
    path("account/claim/", account, name="account_set_password"),
]
