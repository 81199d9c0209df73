"""Deriving a ladder's rungs afresh from its facts, and storing them."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from tournaments.circuit.clock import ThisMoment
from tournaments.circuit.ladders.facts import Decided, Stays, decided_matches, facts_of
from tournaments.circuit.ladders.replay import Rungs
from tournaments.circuit.models import Ladder, LadderEvent
from tournaments.events.lookout import tournaments_owing
from tournaments.events.models import Tournament
from tournaments.players.models import Player

_DERIVED = ("rung", "wins", "losses", "played_at", "sinks_at")


def sinking() -> QuerySet[Ladder]:
    return Ladder.objects.filter(next_sinking__lte=ThisMoment()).order_by()


def is_current(ladder: Ladder) -> bool:
    someone_sinks = ladder.next_sinking is not None and ladder.next_sinking <= timezone.now()
    return not someone_sinks and not uncounted().filter(ladder=ladder).exists()


def recount(ladder: Ladder) -> None:
    """For a locked ladder."""
    # Read before the results are, so that one which comes in between is counted next time.
    changed = uncounted().filter(ladder=ladder)
    news = list(changed.values_list("pk", "tournament__history_revision"))
    decided, stays = decided_matches(ladder), Stays(ladder)
    ladder.counted_at = timezone.now()
    if not ladder.closed:
        _admit_newcomers(ladder, stays, decided)
    rungs = Rungs(facts_of(ladder, stays, decided), ladder.closed_at or ladder.counted_at)
    numbers = {climber: rung for rung, climber in enumerate(rungs.order, start=1)}
    sinkings = []
    for climber in stays.climbers:
        was = [getattr(climber, name) for name in _DERIVED]
        climber.rung, climber.sinks_at = numbers.get(climber.pk), None
        if record := rungs.records.get(climber.pk):
            climber.wins, climber.losses = record.wins, record.losses
            climber.played_at = record.played_at
            if record.sinks_at and not ladder.closed:
                climber.sinks_at = record.sinks_at
                sinkings.append(record.sinks_at)
        if was != [getattr(climber, name) for name in _DERIVED]:
            climber.save(update_fields=_DERIVED)
    ladder.moves = [asdict(move) | {"at": move.at.isoformat()} for move in reversed(rungs.moves)]
    ladder.next_sinking = min(sinkings, default=None)
    ladder.save(update_fields=["moves", "next_sinking", "counted_at"])
    for pk, revision in news:
        LadderEvent.objects.filter(pk=pk).update(counted_revision=revision)


def uncounted() -> QuerySet[LadderEvent]:
    changed = LadderEvent.objects.filter(counted_revision__lt=F("tournament__history_revision"))
    return changed.exclude(tournament__status=Tournament.Status.OPEN)


def ladders_with_news() -> set[int]:
    behind = Tournament.objects.filter(Exists(uncounted().filter(tournament=OuterRef("pk"))))
    events = LadderEvent.objects.filter(tournament__in=tournaments_owing("ladders", behind))
    return set(events.values_list("ladder", flat=True))


def _admit_newcomers(ladder: Ladder, stays: Stays, decided: list[Decided]) -> None:
    """Playing in an event that feeds the ladder puts a newcomer at its foot.

    They come in the order of the draw, whoever won, so that a correction changes nothing here.
    """
    challenges = set(ladder.challenges.values_list("tournament", flat=True))
    for match in decided:
        if not match.played or match.tournament in challenges:
            continue
        for team in (team for side in match.sides for team in stays.teams(side)):
            if stays.is_newcomer(team, match.at) and not _any_erased(team):
                people = dict(zip(("player_id", "partner_id"), team, strict=False))
                stays.add(ladder.climbers.create(joined_at=match.at, **people))


def _any_erased(team: Sequence[int]) -> bool:
    return Player.objects.filter(pk__in=team, is_active=False).exists()
