"""Schedules: events that repeat."""

from typing import Any

from django.urls import path
from django.utils import timezone
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.circuit_shapes import (
    ClubFilter,
    NamedChanges,
    NamedSerializer,
    SlugOf,
    find,
    own_club,
    with_rows,
)
from api.inputs import Many, Moment
from api.routes import Route, operation
from api.tournament_shapes import TournamentSerializer
from tournaments.circuit.models import Ladder, Schedule, Series
from tournaments.circuit.schedules import managing
from tournaments.circuit.schedules.listing import events_of, planned, schedules_listed_for
from tournaments.circuit.schedules.timetable import clock_changes
from tournaments.events.models import Tournament
from tournaments.players.clubs import organizes

TAG = "schedules"
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
ROWS = {"template": Tournament, "series": Series, "ladder": Ladder}


class Weekday(s.ChoiceField):
    def __init__(self) -> None:
        super().__init__(WEEKDAYS)

    def to_internal_value(self, data: Any) -> Any:
        return WEEKDAYS.index(super().to_internal_value(data))

    def to_representation(self, value: Any) -> str:
        return WEEKDAYS[value]


def start_times(**options: Any) -> Many:
    return Many(child=s.TimeField(input_formats=["%H:%M"]), most=managing.MAX_TIMES, **options)


class PlannedSerializer(s.Serializer[Any]):
    starts_at = Moment()
    opens_at = Moment()


class ScheduleSerializer(NamedSerializer):
    template = SlugOf(write_only=True, help_text="The tournament that each event is a copy of.")
    weekdays = Many(child=Weekday(), most=7)
    times = start_times(help_text='On the wall in its zone, as "19:30".')
    first_day = s.DateField(required=False, allow_null=True)
    last_day = s.DateField(required=False, allow_null=True)
    skipped = Many(child=s.DateField(), most=managing.MAX_SKIPPED, required=False)
    opens_hours = s.IntegerField(required=False)
    min_entries = s.IntegerField(required=False, allow_null=True)
    auto_start = s.BooleanField(required=False)
    paused = s.BooleanField(required=False)
    series = SlugOf(required=False, allow_null=True)
    ladder = SlugOf(required=False, allow_null=True)
    planned = PlannedSerializer(
        many=True, read_only=True, help_text="The next few whose registration is still to open."
    )

    def to_representation(self, instance: Any) -> Any:
        vars(instance)["planned"] = planned(instance)
        return super().to_representation(instance)


class ScheduleChangesSerializer(NamedChanges, ScheduleSerializer):
    template = SlugOf(required=False)
    weekdays = Many(child=Weekday(), most=7, required=False)
    times = start_times(required=False)
    problem = s.CharField(read_only=True)
    clock_changes = s.ListField(child=s.CharField(), read_only=True)


class OwnScheduleSerializer(ScheduleSerializer):
    left_out = ("template", "problem")

    template = SlugOf(required=False, allow_null=True, help_text="Given only to organizers.")
    problem = s.CharField(required=False, help_text="Why it cannot open events. Organizers only.")
    clock_changes = s.SerializerMethodField(
        help_text="What becomes of starts in the next year that the clocks skip or repeat."
    )

    def get_clock_changes(self, schedule: Schedule) -> list[str]:
        return clock_changes(schedule, timezone.now())


class Schedules(Route):
    @operation(TAG, "List schedules", query=ClubFilter, answer=ScheduleSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = schedules_listed_for(request.user).filter(**self.query(ClubFilter))
        return self.page(found.select_related("club", "series", "ladder"), ScheduleSerializer)

    @operation(
        TAG, "Create a schedule", body=ScheduleSerializer, answer=OwnScheduleSerializer, status=201
    )
    def post(self, request: Request) -> Response:
        """Any event whose registration should be open by now is opened at once."""
        settings = self.body(ScheduleSerializer)
        club = own_club(request, settings)
        made = managing.create_schedule(club=club, by=self.by, **with_rows(settings, club, **ROWS))
        return Response(OwnScheduleSerializer(made).data, 201)


class OneSchedule(Route):
    @operation(TAG, "A schedule", answer=OwnScheduleSerializer)
    def get(self, request: Request, slug: str) -> Response:
        schedule = find(Schedule, request, slug)
        own = organizes(request.user, schedule.club_id)
        return Response((OwnScheduleSerializer if own else ScheduleSerializer)(schedule).data)

    @operation(
        TAG, "Change a schedule", body=ScheduleChangesSerializer, answer=OwnScheduleSerializer
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Also to pause it, or to skip dates. An open event on a skipped date is cancelled."""
        schedule = find(Schedule, request, slug, to_organize=True)
        changes = with_rows(self.body(ScheduleChangesSerializer), schedule.club, **ROWS)
        schedule = managing.update_schedule(schedule=schedule, by=self.by, **changes)
        return Response(OwnScheduleSerializer(schedule).data)

    @operation(TAG, "Delete a schedule, keeping its events")
    def delete(self, request: Request, slug: str) -> Response:
        schedule = find(Schedule, request, slug, to_organize=True)
        managing.delete_schedule(schedule=schedule, by=self.by)
        return Response(status=204)


class ScheduleEvents(Route):
    @operation(TAG, "Its events, latest first", answer=TournamentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        made = events_of(find(Schedule, request, slug), request.user)
        rows = made.select_related("club").prefetch_related("stages")
        return self.page(rows, TournamentSerializer)


urlpatterns = [
    path("schedules/", Schedules.as_view(), name="schedules"),
    path("schedules/<slug:slug>/", OneSchedule.as_view(), name="schedule"),
    path("schedules/<slug:slug>/events/", ScheduleEvents.as_view(), name="schedule-events"),
]
