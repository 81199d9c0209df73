"""Choosing one round of a stage, and one page of its matches."""

from dataclasses import dataclass

from django.core.paginator import Page
from django.db.models import Count, Q, QuerySet

from spades_site.pages.tournament.visit import Visit
from tournaments.events.models import Stage
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.models import Match

MATCHES_A_PAGE = 60


@dataclass(frozen=True, slots=True)
class RoundLink:
    number: int
    name: str
    over: bool


def drawn_matches(stage: Stage) -> QuerySet[Match]:
    return Match.objects.filter(round__stage=stage).exclude(key="")


def rounds_of(stage: Stage) -> list[RoundLink]:
    unfinished = Count("pk", filter=Q(status__in=(Match.Status.WAITING, *Match.OPEN)))
    rows = (
        drawn_matches(stage).order_by("round__number").values_list("round__number", "round__name")
    )
    return [RoundLink(n, name, not left) for n, name, left in rows.annotate(left=unfinished)]


def chosen_round(visit: Visit, rounds: list[RoundLink]) -> RoundLink:
    """The one asked for, or else the one being played, or else the last."""
    asked = [each for each in rounds if each.number == visit.number("round")]
    return (asked or [each for each in rounds if not each.over] or rounds[-1:])[0]


def page_of_matches(visit: Visit, matches: QuerySet[Match]) -> tuple[Page[int], list[MatchCard]]:
    ids = list(matches.values_list("pk", flat=True))
    theirs = matches.filter(sides__entries=visit.team) if visit.team else matches.none()
    page = visit.page(ids, MATCHES_A_PAGE, set(theirs.values_list("pk", flat=True)).__contains__)
    return page, match_cards(matches.filter(pk__in=page.object_list))
