"""The admin's first page: the organizer's tournaments, by how far along they are, and leagues."""

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from tournaments.desk.leagues.frame import own_leagues
from tournaments.desk.shell import organizer, render_admin
from tournaments.events.lone_players import lone_count
from tournaments.events.models import Entry, Tournament
from tournaments.players.models import Club
from tournaments.players.roles import Power

Status = Tournament.Status
SHELVES = (
    (_("In play"), [Status.RUNNING], 24),
    (_("Being set up"), [Status.OPEN, Status.DRAFT], 24),
    (_("Over"), [Status.FINISHED, Status.CANCELLED], 6),
)


def with_entry_counts(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    active = Q(entries__status=Entry.Status.ACTIVE)
    return tournaments.annotate(entry_count=Count("entries", filter=active)).order_by("-id")


def home(request: HttpRequest) -> HttpResponse:
    mine = Tournament.objects.organized_by(organizer(request), Power.SEE_EVENTS)
    leagues = list(own_leagues(request))
    # A league's tile leads to its divisions. A scorekeeper has no such tile, and sees them here.
    mine = mine.filter(one_match=False).exclude(division__season__league__in=leagues)
    mine = mine.select_related("club").annotate(lone_count=lone_count())
    shelves = [
        {"title": title, "tournaments": found[:most], "more": len(found) > most}
        for title, statuses, most in SHELVES
        if (found := list(with_entry_counts(mine.filter(status__in=statuses))[: most + 1]))
    ]
    clubs = Club.objects.organized_by(organizer(request), Power.SEE_EVENTS)
    context = {
        "shelves": shelves,
        "leagues": leagues,
        "several_clubs": clubs.count() > 1,
    }
    context["may_create"] = Power.RUN_EVENTS in organizer(request).powers
    return render_admin(request, "desk/home.html", context, title=_("Home"))
