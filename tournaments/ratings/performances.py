"""From confirmed results to each person's performance."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from gameplay.rules import RuleSet
from tournaments.events.models import Tournament
from tournaments.events.plans import plan_of
from tournaments.formats.model import OutcomeKind
from tournaments.matches.claims import table_rules
from tournaments.matches.models import Result, Round
from tournaments.ratings.bidding import figures_by_seat
from tournaments.ratings.lineups import Lineup, SeatKey, read_lineups
from tournaments.ratings.models import Performance
from tournaments.ratings.writing import NewPerformance


class Position(NamedTuple):
    """A match's place in the order that its club's ratings follow."""

    at: datetime
    sequence: int


def performances_in(
    tournament: Tournament, result_ids: Collection[int], compared: Mapping[int, Sequence[int]]
) -> Iterator[NewPerformance]:
    """Unsaved and not yet rated. `compared` has, by match, places that overrule the table's."""

    @cache
    def rules_of(round_id: int) -> RuleSet:
        found = Round.objects.select_related("stage").get(pk=round_id)
        return table_rules(plan_of(tournament, found.stage, found.rule_set), found.rule_set)

    results = Result.objects.filter(pk__in=result_ids).order_by()
    rows = list(results.values_list("pk", "match", "match__round", "outcome", "places", "sheets"))
    match_ids = [row[1] for row in rows]
    positions, voided = _first_confirmed(match_ids)
    lineups = read_lineups(match_ids, voided)
    for result, match, round_id, outcome, table_places, sheets in rows:
        if match not in positions:
            # It was voided a moment ago, so the tournament is about to be read again.
            continue
        lineup, places = lineups[match], compared.get(match, table_places)
        kind = _kind(outcome, places, lineup)
        figures = figures_by_seat(rules_of(round_id), sheets) if any(sheets) else {}
        for player, (key, came_in) in _people(lineup).items():
            # A sheet does not say who bid which hand from a seat that changed hands.
            all_theirs = len(lineup.seats[key]) == 1 and key not in lineup.no_shows
            own: Mapping[str, int] = figures[key] if all_theirs and key in figures else {}
            yield NewPerformance(
                at=positions[match].at,
                sequence=positions[match].sequence,
                club_id=tournament.club_id,
                tournament_id=tournament.pk,
                result_id=result,
                player_id=player,
                side=key[0],
                seat=key[1],
                came_in=came_in,
                kind=str(kind),
                place=places[key[0]],
                verdict=str(_verdict(places, key[0])),
                **own,
            )


def _first_confirmed(match_ids: Collection[int]) -> tuple[dict[int, Position], dict[int, datetime]]:
    """A correction keeps its match's place. A match played afresh after a void takes a new one."""
    positions: dict[int, Position] = {}
    voided: dict[int, datetime] = {}
    versions = Result.objects.filter(match__in=match_ids).order_by("version")
    for pk, match, status, entered_at, confirmed_at in versions.values_list(
        "pk", "match", "status", "entered_at", "confirmed_at"
    ):
        if status == Result.Status.VOIDED:
            positions.pop(match, None)
            voided[match] = entered_at
        elif confirmed_at:
            positions.setdefault(match, Position(confirmed_at, pk))
    return positions, voided


def _kind(outcome: str, places: Sequence[int], lineup: Lineup) -> str:
    walked_out = lineup.begun and 1 in places
    if outcome != OutcomeKind.PLAYED and not walked_out:
        return Performance.Kind.UNPLAYED
    return Performance.Kind.RATED if lineup.began_with_people else Performance.Kind.UNRATED


def _verdict(places: Sequence[int], side: int) -> str:
    if places[side] > 1:
        return Performance.Verdict.LOST
    return Performance.Verdict.WON if places.count(1) == 1 else Performance.Verdict.DRAWN


def _people(lineup: Lineup) -> dict[int, tuple[SeatKey, bool]]:
    """Each person once, in the first seat that they had, and whether they came in late."""
    turns = sorted(
        (turn, key, player)
        for key, holders in lineup.seats.items()
        for turn, player in enumerate(holders)
        if player is not None
    )
    people: dict[int, tuple[SeatKey, bool]] = {}
    for turn, key, player in turns:
        people.setdefault(player, (key, turn > 0))
    return people
