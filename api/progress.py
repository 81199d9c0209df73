"""Moving a tournament on, and back: seeding, the start, calling time, undoing and cancelling."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Id, Many
from api.lookups import find_tournament
from api.routes import Route, operation
from api.tournament_shapes import TournamentSerializer
from api.tournaments import TAG, tournament_answer
from tournaments.events.models import Tournament
from tournaments.formats import MAX_ENTRIES
from tournaments.matches import cancelling, drawing, progress, undoing
from tournaments.matches.field import reseed
from tournaments.matches.progress import Step
from tournaments.matches.stand_ins import seat_bots_for_absent
from tournaments.matches.state import read_current
from tournaments.players.roles import Power


class SeedingSerializer(Body):
    order = Many(
        child=Id(), most=MAX_ENTRIES, required=False, help_text="Every active entry, best first."
    )
    random = s.BooleanField(default=False)
    rating = s.BooleanField(default=False, help_text="By the players' ratings in the club.")

    def validate(self, attrs: Any) -> Any:
        ways = [Tournament.Seeding(way) for way in ("random", "rating") if attrs[way]]
        if len(ways) + ("order" in attrs) != 1:
            raise s.ValidationError('Give one of "order", "random": true and "rating": true.')
        return {"order": ways[0]} if ways else attrs


class NextStepSerializer(s.Serializer[Any]):
    step = s.ChoiceField(["start", *(step.value for step in Step)])
    stage = s.IntegerField(allow_null=True, help_text="The stage being played.")
    advancing = s.ListField(child=s.IntegerField(), help_text="At a cut, who goes on, by seed.")


class SeatsHandedOverSerializer(s.Serializer[Any]):
    seats = s.IntegerField(help_text="How many seats bots took.")


class Reseed(Route):
    @operation(TAG, "Change the seeding", body=SeedingSerializer, answer=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A draw with no result is made again. Once a result is in, the answer is 409."""
        tournament = find_tournament(request, slug, to_organize=True)
        order = self.body(SeedingSerializer)["order"]
        return tournament_answer(reseed(tournament=tournament, order=order, by=self.by))


class Command(Route):
    """A service that needs only the tournament."""

    def run(self, slug: str, service: Any) -> Response:
        tournament = find_tournament(self.request, slug, to_organize=True)
        self.body()
        service(tournament=tournament, by=self.by)
        return tournament_answer(tournament)


class Start(Command):
    @operation(TAG, "Start", answer=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Draws the first round, unless the first stage is paired by hand."""
        return self.run(slug, progress.start_tournament)


class Undo(Command):
    @operation(TAG, "Take back the last draw", answer=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Only one with no result. Unless it undoes the start, it switches `auto_advance` off."""
        return self.run(slug, undoing.undo_round)


class CallTime(Command):
    @operation(TAG, "End open play early", answer=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Games in play finish, and no more are seated."""
        return self.run(slug, progress.close_open_play)


class Cancel(Command):
    @operation(TAG, "Cancel for good", answer=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Results stay, and matches not yet decided are void."""
        return self.run(slug, cancelling.cancel_tournament)


class NextStep(Route):
    @operation(TAG, "What the tournament needs next", answer=NextStepSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """For organizers. `POST rounds/` takes the steps `draw`, `pair` and `cut`."""
        tournament = find_tournament(request, slug, needs=Power.SEE_EVENTS)
        if tournament.status != Tournament.Status.RUNNING:
            idle = "start" if tournament.is_being_set_up else Step.NOTHING
            return Response({"step": idle, "stage": None, "advancing": []})
        state = read_current(tournament)
        following = drawing.next_stage(tournament, state)
        return Response(
            {
                "step": progress.next_step(tournament, state),
                "stage": state.stage.number,
                "advancing": (following and drawing.cut_of(tournament, state, following)) or [],
            }
        )


class AllStandIns(Route):
    @operation(TAG, "Let bots play for all who have not sat", answer=SeatsHandedOverSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A player who comes later takes the seat back."""
        tournament = find_tournament(request, slug, to_organize=True)
        self.body()
        return Response(
            {"seats": seat_bots_for_absent(tournament=tournament, match=None, by=self.by)}
        )


urlpatterns = [
    path("tournaments/<slug:slug>/reseed/", Reseed.as_view(), name="reseed"),
    path("tournaments/<slug:slug>/start/", Start.as_view(), name="start"),
    path("tournaments/<slug:slug>/next/", NextStep.as_view(), name="next"),
    path("tournaments/<slug:slug>/undo/", Undo.as_view(), name="undo"),
    path("tournaments/<slug:slug>/call-time/", CallTime.as_view(), name="call-time"),
    path("tournaments/<slug:slug>/cancel/", Cancel.as_view(), name="cancel"),
    path("tournaments/<slug:slug>/stand-ins/", AllStandIns.as_view(), name="all-stand-ins"),
]
