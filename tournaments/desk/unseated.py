"""Entries that are in no match just now, so that the desk, the wall and the screen name them."""

from collections.abc import Collection

from tournaments.events.models import Entry, Stage, Tournament
from tournaments.formats import FORMATS
from tournaments.matches.models import Match, Round, SideEntry
from tournaments.standings.pictures.queue import Queue, queue


def open_queue(tournament: Tournament, stage: Stage | None) -> Queue | None:
    """The queue of open play, until time is called."""
    running = tournament.status == Tournament.Status.RUNNING
    if running and stage and FORMATS[stage.format].has_queue and not stage.closed:
        return queue(stage)
    return None


def awaiting_opponents(stage: Stage) -> list[Entry]:
    """In a knock-out, those whose next match waits for the result of another."""
    waiting = SideEntry.objects.filter(
        side__match__round__stage=stage, side__match__status=Match.Status.WAITING
    )
    return list(Entry.objects.filter(pk__in=waiting.values("entry"), status=Entry.Status.ACTIVE))


def sitting_out(matches: Collection[Match]) -> list[Entry]:
    """Those who are in none of these matches, and have none in the earliest of their rounds."""
    rounds = Round.objects.filter(pk__in={match.round_id for match in matches if not match.playoff})
    first = rounds.select_related("stage").order_by("number").first()
    if first is None:
        return []
    shape = FORMATS[first.stage.format]
    if shape.elimination or shape.has_queue:
        return []
    drawn = first.matches.exclude(key="")
    field = Entry.objects.filter(starts__stage=first.stage, status=Entry.Status.ACTIVE)
    for playing in (drawn, matches):
        field = field.exclude(
            pk__in=SideEntry.objects.filter(side__match__in=playing).values("entry")
        )
    return list(field)
