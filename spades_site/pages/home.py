"""The front page: what a player should do next, and the events there are to follow."""

from dataclasses import dataclass, replace

from django.core.paginator import Paginator
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.games.models import Game
from gameplay.games.selectors import open_games_of
from spades_site.pages.league.listing import listed_leagues
from spades_site.pages.tournament.heading import formats_in_words
from spades_site.pages.tournament.next_match import next_matches
from spades_site.pages.tournament.polling import stamp_of, unchanged
from tournaments.circuit.ladders.board import invitations_to, waiting_on
from tournaments.events.check_in import check_ins_due
from tournaments.events.lone_players import lone_players
from tournaments.events.models import Entry, Tournament
from tournaments.leagues.errands import errands_of
from tournaments.players.models import Player
from tournaments.standings.models import Standings

Status = Tournament.Status

EVENTS_SHOWN = 6
EVENTS_A_PAGE = 30
GAMES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Tile:
    tournament: Tournament
    formats: str
    entries: int
    lone: int
    champion: str | None
    # Whether the visitor is on its wait-list.
    waitlisted: bool = False


@dataclass(frozen=True, slots=True)
class Shelf:
    status: str
    title: str
    tiles: list[Tile]
    has_more: bool


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    mine = list(_events_of(player).values_list("pk", "revision")) if player else []
    ids = {status: _listed(request, status)[: EVENTS_SHOWN + 1] for status in _shelf_titles()}
    listed = {status: list(found) for status, found in ids.items()}
    errands = errands_of(player) if player else []
    leagues = list(listed_leagues(request.user)[: EVENTS_SHOWN + 1])
    facts = (mine, listed, leagues, errands, player and _due(player))
    stamp = stamp_of(request, open_games_of(player), *facts)
    if no_news := unchanged(request, stamp):
        return no_news
    own = [pk for pk, _revision in mine]
    tiles = _tiles([*own, *(pk for found in listed.values() for pk in found)])
    shelves = [
        Shelf(
            status,
            title,
            [tiles[pk] for pk in listed[status][:EVENTS_SHOWN] if pk in tiles and pk not in own],
            has_more=len(listed[status]) > EVENTS_SHOWN,
        )
        for status, title in _shelf_titles().items()
    ]
    context: dict[str, object] = {
        "stamp": stamp,
        "leagues": leagues[:EVENTS_SHOWN],
        "more_leagues": len(leagues) > EVENTS_SHOWN,
        "shelves": [shelf for shelf in shelves if shelf.tiles or shelf.has_more],
    }
    if player:
        casual = open_games_of(player).exclude(kind=Game.Kind.MATCH).prefetch_related("seats")
        in_line = _waitlisted_in(player)
        context |= {
            "next_matches": next_matches(player),
            "errands": errands,
            "games": casual[:GAMES_SHOWN],
            "my_events": [
                replace(tiles[pk], waitlisted=pk in in_line) for pk in own if pk in tiles
            ],
        }
    return render(request, "pages/home.html", context)


@require_safe
def events(request: HttpRequest) -> HttpResponse:
    """Every listed event with one status."""
    titles = _shelf_titles()
    status = request.GET.get("status", "")
    status = status if status in titles else Status.RUNNING.value
    page = Paginator(_listed(request, status), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    tiles = _tiles(list(page))
    shown = [tiles[pk] for pk in page if pk in tiles]
    context = {"titles": titles, "status": status, "page": page, "tiles": shown}
    return render(request, "pages/home/events.html", context)


def _due(player: Player) -> list[object]:
    """What the page's own tags will find waiting, so that the stamp changes with it."""
    challenges = [(each.pk, each.offers) for each in waiting_on(player)]
    return [check_ins_due(player), challenges, [each.pk for each in invitations_to(player)]]


def _shelf_titles() -> dict[str, str]:
    return {
        Status.RUNNING.value: _("Being played now"),
        Status.OPEN.value: _("Coming up"),
        Status.FINISHED.value: _("Finished"),
    }


def _listed(request: HttpRequest, status: str) -> QuerySet[Tournament, int]:
    """A league's divisions run for months, so they are found under their league."""
    found = Tournament.objects.listed_for(request.user)
    found = found.filter(status=status, one_match=False, division=None)
    if status == Status.OPEN:
        found = found.order_by(F("starts_at").asc(nulls_last=True), "-id")
    return found.values_list("pk", flat=True)


def _events_of(player: Player) -> QuerySet[Tournament]:
    """Those not yet over that the player has entered, or waits for a partner in."""
    entered = Q(pk__in=player.places.values("tournament"))
    entered |= Q(pk__in=player.waiting.values("tournament"))
    entered |= Q(pk__in=player.substitutions.values("match__tournament"))
    visible = Tournament.objects.visible_to(player)
    return visible.filter(entered).exclude(status__in=(Status.FINISHED, Status.CANCELLED))


def _waitlisted_in(player: Player) -> set[int]:
    entered = player.places.filter(entry__status=Entry.Status.WAITLISTED).order_by()
    alone = player.waiting.filter(status=Entry.Status.WAITLISTED).order_by()
    return {
        pk for (pk,) in entered.values_list("tournament").union(alone.values_list("tournament"))
    }


def _tiles(ids: list[int]) -> dict[int, Tile]:
    entries = Entry.objects.filter(tournament__in=ids).exclude(status__in=Entry.OUTSIDE)
    sizes = dict(entries.order_by().values_list("tournament").annotate(size=Count("pk")))
    finals = Standings.objects.filter(tournament__in=ids, stage=Standings.OVERALL)
    champions = dict(finals.exclude(champion=None).values_list("tournament", "champion"))
    waiting = lone_players().filter(tournament__in=ids).order_by().values_list("tournament")
    lone = dict(waiting.annotate(size=Count("pk")))
    found = Tournament.objects.filter(pk__in=ids).select_related("club", "division")
    return {
        each.pk: Tile(
            each,
            formats_in_words(list(each.stages.all())),
            sizes.get(each.pk, 0),
            lone.get(each.pk, 0),
            (champions.get(each.pk) or {}).get("name"),
        )
        for each in found.prefetch_related("stages")
    }
