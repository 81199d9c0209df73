"""One request for one of a tournament's pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from gameplay.games.models import Game
from spades_site.pages.tournament.heading import heading
from spades_site.pages.tournament.polling import stamp_of, unchanged
from tournaments.events.check_in import check_in_is_open
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.matches.models import MatchGame
from tournaments.players.models import Player
from tournaments.players.name_keys import sort_key

T = TypeVar("T")

TEAM_COOKIE = "team"
TEAM_COOKIE_AGE = 180 * 24 * 60 * 60
NOBODY = "none"
# With more entries than this, "Find my team" is a search and not a list.
LONGEST_LIST = 150


@dataclass
class Visit:
    request: HttpRequest
    tournament: Tournament
    stamp: str

    @cached_property
    def stages(self) -> list[Stage]:
        return list(self.tournament.stages.all())

    @property
    def current_stage(self) -> Stage:
        return next((s for s in reversed(self.stages) if s.started_at), self.stages[0])

    @property
    def stage(self) -> Stage:
        """The one asked for, or else the current one."""
        asked = self.number("stage")
        return next((s for s in self.stages if s.number == asked), self.current_stage)

    @property
    def player(self) -> Player | None:
        return self.request.user if isinstance(self.request.user, Player) else None

    @cached_property
    def own_entry(self) -> Entry | None:
        if self.player is None:
            return None
        return self.tournament.entries.filter(places__player=self.player).first()

    @cached_property
    def followed(self) -> Entry | None:
        """The entry to highlight: the one chosen on this device, or else the visitor's own."""
        chosen = self.request.COOKIES.get(TEAM_COOKIE, "")
        if chosen == NOBODY:
            return None
        pk = as_number(chosen)
        return (self.tournament.entries.filter(pk=pk).first() if pk else None) or self.own_entry

    @property
    def team(self) -> int | None:
        return self.followed.pk if self.followed else None

    def number(self, name: str) -> int | None:
        return as_number(self.request.GET.get(name, ""))

    def page(self, items: Sequence[T], size: int, followed: Callable[[T], bool]) -> Page[T]:
        """The page asked for, or else the first one that shows the highlighted entry."""
        found = next((index for index, item in enumerate(items) if followed(item)), 0)
        return Paginator(items, size).get_page(self.number("page") or 1 + found // size)

    def render(self, name: str, context: Mapping[str, object], status: int = 200) -> HttpResponse:
        top = heading(self.tournament, self.stages, self.request.user)
        listed = self.tournament.entries.values_list("pk", "name")
        listed = listed if top.entries <= LONGEST_LIST else listed.none()
        shared = {
            "tournament": self.tournament,
            "slug": self.tournament.slug,
            "stages": self.stages,
            "stamp": self.stamp,
            "heading": top,
            "tab": name,
            "team": self.team,
            "followed": self.followed,
            "team_choices": sorted(listed, key=lambda choice: sort_key(choice[1])),
            "find_label": _("Find my name") if top.singles else _("Find my team"),
        }
        template = f"pages/tournament/{name}.html"
        return render(self.request, template, {**shared, **context}, status=status)


def tournament_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call the view with a Visit, if the visitor may see the tournament and has news to get."""

    @gzip_page
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, slug: str, **arguments: int) -> HttpResponse:
        tournament = visible_tournament(request, slug)
        if "team" in request.GET:
            return _follow(request, tournament)
        games = Game.objects.filter(
            match_game__match__tournament=tournament, match_game__state=MatchGame.State.OPEN
        )
        stamp = stamp_of(request, games, tournament.revision, check_in_is_open(tournament))
        return unchanged(request, stamp) or view(Visit(request, tournament, stamp), **arguments)

    return page


def visible_tournament(request: HttpRequest, slug: str) -> Tournament:
    visible = Tournament.objects.visible_to(request.user).select_related("club")
    return get_object_or_404(visible, slug=slug)


def as_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def _follow(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Remember the choice, and show the same page where that entry is."""
    stage = as_number(request.GET.get("stage", ""))
    query = "" if stage is None else f"?stage={stage}"
    response = redirect(f"{request.path}{query}#found")
    response.set_cookie(
        TEAM_COOKIE,
        str(as_number(request.GET["team"]) or NOBODY),
        max_age=TEAM_COOKIE_AGE,
        path=tournament.get_absolute_url(),
        httponly=True,
        samesite="Lax",
    )
    return response
