"""Making a schedule's events as their registration opens. From there, they run themselves."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from gameplay.refusals import Refusal
from tournaments.circuit.clock import ThisMoment
from tournaments.circuit.models import Ladder, LadderEvent, Schedule
from tournaments.circuit.saving import lock, refuse
from tournaments.circuit.schedules.timetable import starts_after
from tournaments.events.models import Tournament
from tournaments.events.saving import free_slug
from tournaments.formats import FORMATS
from tournaments.matches.copying import save_copy
from tournaments.players.club_log import log_change
from tournaments.players.models import NAME_LENGTH

RETRY = timedelta(minutes=5)


def due_schedules() -> QuerySet[Schedule]:
    return Schedule.objects.filter(due_at__lte=ThisMoment()).order_by()


@transaction.atomic
def open_due(schedule_id: int) -> None:
    if due_schedules().filter(pk=schedule_id).exists():
        open_events(lock(Schedule, schedule_id))


def open_events(schedule: Schedule) -> None:
    """For a locked schedule. Only starts still to come are made, however long the site was down."""
    now, ahead = timezone.now(), timedelta(hours=schedule.opens_hours)
    made = set(schedule.occurrences.filter(starts_at__gt=now).values_list("starts_at", flat=True))
    schedule.due_at, problem = None, ""
    for start in () if schedule.paused else starts_after(schedule, now):
        if start - ahead > now:
            schedule.due_at = start - ahead
            break
        try:
            if start not in made:
                _open_one(schedule, start)
        except Refusal as refusal:
            schedule.due_at, problem = now + RETRY, refusal.detail
            break
    if problem and problem != schedule.problem:
        sentence = _("The schedule %(name)s could not open an event. %(cause)s")
        log_change(schedule.club_id, None, sentence % {"name": schedule.name, "cause": problem})
    schedule.problem = problem
    schedule.save(update_fields=["due_at", "problem"])


@transaction.atomic
def rehearse(schedule: Schedule) -> None:
    """Refuse now what would otherwise fail when there is nobody to ask."""
    _new_event(schedule, timezone.now() + timedelta(days=1))
    transaction.set_rollback(True)


@transaction.atomic
def _open_one(schedule: Schedule, start: datetime) -> None:
    event = _new_event(schedule, start)
    schedule.occurrences.create(starts_at=start, tournament=event)
    if schedule.series:
        schedule.series.tournaments.add(event)
    if schedule.ladder and not schedule.ladder.closed:
        LadderEvent.objects.create(ladder=schedule.ladder, tournament=event)


def _new_event(schedule: Schedule, start: datetime) -> Tournament:
    template = schedule.template
    if template is None:
        refuse("template", _("Its saved event has been deleted. Choose another."))
    if template.visibility == Tournament.Visibility.PRIVATE:
        sentence = _("Nobody can register for a private event. Make %s public or unlisted.")
        refuse("template", sentence % template.name)
    if schedule.ladder:
        _require_fit(template, schedule.ladder)
    local = start.astimezone(schedule.zone)
    when = date_format(local, "D j M H:i")
    unattended = {"auto_advance": True, "approve_cuts": False} if schedule.auto_start else {}
    try:
        return save_copy(
            template,
            None,
            name=f"{schedule.name[: NAME_LENGTH - len(when) - 2]}, {when}",
            slug=free_slug(Tournament, f"{schedule.slug[:28]}-{local:%Y-%m-%d-%H%M}"),
            description=schedule.description or template.description,
            status=Tournament.Status.OPEN,
            starts_at=start,
            time_zone=schedule.time_zone,
            takes_registration=True,
            auto_start=schedule.auto_start,
            min_entries=schedule.min_entries or template.min_entries,
            **unattended,
        )
    except Refusal as refusal:
        field = next((f for f in ("min_entries", "auto_start") if f in refusal.fields), "template")
        refuse(field, refusal.detail)


def _require_fit(template: Tournament, ladder: Ladder) -> None:
    if template.rule_set.sides != 2:
        refuse("ladder", _("Only matches between two sides can count on a ladder."))
    if any(FORMATS[stage.format].same_deals for stage in template.stages.all()):
        refuse("ladder", _("Duplicate is not won at one table, so it cannot feed a ladder."))
    if ladder.of_pairs and template.team_size != 2:
        refuse("ladder", _("Only an event for fixed pairs can feed a ladder of pairs."))
