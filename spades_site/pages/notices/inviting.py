"""Sending any of one's open invitations to an account."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Refusal
from spades_site.pages.accounts import posted, show_refusal
from spades_site.pages.own_account import shown_or_posted
from tournaments.community import inviting
from tournaments.players.models import NAME_LENGTH, Player


class Occasion(NamedTuple):
    label: str
    send: Callable[..., Player]


class InvitingForm(forms.Form):
    to = forms.ChoiceField(label=_("Invite them"), widget=forms.RadioSelect)
    username = forms.CharField(
        label=_("Their username"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


@login_required
@shown_or_posted
def invite(request: HttpRequest) -> HttpResponse:
    """`?to=` chooses one at first: `game-ID`, `partner-SLUG` or `staff-ID`."""
    by = cast(Player, request.user)
    occasions = dict(_occasions(by))
    first = request.GET.get("to") or next(iter(occasions), "")
    form = InvitingForm(posted(request), initial={"to": first})
    cast(forms.ChoiceField, form.fields["to"]).choices = [
        (key, each.label) for key, each in occasions.items()
    ]
    if form.is_valid():
        given = form.cleaned_data
        try:
            guest = occasions[given["to"]].send(username=given["username"], by=by)
            messages.success(request, _("You have invited %s.") % guest.name)
            return redirect(request.get_full_path())
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "pages/notices/invite.html", {"form": form, "occasions": occasions})


def _occasions(by: Player) -> Iterator[tuple[str, Occasion]]:
    for game in inviting.tables_with_room(by):
        label = _("To the table opened %s ago") % timesince(game.created_at, depth=1)
        yield f"game-{game.pk}", Occasion(label, partial(inviting.invite_to_game, game=game))
    for event in inviting.events_without_partner(by):
        send = partial(inviting.invite_partner, tournament=event)
        yield f"partner-{event.slug}", Occasion(_("To be my partner in %s") % event.name, send)
    for each in inviting.open_roles(by):
        role = ": ".join(filter(None, (each.get_role_display(), each.note)))
        label = _("To the staff of %(club)s (%(role)s)") % {"club": each.club, "role": role}
        send = partial(inviting.invite_to_staff, invitation=each)
        yield f"staff-{each.pk}", Occasion(label, send)
