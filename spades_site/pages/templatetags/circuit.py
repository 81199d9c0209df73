"""Where other pages lead to ladders, series and schedules."""

from django import template
from django.db.models import Count, F, Q

from tournaments.circuit.ladders.board import invitations_to, waiting_on
from tournaments.circuit.models import Climber, Ladder, Series
from tournaments.circuit.schedules.listing import schedules_listed_for
from tournaments.circuit.series.events import series_counting
from tournaments.events.models import Tournament
from tournaments.leagues.models import League
from tournaments.players.models import Club, Player, Visitor

register = template.Library()

TOP_RUNGS = 5


@register.inclusion_tag("pages/circuit/of_club.html")
def club_circuit(club: Club, visitor: Visitor) -> dict[str, object]:
    on_it = Count("climbers", filter=Q(climbers__rung__isnull=False))
    ladders = Ladder.objects.filter(club=club).annotate(size=on_it)
    return {
        "ladders": ladders.order_by(F("closed_at").desc(nulls_first=True), "name"),
        "all_series": Series.objects.filter(club=club),
        "schedules": schedules_listed_for(visitor).filter(club=club).exclude(due_at=None),
    }


@register.inclusion_tag("pages/circuit/of_league.html")
def league_ladders(league: League) -> dict[str, object]:
    top = Climber.objects.standing().filter(ladder__league=league, rung__lte=TOP_RUNGS)
    climbers = list(top.select_related("player", "partner"))
    ladders = Ladder.objects.filter(league=league)
    return {
        "ladders": [(each, [c for c in climbers if c.ladder_id == each.pk]) for each in ladders]
    }


@register.inclusion_tag("pages/circuit/of_tournament.html")
def counts_toward(tournament: Tournament, visitor: Visitor) -> dict[str, object]:
    made_it = schedules_listed_for(visitor).filter(occurrences__tournament=tournament)
    return {
        "tournament": tournament,
        "all_series": series_counting(tournament),
        "ladder": Ladder.objects.filter(events__tournament=tournament).first(),
        "schedule": made_it.first(),
    }


@register.inclusion_tag("pages/circuit/waiting.html")
def ladders_waiting(player: Player) -> dict[str, object]:
    return {"challenges": waiting_on(player), "invitations": invitations_to(player)}


@register.inclusion_tag("pages/circuit/of_player.html")
def own_ladders(player: Player) -> dict[str, object]:
    own = Climber.objects.standing().of(player).filter(ladder__closed_at=None)
    return {"climbers": own.select_related("ladder__club")}
