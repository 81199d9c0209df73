"""Players' records, and clubs' ratings."""

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from api.player_shapes import (
    ClubRatingSerializer,
    FiguresSerializer,
    InClubSerializer,
    PlayedMatchSerializer,
    PlayerRecordSerializer,
    RatingStepSerializer,
)
from api.routes import Route, operation
from tournaments.players.models import Club
from tournaments.ratings.boards import rating_board
from tournaments.ratings.records import PlayerRecord, played_matches
from tournaments.ratings.visibility import players_seen_by

TAG = "ratings"
EVENTS_LISTED = 20


class OfPlayer(Route):
    def record(self, pk: int) -> PlayerRecord:
        visitor = self.request.user
        player = get_object_or_404(players_seen_by(visitor), pk=pk)
        slug = self.query(InClubSerializer).get("club")
        return PlayerRecord(player, visitor, get_object_or_404(Club, slug=slug) if slug else None)


class OnePlayer(OfPlayer):
    @operation(TAG, "A player", query=InClubSerializer, answer=PlayerRecordSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Only the caller, and people in an event that the caller may find. Others are 404."""
        record = self.record(id)
        found = {"ratings": record.ratings(), "events": record.events(EVENTS_LISTED)}
        return Response(PlayerRecordSerializer({"player": record.player, **found}).data)


class Figures(OfPlayer):
    @operation(TAG, "A player's figures", query=InClubSerializer, answer=FiguresSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Over the events that the caller may find."""
        record = self.record(id)
        found = {"figures": record.figures(), "partners": record.partners()}
        return Response(FiguresSerializer(found).data)


class Matches(OfPlayer):
    @operation(
        TAG, "A player's matches", query=InClubSerializer, answer=PlayedMatchSerializer(many=True)
    )
    def get(self, request: Request, id: int) -> Response:
        """Those with a confirmed result, the latest first."""
        return self.page(self.record(id).latest(), PlayedMatchSerializer, played_matches)


class RatingHistory(OfPlayer):
    @operation(
        TAG,
        "A player's rating after each match",
        query=InClubSerializer,
        answer=RatingStepSerializer(many=True),
    )
    def get(self, request: Request, id: int) -> Response:
        """The oldest first. Matches in events that the caller may not find are left out."""
        history = self.record(id).history().select_related("club", "tournament", "result")
        return self.page(history.defer("result__sheets"), RatingStepSerializer)


class ClubRatings(Route):
    @operation(TAG, "A club's ratings", answer=ClubRatingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The highest first, with provisional ratings after the settled ones."""
        club = get_object_or_404(Club, slug=slug)
        return self.page(rating_board(club, request.user), ClubRatingSerializer)


urlpatterns = [
    path("players/<int:id>/", OnePlayer.as_view(), name="player"),
    path("players/<int:id>/figures/", Figures.as_view(), name="player-figures"),
    path("players/<int:id>/matches/", Matches.as_view(), name="player-matches"),
    path("players/<int:id>/ratings/", RatingHistory.as_view(), name="player-ratings"),
    path("clubs/<slug:slug>/ratings/", ClubRatings.as_view(), name="club-ratings"),
]
