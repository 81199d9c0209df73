"""What the pages of a league share: finding it, its heading, and how a button acts."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid, Refusal
from tournaments.leagues.models import League
from tournaments.players.clubs import organizes
from tournaments.players.models import Player

_AN_ID = forms.IntegerField(min_value=1, max_value=2**31 - 1)


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


Found = TypeVar("Found", bound=HasPage)
View = Callable[..., HttpResponse]


def find_league(request: HttpRequest, slug: str) -> League:
    visible = League.objects.visible_to(request.user).select_related("club")
    return get_object_or_404(visible, slug=slug)


def render_league(
    request: HttpRequest, league: League, template: str, context: dict[str, Any]
) -> HttpResponse:
    """Times are written in the visitor's zone if it is known, until the browser uses its own."""
    visitor = request.user
    frame = {"league": league, "organizes": organizes(visitor, league.club_id)}
    with timezone.override(getattr(visitor, "time_zone", "") or league.time_zone):
        return render(request, f"pages/league/{template}.html", frame | context)


def feed_of(request: HttpRequest, path: str) -> dict[str, str]:
    """A calendar's address to copy, and the one that opens an app."""
    address = request.build_absolute_uri(path)
    return {"feed": address, "subscription": f"webcal:{address.partition(':')[2]}"}


def act(request: HttpRequest, page: str, deed: Callable[[Player], str]) -> HttpResponse:
    """Do the `deed` as the visitor, and go back to `page` with what it says, or why it failed."""
    if not isinstance(request.user, Player):
        return redirect_to_login(page)
    try:
        messages.success(request, deed(request.user))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect(page)


def action_on(
    find: Callable[[HttpRequest, str, int], Found],
) -> Callable[[Callable[[HttpRequest, Found, Player], str]], View]:
    """A decorator that turns a deed into the view of a button on the page of what is found."""

    def decorate(deed: Callable[[HttpRequest, Found, Player], str]) -> View:
        @require_POST
        @wraps(deed)
        def view(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
            found = find(request, slug, pk)
            return act(request, found.get_absolute_url(), lambda by: deed(request, found, by))

        return view

    return decorate


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    try:
        return [_AN_ID.clean(each) for each in request.POST.getlist(name)]
    except forms.ValidationError:
        raise _incomplete() from None


def posted_id(request: HttpRequest, name: str) -> int:
    if ids := posted_ids(request, name):
        return ids[0]
    raise _incomplete()


def posted_text(request: HttpRequest, name: str) -> str:
    # PostgreSQL refuses a NUL in a query.
    return request.POST.get(name, "").replace("\0", "").strip()


def _incomplete() -> Invalid:
    return Invalid(_("Choose one from the list, and try again."))
