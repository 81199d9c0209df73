"""The round clock: one for the whole room, run from the desk."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Tournament
from tournaments.formats import FORMATS
from tournaments.hall.models import RoundClock
from tournaments.matches.models import Match
from tournaments.players.models import Player
from tournaments.players.roles import Power

USUAL_MINUTES = 45
EXTRA_MINUTES = 5
MAX_MINUTES = 24 * 60


@dataclass(frozen=True, slots=True)
class Reading:
    """The clock at one moment. Pages count down from `seconds_left`, never to a time of day."""

    seconds_left: float
    paused: bool
    # When it runs out, unless it is paused.
    ends_at: datetime | None

    @property
    def is_up(self) -> bool:
        return self.seconds_left == 0

    def covers(self, match: Match) -> bool:
        """A match that was called after time ran out belongs to the next round."""
        return not (self.ends_at and match.called_at and match.called_at > self.ends_at)

    def __str__(self) -> str:
        minutes, seconds = divmod(round(self.seconds_left), 60)
        return f"{minutes}:{seconds:02}"


def read_clock(tournament: Tournament) -> Reading | None:
    """None unless it is set. A clock that ran out goes away with the last match that it timed."""
    clock = _current_clock(tournament)
    if clock is None or tournament.status != Tournament.Status.RUNNING:
        return None
    left = max(0.0, (clock.ends_at - (clock.paused_at or timezone.now())).total_seconds())
    timed = tournament.matches.filter(called=True, called_at__lte=clock.ends_at)
    if not left and not timed.exists():
        return None
    return Reading(left, clock.paused_at is not None, None if clock.paused_at else clock.ends_at)


def usual_minutes(tournament: Tournament) -> int:
    """The time limit in the rules of the round being played, if they have one."""
    match = tournament.matches.filter(called=True).select_related("round").first()
    rules = match.round.rule_set if match else tournament.rule_set
    return min(rules.ending.max_minutes or USUAL_MINUTES, MAX_MINUTES)


def late_matches(tournament: Tournament) -> set[int]:
    """Those still in play after the clock ran out or, with no clock, past their rules' limit."""
    clock, now = read_clock(tournament), timezone.now()
    in_play = tournament.matches.filter(
        called_at__isnull=False, called=True, status__in=(Match.Status.READY, Match.Status.PLAYING)
    ).annotate(limit=F("round__rules__ending__max_minutes"))

    def is_late(match: Match, limit: int | None) -> bool:
        if clock and clock.covers(match):
            return clock.is_up
        began = max(time for time in (match.called_at, match.starts_at) if time)
        return limit is not None and now > began + timedelta(minutes=limit)

    return {match.pk for match in in_play.order_by() if is_late(match, match.limit)}


def run_clock(
    *, tournament: Tournament, action: str, minutes: int | None = None, by: Player
) -> None:
    """Do what one of the clock's buttons does."""
    plain = {"pause": pause_clock, "resume": resume_clock, "clear": clear_clock}
    if action == "start":
        start_clock(tournament=tournament, minutes=minutes, by=by)
    elif action == "extend":
        added = EXTRA_MINUTES if minutes is None else minutes
        extend_clock(tournament=tournament, minutes=added, by=by)
    elif action in plain:
        plain[action](tournament=tournament, by=by)
    else:
        raise Invalid(_("The clock can start, pause, resume, extend or clear."))


@transaction.atomic
def start_clock(*, tournament: Tournament, minutes: int | None = None, by: Player) -> None:
    """Start it afresh, whatever it showed."""
    tournament = _lock(tournament, by)
    length = usual_minutes(tournament) if minutes is None else minutes
    columns = {"ends_at": timezone.now() + _checked(length), "paused_at": None}
    RoundClock.objects.update_or_create(
        tournament=tournament, defaults={**columns, "rounds": _rounds_in_play(tournament)}
    )
    record(tournament, by, _("Started the round clock at %d minutes.") % length)


@transaction.atomic
def pause_clock(*, tournament: Tournament, by: Player) -> None:
    tournament = _lock(tournament, by)
    clock, now = _clock(tournament), timezone.now()
    if clock.paused_at:
        return
    if clock.ends_at <= now:
        raise Conflict(_("Time is already up. Add minutes, or start the clock again."))
    clock.paused_at = now
    clock.save()
    record(tournament, by, _("Paused the round clock."))


@transaction.atomic
def resume_clock(*, tournament: Tournament, by: Player) -> None:
    tournament = _lock(tournament, by)
    clock = _clock(tournament)
    if clock.paused_at:
        clock.ends_at += timezone.now() - clock.paused_at
        clock.paused_at = None
        clock.save()
        record(tournament, by, _("Resumed the round clock."))


@transaction.atomic
def extend_clock(*, tournament: Tournament, minutes: int, by: Player) -> None:
    """After time is up, the minutes count from now."""
    tournament = _lock(tournament, by)
    clock = _clock(tournament)
    clock.ends_at = max(clock.ends_at, clock.paused_at or timezone.now()) + _checked(minutes)
    clock.save()
    record(tournament, by, _("Added %d minutes to the round clock.") % minutes)


@transaction.atomic
def clear_clock(*, tournament: Tournament, by: Player) -> None:
    tournament = lock_as_organizer(tournament.pk, by, Power.KEEP_SCORE)
    if RoundClock.objects.filter(tournament=tournament).delete()[0]:
        record(tournament, by, _("Cleared the round clock."))


def _lock(tournament: Tournament, by: Player) -> Tournament:
    tournament = lock_as_organizer(tournament.pk, by, Power.KEEP_SCORE)
    require_running(tournament)
    if tournament.is_online:
        raise Conflict(_("This event is played online, where each table keeps its own time."))
    return tournament


def _rounds_in_play(tournament: Tournament) -> list[int]:
    """Open play seats tables as they come, so there the clock outlasts any of them."""
    queued = [name for name, each in FORMATS.items() if each.has_queue]
    called = tournament.matches.filter(called=True).exclude(round__stage__format__in=queued)
    return sorted(set(called.values_list("round", flat=True)))


def _current_clock(tournament: Tournament) -> RoundClock | None:
    """What is left of a round that ended early must not become the next round's time."""
    clock = RoundClock.objects.filter(tournament=tournament).first()
    if clock is None or not clock.rounds:
        return clock
    undecided = (Match.Status.WAITING, *Match.OPEN)
    timed = tournament.matches.filter(round__in=clock.rounds, status__in=undecided)
    return clock if timed.exists() else None


def _clock(tournament: Tournament) -> RoundClock:
    clock = _current_clock(tournament)
    if clock is None:
        raise Conflict(_("The round clock has not been started."))
    return clock


def _checked(minutes: int) -> timedelta:
    if not 1 <= minutes <= MAX_MINUTES:
        sentence = _("Give from 1 to %d minutes.") % MAX_MINUTES
        raise Invalid(sentence, fields={"minutes": sentence})
    return timedelta(minutes=minutes)
