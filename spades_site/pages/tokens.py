"""The page on which people make and revoke their API tokens."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from gameplay.refusals import Refusal
from spades_site.pages.accounts import posted, show_refusal
from spades_site.pages.own_account import shown_or_posted
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.players.tokens import issue_token, revoke_token, tokens_of


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=NAME_LENGTH)
    can_write = forms.TypedChoiceField(
        label=_("What it may do"),
        choices=[("read", _("Only read")), ("write", _("Read, and make changes as me"))],
        coerce=lambda choice: choice == "write",
        initial="read",
        widget=forms.RadioSelect,
    )


@never_cache
@login_required
@shown_or_posted
def tokens(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if "revoke" in request.POST:
        try:
            revoke_token(token_id=request.POST["revoke"], by=player)
            messages.success(request, _("The token no longer works."))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect("account-tokens")
    form, key = TokenForm(posted(request)), None
    if form.is_valid():
        try:
            # No redirect, since the key would have to be stored to survive one.
            key = issue_token(by=player, **form.cleaned_data)[1]
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "key": key, "tokens": tokens_of(player)}
    return render(request, "pages/accounts/tokens.html", context)


urlpatterns = [path("account/tokens/", tokens, name="account-tokens")]
