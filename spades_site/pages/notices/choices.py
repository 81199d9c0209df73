"""Which notices a player gets: chosen when signed in, or stopped from a mail's link."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt

from spades_site.pages.accounts import posted
from spades_site.pages.notices.links import opened_from_mail
from spades_site.pages.own_account import shown_or_posted
from tournaments.notices import unsubscribing
from tournaments.notices.choosing import choose, preferences_of
from tournaments.notices.kinds import Kind
from tournaments.players.models import Player
from tournaments.players.zones import time_zone_names


class KindsField(forms.MultipleChoiceField):
    """Ticked boxes, cleaned to a yes or a no for every kind."""

    def __init__(self) -> None:
        super().__init__(choices=Kind.choices, required=False, widget=forms.CheckboxSelectMultiple)

    def clean(self, value: Any) -> dict[str, bool]:
        ticked = super().clean(value)
        return {kind: kind in ticked for kind in Kind.values}


class ChoicesForm(forms.Form):
    in_site = KindsField()
    by_mail = KindsField()
    time_zone = forms.ChoiceField(
        label=_("Time zone for times in mail"),
        choices=lambda: [
            ("", _("The club's")),
            *((name, name.replace("_", " ")) for name in time_zone_names()),
        ],
        required=False,
    )

    def rows(self) -> list[tuple[Any, Any]]:
        return list(zip(self["in_site"], self["by_mail"], strict=True))


@login_required
@shown_or_posted
def choices(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    chosen = preferences_of(player)
    initial = {
        "in_site": [kind for kind, wanted in chosen.in_site.items() if wanted],
        "by_mail": [kind for kind, wanted in chosen.by_mail.items() if wanted],
        "time_zone": player.time_zone,
    }
    form = ChoicesForm(posted(request), initial=initial)
    if form.is_valid():
        choose(player=player, **form.cleaned_data)
        messages.success(request, _("Saved your choices."))
        return redirect("notice-choices")
    return render(request, "pages/notices/choices.html", {"form": form})


@csrf_exempt
@opened_from_mail
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program's own button posts here with no cookie, and must not be redirected."""
    subscription = unsubscribing.find_subscription(token)
    done, everything = request.method == "POST", "everything" in request.POST
    if done:
        unsubscribing.unsubscribe(subscription=subscription, everything=everything)
    context = {
        "done": done,
        "everything": everything,
        "kind": subscription.kind,
        "disowning": subscription.scope == unsubscribing.ADDRESS,
    }
    return render(request, "pages/notices/unsubscribe.html", context)
