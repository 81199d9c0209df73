"""Giving and confirming an email address, and using it to replace a forgotten password."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Invalid, Refusal
from spades_site.pages.accounts import posted, show_refusal
from spades_site.pages.notices.links import opened_from_mail
from spades_site.pages.own_account import shown_or_posted
from tournaments.notices import addresses
from tournaments.notices.choosing import preferences_of
from tournaments.notices.models import ADDRESS_LENGTH
from tournaments.notices.outbox import is_sending
from tournaments.players.models import Player


class AddressForm(forms.Form):
    address = forms.EmailField(
        label=_("Email address"),
        max_length=ADDRESS_LENGTH,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class NewAddressForm(AddressForm):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        max_length=200,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@login_required
@shown_or_posted
def email(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if "remove" in request.POST:
        addresses.remove_address(player=player)
        messages.success(request, _("Your address is removed."))
        return redirect("account-email")
    unconfirmed = preferences_of(player).unconfirmed_address
    form = NewAddressForm(posted(request), initial={"address": unconfirmed})
    if form.is_valid():
        try:
            addresses.propose_address(player=player, **form.cleaned_data)
            return redirect("account-email")
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "unconfirmed": unconfirmed, "is_sending": is_sending()}
    return render(request, "pages/notices/email.html", context)


@opened_from_mail
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        addresses.confirm_address(token=token)
        messages.success(request, _("Your address is confirmed."))
        return redirect("account" if request.user.is_authenticated else "home")
    context = {"waiting": addresses.find_unconfirmed(token)}
    return render(request, "pages/notices/confirm_address.html", context)


@shown_or_posted
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        try:
            addresses.send_password_link(**form.cleaned_data)
            said = _("If an account has confirmed that address, a link is on its way to it.")
            messages.success(request, said)
            return redirect("forgot-password")
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "is_sending": is_sending()}
    return render(request, "pages/notices/forgot_password.html", context)


@opened_from_mail
def new_password(request: HttpRequest, token: str) -> HttpResponse:
    player, form = addresses.find_forgetful(token), NewPasswordForm(posted(request))
    if form.is_valid():
        try:
            addresses.reset_password(token=token, **form.cleaned_data)
            messages.success(request, _("Done. Sign in as %s with it.") % player.username)
            return redirect("account_login")
        except Invalid as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "username": player.username}
    return render(request, "pages/notices/new_password.html", context)
