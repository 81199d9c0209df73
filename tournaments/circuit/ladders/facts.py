"""Reading what has happened on a ladder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import Exists, Min, OuterRef

from tournaments.circuit.ladders.replay import Bout, Fact, Joined, Left, Placed, Terms
from tournaments.circuit.models import Challenge, Climber, Ladder, Placement
from tournaments.formats.model import OutcomeKind
from tournaments.matches.models import Appearance, Match, Result

_THE_BEGINNING = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Decided:
    """A match as it now stands, at the time when its first result was confirmed."""

    at: datetime
    tournament: int
    # The ids of the people on each side. Bots are left out.
    sides: list[list[int]]
    winner: int | None
    forfeits: list[int]
    played: bool


def decided_matches(ladder: Ladder) -> list[Decided]:
    """In order."""
    feeding = ladder.events.values("tournament")
    results = Result.objects.filter(match__tournament__in=feeding).order_by()
    # A correction keeps its match's time. A match played afresh after a void takes a new one.
    since_void = results.exclude(
        Exists(
            Result.objects.filter(
                match=OuterRef("match"),
                status=Result.Status.VOIDED,
                version__gte=OuterRef("version"),
            )
        )
    )
    first = dict(since_void.values_list("match").annotate(at=Min("confirmed_at")))
    people: dict[tuple[int, int], list[int]] = defaultdict(list)
    seated = Appearance.objects.filter(side__match__tournament__in=feeding, player__bot_level="")
    for match, side, player in seated.values_list("side__match", "side__index", "player"):
        people[match, side].append(player)
    # An annulled match keeps its result, and is void.
    confirmed = results.filter(status=Result.Status.CONFIRMED, match__status=Match.Status.FINISHED)
    confirmed = confirmed.order_by("match")
    decided = [
        Decided(
            first[match],
            tournament,
            [people[match, side] for side in (0, 1)],
            next((s for s in (0, 1) if places[s] < places[1 - s] and s not in forfeits), None),
            forfeits,
            outcome == OutcomeKind.PLAYED,
        )
        for match, tournament, outcome, places, forfeits in confirmed.values_list(
            "match", "match__tournament", "outcome", "places", "forfeits"
        )
        # One that was confirmed between these queries is left for the next count.
        if len(places) == 2 and first.get(match)
    ]
    return sorted(decided, key=lambda each: each.at)


class Stays:
    """Who was on the ladder when."""

    def __init__(self, ladder: Ladder) -> None:
        self.of_pairs = ladder.of_pairs
        self.climbers: list[Climber] = []
        self._by_player: dict[int | None, list[Climber]] = defaultdict(list)
        for climber in ladder.climbers.exclude(joined_at=None).order_by("id"):
            self.add(climber)

    def add(self, climber: Climber) -> None:
        self.climbers.append(climber)
        for player in {climber.player_id, climber.partner_id} - {None}:
            self._by_player[player].append(climber)

    def teams(self, side: Sequence[int]) -> list[Sequence[int]]:
        """The players of each climber that this side could be."""
        if self.of_pairs:
            return [side] if len(side) == 2 else []
        return [[player] for player in side]

    def climbers_at(self, side: Sequence[int], at: datetime) -> list[int]:
        return [
            stay.pk
            for team in self.teams(side)
            for stay in self._stays_of(team)
            if stay.joined_at and stay.joined_at <= at and (not stay.left_at or at <= stay.left_at)
        ]

    def is_newcomer(self, team: Sequence[int], at: datetime) -> bool:
        """They have never been on it as this team, and none of them has been on it since."""
        stays = (stay for player in team for stay in self._by_player[player])
        return not self._stays_of(team) and all(s.left_at and s.left_at < at for s in stays)

    def _stays_of(self, team: Sequence[int]) -> list[Climber]:
        stays = self._by_player[team[0]]
        return [stay for stay in stays if {stay.player_id, stay.partner_id} >= set(team)]


def facts_of(ladder: Ladder, stays: Stays, decided: Iterable[Decided]) -> Iterator[Fact]:
    yield from _terms(ladder)
    for climber in stays.climbers:
        if climber.joined_at:
            yield Joined(climber.joined_at, climber.pk)
        if climber.left_at:
            yield Left(climber.left_at, climber.pk)
    for each in Placement.objects.filter(climber__ladder=ladder).order_by("id"):
        yield Placed(each.at, each.climber_id, each.rung)
    principals = {}
    for challenge in ladder.challenges.order_by("id"):
        challenger, defender = challenge.challenger_id, challenge.defender_id
        principals[challenge.tournament_id] = [[defender], [challenger]]
        if challenge.status in Challenge.CONCEDED and challenge.settled_at:
            yield Bout(challenge.settled_at, [challenger], [defender], [challenger])
    for match in decided:
        if not match.played and match.tournament not in principals:
            continue
        seated = [stays.climbers_at(side, match.at) for side in match.sides]
        present = [each for side in (0, 1) if side not in match.forfeits for each in seated[side]]
        if match.winner is None:
            yield Bout(match.at, [], [], present)
        else:
            sides = principals.get(match.tournament, seated)
            yield Bout(match.at, sides[match.winner], sides[1 - match.winner], present)


def terms_now(ladder: Ladder) -> dict[str, Any]:
    return {name: getattr(ladder, name) for name in ("movement", "idle_days", "idle_rungs")}


def _terms(ladder: Ladder) -> Iterator[Terms]:
    since = _THE_BEGINNING
    for terms in (*ladder.earlier_terms, terms_now(ladder)):
        swap = terms["movement"] == Ladder.Movement.SWAP
        yield Terms(since, swap, terms["idle_days"], terms["idle_rungs"])
        if "until" in terms:
            since = datetime.fromisoformat(terms["until"])
