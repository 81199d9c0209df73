"""What a player does from their account page: their name, their data, and founding a club."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from gameplay.refusals import Refusal
from spades_site.pages.accounts import posted, show_refusal
from tournaments.players.forms import ClubForm, NameForm
from tournaments.players.managing import found_club, may_found_clubs
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.privacy.download import personal_data
from tournaments.privacy.erasing import erase_player, why_not_erasable
from tournaments.privacy.renaming import rename_player

shown_or_posted = require_http_methods(["GET", "HEAD", "POST"])


class ErasureForm(forms.Form):
    confirmation = forms.CharField(
        label=_("Type your name to confirm"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@login_required
@shown_or_posted
def name(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    form = NameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        try:
            rename_player(player=player, **form.cleaned_data)
            messages.success(request, _("Your name is now %s.") % player.name)
            return redirect("account")
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "pages/accounts/name.html", {"form": form})


@never_cache
@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        personal_data(cast(Player, request.user)),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": 'attachment; filename="my-data.json"'},
    )


@login_required
@shown_or_posted
def erase(request: HttpRequest) -> HttpResponse:
    player, form = cast(Player, request.user), ErasureForm(posted(request))
    if form.is_valid():
        try:
            erase_player(player=player, **form.cleaned_data)
            logout(request)
            messages.success(request, _("Your data has been erased."))
            return redirect("home")
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "cause": why_not_erasable(player)}
    return render(request, "pages/accounts/erase.html", context)


@login_required
@shown_or_posted
def new_club(request: HttpRequest) -> HttpResponse:
    player, form = cast(Player, request.user), ClubForm(posted(request))
    if not may_found_clubs(player):
        return render(request, "pages/accounts/new_club.html", status=403)
    form.fields["time_zone"].widget.attrs["data-guess-zone"] = True
    if form.is_valid():
        try:
            club = found_club(by=player, **form.cleaned_data)
            messages.success(request, _("You are the owner of %s.") % club.name)
            return redirect("admin:index")
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "pages/accounts/new_club.html", {"form": form})


urlpatterns = [
    path("account/name/", name, name="account-name"),
    path("account/data/", download, name="account-data"),
    path("account/erase/", erase, name="account-erase"),
    path("account/new-club/", new_club, name="account-new-club"),
]
