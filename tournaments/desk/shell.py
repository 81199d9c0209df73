"""What every page of one tournament shares: who may see it, its heading and its tabs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any, cast

from django.contrib import admin, messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.refusals import Refusal
from tournaments.events.models import Tournament
from tournaments.players.clubs import powers_in
from tournaments.players.models import Player
from tournaments.players.roles import Power, why_refused

View = Callable[..., HttpResponseBase]

TABS = {
    "desk": (_("Desk"), "admin:desk_run"),
    "matches": (_("Matches"), "admin:desk_matches"),
    "tables": (_("Tables"), "admin:desk_tables"),
    "print": (_("Print"), "admin:desk_print"),
    "door": (_("Door"), "admin:desk_door"),
    "entries": (_("Entries"), "admin:desk_entries"),
    "registration": (_("Registration"), "admin:desk_registration"),
    "format": (_("Format"), "admin:desk_format"),
    "rules": (_("Rules"), "admin:desk_rules"),
    "settings": (_("Settings"), "admin:desk_settings"),
    "announce": (_("Announce"), "admin:desk_announce"),
    "history": (_("History"), "admin:desk_history"),
}


def organizer(request: HttpRequest) -> Player:
    """Who is asking. The admin has already turned away anyone who is not signed in."""
    return cast(Player, request.user)


def page_for(power: Power) -> Callable[[View], View]:
    """Turn `view(request, tournament, ...)` into an admin view for a route with `<int:pk>`.

    Times are shown and typed in the tournament's zone. Templates read the visitor's powers in
    its club as `request.may.run_events`, and so on.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponseBase:
            mine = Tournament.objects.organized_by(organizer(request), Power.SEE_EVENTS)
            tournament = get_object_or_404(mine.select_related("club"), pk=pk)
            powers = powers_in(organizer(request), tournament.club_id)
            if power not in powers:
                return refused(request, why_refused(power))
            vars(request)["may"] = {each.value: each in powers for each in Power}
            with timezone.override(tournament.time_zone):
                return view(request, tournament, **kwargs)

        vars(page)["needs"] = power
        return admin.site.admin_view(page)

    return decorate


tournament_page = page_for(Power.RUN_EVENTS)


def club_page(power: Power, view: View) -> View:
    """An admin view for those who have this power in any club. It must keep to those clubs."""

    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if power not in organizer(request).powers:
            return refused(request, why_refused(power))
        return view(request, **kwargs)

    return admin.site.admin_view(page)


def may(request: HttpRequest, power: Power) -> bool:
    """On a page of one tournament, whether the visitor has this power in its club."""
    return bool(vars(request)["may"][power])


def refused(request: HttpRequest, sentence: StrOrPromise) -> HttpResponse:
    context, title = {"sentence": sentence}, _("Not open to you")
    response = render_admin(request, "desk/refused.html", context, title=title)
    response.status_code = 403
    return response


def render_admin(
    request: HttpRequest, template: str, context: Mapping[str, Any], *, title: StrOrPromise
) -> HttpResponse:
    request.current_app = admin.site.name
    return render(
        request, template, {**admin.site.each_context(request), "title": title, **context}
    )


def render_page(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    context: Mapping[str, Any],
    *,
    tab: str,
    title: StrOrPromise,
) -> HttpResponse:
    """`template` extends desk/base.html, and `tab` is a key of TABS."""
    tabs = {
        key: each
        for key, each in TABS.items()
        if may(request, _power_for(each[1])) and (key != "tables" or not tournament.is_online)
    }
    frame = {"tournament": tournament, "desk_tabs": tabs, "desk_tab": tab}
    return render_admin(request, template, {**frame, **context}, title=title)


@cache
def _power_for(route: str) -> Power:
    return Power(vars(resolve(reverse(route, args=[1])).func)["needs"])


def searched_for(request: HttpRequest) -> str:
    # PostgreSQL refuses a NUL in a query.
    return request.GET.get("q", "").replace("\0", "").strip()[:100]


@contextmanager
def refusals_shown(request: HttpRequest, *forms: BaseForm) -> Iterator[None]:
    """End the block at a refusal, and show it by its fields in `forms`, or else as a message."""
    try:
        yield
    except Refusal as refusal:
        named = [(form, name) for form in forms for name in refusal.fields if name in form.fields]
        for form, name in named:
            said = refusal.fields[name]
            form.add_error(name, said if isinstance(said, list) else str(said))
        if not forms:
            messages.error(request, refusal.detail)
        elif not named:
            forms[0].add_error(None, refusal.detail)
