"""A tournament's matches as their players should hear of them, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.urls import reverse

from tournaments.events.models import Tournament
from tournaments.matches.calendar import versus
from tournaments.matches.models import Appearance, Match, SideEntry, Substitution

# Someone who finished a match, or came through the door, this lately is taken to be there still.
LINGERS = timedelta(hours=2)


@dataclass(slots=True)
class Outline:
    match_id: int
    sitting: int
    starts_at: datetime | None
    called: bool
    round_name: str
    # The names of each side's entries, and each person's side.
    sides: dict[int, list[str]] = field(default_factory=dict)
    people: dict[int, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return versus(" & ".join(names) for names in self.sides.values())

    def path_in(self, tournament: Tournament) -> str:
        return reverse("tournament-match", args=[tournament.slug, self.match_id])


def outlines(matches: QuerySet[Match]) -> list[Outline]:
    """Those with a person in them, in the order of play."""
    rows = matches.values_list("pk", "sitting", "starts_at", "called", "round__name")
    found = {row[0]: Outline(*row) for row in rows}
    if not found:
        return []
    substitutes: dict[int, dict[int, int | None]] = defaultdict(dict)
    swaps = Substitution.objects.filter(match__in=matches)
    for match, out, new, bot in swaps.values_list(
        "match", "replaced", "player", "player__bot_level"
    ):
        substitutes[match][out] = None if bot else new
    members = SideEntry.objects.filter(side__match__in=matches).order_by("side__index", "position")
    for match, side, name, entered, bot in members.values_list(
        *("side__match", "side__index", "entry__name"),
        *("entry__places__player", "entry__places__player__bot_level"),
    ):
        if outline := found.get(match):
            if name not in outline.sides.setdefault(side, []):
                outline.sides[side].append(name)
            if player := substitutes[match].get(entered, None if bot else entered):
                outline.people[player] = side
    return [outline for outline in found.values() if outline.people]


def people_present(tournament: Tournament, now: datetime) -> set[int]:
    """Those at its tables now or a short while ago, who need no mail about what comes next."""
    since = now - LINGERS
    played = Appearance.objects.filter(
        Q(live=True) | Q(side__match__results__confirmed_at__gt=since),
        side__match__tournament=tournament,
    )
    present = set(played.values_list("player", flat=True))
    if not tournament.is_online:
        arrived = tournament.places.filter(entry__checked_in_at__gt=since)
        present.update(arrived.values_list("player", flat=True))
    return present
