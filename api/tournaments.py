"""Tournaments: creating them, their settings and their history."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from api.clashes import warned, with_warnings
from api.inputs import Body, Moment
from api.lookups import club_named, find_tournament
from api.routes import Route, operation
from api.tournament_shapes import (
    TournamentChangesSerializer,
    TournamentFilters,
    TournamentSerializer,
)
from gameplay.refusals import Invalid
from tournaments.events import logos
from tournaments.events.models import Tournament
from tournaments.events.tournaments import create_tournament, delete_tournament, update_tournament
from tournaments.players.roles import Power

TAG = "tournaments"


class HistoryLineSerializer(s.Serializer[Any]):
    at = Moment()
    by = s.CharField(source="actor.name", allow_null=True, help_text="Null for the site itself.")
    summary = s.CharField()


class LogoSerializer(Body):
    file = s.FileField()


def tournament_answer(tournament: Tournament, status: int = 200) -> Response:
    """Read afresh, because tasks may have moved it on since its change was committed."""
    fresh = Tournament.objects.select_related("club").prefetch_related("stages")
    return Response(TournamentSerializer(fresh.get(pk=tournament.pk)).data, status)


class Tournaments(Route):
    @operation(
        TAG, "List tournaments", query=TournamentFilters, answer=TournamentSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """Newest first: the public ones, and those that the caller organizes or plays in."""
        found = Tournament.objects.listed_for(request.user).filter(**self.query(TournamentFilters))
        rows = found.filter(one_match=False).select_related("club").prefetch_related("stages")
        return self.page(rows, TournamentSerializer)

    @operation(
        TAG,
        "Create a tournament",
        body=TournamentSerializer,
        answer=TournamentSerializer,
        status=201,
    )
    def post(self, request: Request) -> Response:
        settings = self.body(TournamentSerializer)
        club = club_named(settings.pop("club")["slug"])
        return tournament_answer(create_tournament(club=club, by=self.by, **settings), 201)


class OneTournament(Route):
    @operation(TAG, "A tournament", answer=TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(TournamentSerializer(find_tournament(request, slug)).data)

    @operation(
        TAG,
        "Change a tournament",
        body=TournamentChangesSerializer,
        answer=with_warnings(TournamentSerializer),
    )
    def patch(self, request: Request, slug: str) -> Response:
        """`rules` and `stages` are each replaced whole."""
        tournament = find_tournament(request, slug, to_organize=True)
        changes = self.body(TournamentChangesSerializer)
        if request.data.get("club", tournament.club.slug) != tournament.club.slug:
            sentence = _("A tournament cannot move to another club.")
            raise Invalid(sentence, fields={"club": sentence})
        tournament = update_tournament(tournament=tournament, by=self.by, **changes)
        return warned(tournament_answer(tournament), tournament, self.by)

    @operation(TAG, "Delete a tournament that never started")
    def delete(self, request: Request, slug: str) -> Response:
        delete_tournament(tournament=find_tournament(request, slug, to_organize=True), by=self.by)
        return Response(status=204)


class TournamentLogo(Route):
    parser_classes = (MultiPartParser,)

    @operation(TAG, "Set the logo", body=LogoSerializer)
    def put(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug, to_organize=True)
        image = self.body(LogoSerializer)["file"].read(logos.MAX_LOGO_BYTES + 1)
        logos.set_logo(tournament=tournament, image=image, by=self.by)
        return Response(status=204)

    @operation(TAG, "Remove the logo")
    def delete(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug, to_organize=True)
        logos.set_logo(tournament=tournament, image=None, by=self.by)
        return Response(status=204)


class History(Route):
    @operation(TAG, "Who changed what, newest first", answer=HistoryLineSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For organizers."""
        tournament = find_tournament(request, slug, needs=Power.READ_LOG)
        return self.page(tournament.history.select_related("actor"), HistoryLineSerializer)


urlpatterns = [
    path("tournaments/", Tournaments.as_view(), name="tournaments"),
    path("tournaments/<slug:slug>/", OneTournament.as_view(), name="tournament"),
    path("tournaments/<slug:slug>/logo/", TournamentLogo.as_view(), name="logo"),
    path("tournaments/<slug:slug>/history/", History.as_view(), name="history"),
]
