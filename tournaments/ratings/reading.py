"""Bringing a tournament's performances into line with its results. Only differences are written."""

from collections.abc import Mapping, Sequence
from functools import cache

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from tournaments.events.models import Tournament
from tournaments.matches.cards import sealed_rounds
from tournaments.matches.models import Appearance, Match, Result, Round
from tournaments.players.clubs import lock_club
from tournaments.ratings.duplicate import places_by_matchpoints
from tournaments.ratings.lineups import kept_handovers
from tournaments.ratings.models import Bookmark, Performance
from tournaments.ratings.performances import Position, performances_in
from tournaments.ratings.replaying import publish, rewind
from tournaments.ratings.writing import NewPerformance, add_performances

RESULTS_A_STEP = 500


def unread_tournaments() -> QuerySet[Tournament]:
    return _unread().all()


@cache
def _unread() -> QuerySet[Tournament]:
    """One that never had a result has nothing to read, and results are never deleted."""
    read = Bookmark.objects.filter(tournament=OuterRef("pk"), version=OuterRef("history_revision"))
    results = Result.objects.filter(match__tournament=OuterRef("pk"))
    return Tournament.objects.filter(~Exists(read), Exists(results))


@transaction.atomic
def read_step(club_id: int, tournament_id: int) -> bool:
    """True if there is more to read.

    Play does not wait for this. The revision is read first, so whatever changes meanwhile leaves
    the tournament unread.
    """
    lock_club(club_id)
    tournament = unread_tournaments().filter(pk=tournament_id).first()
    if tournament is None:
        return False
    duplicate = Round.objects.filter(stage__tournament=tournament, deal_seed__isnull=False)
    rounds = list(duplicate.values_list("pk", flat=True))
    standing = Result.objects.filter(
        match__tournament=tournament,
        status=Result.Status.CONFIRMED,
        # An annulled match keeps its result, and is void.
        match__status=Match.Status.FINISHED,
    ).exclude(match__round__in=sealed_rounds(rounds))
    compared = places_by_matchpoints(tournament) if rounds else {}
    stored = Performance.objects.filter(tournament=tournament)

    gone = set(stored.exclude(result__in=standing).values_list("result", flat=True))
    fresh = _lacking_someone(standing) | (_placed_otherwise(stored, compared) if rounds else set())
    due = sorted(gone | fresh)
    step = set(due[:RESULTS_A_STEP])
    if step:
        _replace(tournament, step, list(performances_in(tournament, step - gone, compared)))
    if len(due) > len(step):
        return True
    read = Bookmark(tournament=tournament, version=tournament.history_revision)
    Bookmark.objects.bulk_create(
        [read], update_conflicts=True, unique_fields=["tournament"], update_fields=["version"]
    )
    return False


def _lacking_someone(standing: QuerySet[Result]) -> set[int]:
    """New results, and those of a player whom a merge has made somebody else."""
    known = Performance.objects.filter(result=OuterRef(OuterRef("pk")), player=OuterRef("player"))
    unknown = [
        Exists(people.filter(~Exists(known), side__match=OuterRef("match"), player__bot_level=""))
        for people in (Appearance.objects.all(), kept_handovers())
    ]
    return set(standing.filter(unknown[0] | unknown[1]).order_by().values_list("pk", flat=True))


def _placed_otherwise(
    stored: QuerySet[Performance], compared: Mapping[int, Sequence[int]]
) -> set[int]:
    """In duplicate, a correction at one table can turn the round at another."""
    rows = stored.values_list("result", "result__match", "result__places", "side", "place")
    return {
        result
        for result, match, at_table, side, place in rows
        if compared.get(match, at_table)[side] != place
    }


def _replace(tournament: Tournament, result_ids: set[int], new: list[NewPerformance]) -> None:
    old = Performance.objects.filter(result__in=result_ids)
    was_rated = list(
        old.filter(kind=Performance.Kind.RATED).values_list("player", "at", "sequence")
    )
    old.delete()
    add_performances(new)
    moved = [Position(at, sequence) for _player, at, sequence in was_rated]
    moved += [Position(p.at, p.sequence) for p in new if p.kind == Performance.Kind.RATED]
    if moved:
        rewind(tournament.club_id, min(moved))
    # The replay reaches everyone else, and until then their ratings stay as they were.
    still_rated = {each.player_id for each in new if each.kind == Performance.Kind.RATED}
    if dropped := {player for player, _at, _sequence in was_rated} - still_rated:
        publish(tournament.club_id, dropped)
