"""One player's record, over the events that a visitor may find."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from tournaments.events.models import Tournament
from tournaments.matches.cards import match_cards
from tournaments.players.models import Club, Player, Visitor
from tournaments.ratings.bidding import FIGURES
from tournaments.ratings.boards import ratings_seen_by
from tournaments.ratings.models import Performance, Rating
from tournaments.ratings.visibility import performances_seen_by, places_seen_by
from tournaments.standings.models import Standings

Verdict = Performance.Verdict
PARTNERS_LISTED = 10


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True, slots=True)
class Figures:
    played: int
    wins: int
    draws: int
    losses: int
    hands: int
    contracts: int
    contracts_made: int
    nils: int
    nils_made: int
    bags: int

    @property
    def win_rate(self) -> float | None:
        return _share(self.wins, self.played)

    @property
    def contract_rate(self) -> float | None:
        return _share(self.contracts_made, self.contracts)

    @property
    def nil_rate(self) -> float | None:
        return _share(self.nils_made, self.nils)

    @property
    def bags_a_hand(self) -> float | None:
        return _share(self.bags, self.hands)


@dataclass(frozen=True, slots=True)
class Partner:
    player_id: int
    name: str
    played: int
    wins: int


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    """`performance` has its tournament and its result loaded."""

    performance: Performance
    partners: list[Player]
    # The other sides' names.
    opponents: list[str]
    # The player's own side first. Empty where only places were given.
    scores: list[int]
    by_forfeit: bool


@dataclass(frozen=True, slots=True)
class EnteredEvent:
    tournament: Tournament
    # Once it has finished, and for its own entries: a substitute has no rank.
    rank: int | None
    field: int


@dataclass(frozen=True)
class PlayerRecord:
    """In every club, unless one is named."""

    player: Player
    visitor: Visitor
    club: Club | None = None

    def ratings(self) -> list[Rating]:
        """The club with the most of their matches first."""
        theirs = self._in_club(ratings_seen_by(self.visitor).filter(player=self.player))
        return list(theirs.select_related("club").order_by("-matches", "club__name"))

    def performances(self) -> QuerySet[Performance]:
        return self._in_club(performances_seen_by(self.visitor).filter(player=self.player))

    def history(self) -> QuerySet[Performance]:
        """The rated ones, oldest first."""
        return self.performances().filter(mu__isnull=False).order_by("at", "sequence")

    def latest(self) -> QuerySet[Performance]:
        """For `played_matches`."""
        found = self.performances().select_related("tournament", "result__match")
        return found.defer("result__sheets").order_by("-at", "-sequence")

    def figures(self) -> Figures:
        totals = self._played().aggregate(
            played=Count("pk"),
            wins=Count("pk", filter=Q(verdict=Verdict.WON)),
            draws=Count("pk", filter=Q(verdict=Verdict.DRAWN)),
            losses=Count("pk", filter=Q(verdict=Verdict.LOST)),
            **{f"all_{name}": Sum(name, default=0) for name in FIGURES},
        )
        return Figures(**{name.removeprefix("all_"): total for name, total in totals.items()})

    def partners(self) -> list[Partner]:
        """The most frequent. Whoever took over the player's own seat was no partner."""
        beside = self._played().filter(
            Q(result__performances__seat__lt=F("seat"))
            | Q(result__performances__seat__gt=F("seat")),
            result__performances__side=F("side"),
        )
        who = ("result__performances__player", "result__performances__player__name")
        tallies = beside.values(*who).annotate(
            played=Count("pk"), wins=Count("pk", filter=Q(verdict=Verdict.WON))
        )
        rows = tallies.order_by("-played", "-wins", who[1]).values_list(*who, "played", "wins")
        return [Partner(*row) for row in rows[:PARTNERS_LISTED]]

    def events(self, most: int) -> list[EnteredEvent]:
        """The latest first."""
        places = places_seen_by(self.visitor).filter(player=self.player)
        theirs = Q(pk__in=places.values("tournament"))
        theirs |= Q(pk__in=self.performances().values("tournament"))
        found = self._in_club(Tournament.objects.filter(theirs, one_match=False))
        found = found.select_related("club")
        events = list(found.order_by(Coalesce("starts_at", "created_at").desc(), "-id")[:most])
        entries = set(places.filter(tournament__in=events).values_list("entry", flat=True))
        final = Standings.objects.filter(
            tournament__in=events, stage=Standings.OVERALL, status=Tournament.Status.FINISHED
        )
        finishes = {
            tournament: (row["rank"], len(rows))
            for tournament, rows in final.values_list("tournament", "rows")
            for row in rows
            if row["entry"]["id"] in entries
        }
        return [EnteredEvent(event, *finishes.get(event.pk, (None, 0))) for event in events]

    def _played(self) -> QuerySet[Performance]:
        return self.performances().exclude(kind=Performance.Kind.UNPLAYED)

    def _in_club(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(club=self.club) if self.club else rows


def played_matches(performances: list[Performance]) -> list[PlayedMatch]:
    """In a fixed number of queries."""
    cards = match_cards(each.result.match for each in performances)
    played = []
    for performance, card in zip(performances, cards, strict=True):
        own, *others = sorted(card.sides, key=lambda side: side.index != performance.side)
        played.append(
            PlayedMatch(
                performance,
                partners=[p for seat, p in enumerate(own.players) if seat != performance.seat],
                opponents=[side.name for side in others],
                scores=[side.score for side in (own, *others) if side.score is not None],
                by_forfeit=bool(performance.result.forfeits),
            )
        )
    return played
