"""A club as its players meet it: joining, leaderboards, open tables and the wanted board."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from api import community_chat, community_moderation
from api.community_shapes import (
    ClubSerializer,
    LeaderboardQuerySerializer,
    LeaderSerializer,
    NewAnswerSerializer,
    NewTableSerializer,
    NewWantedSerializer,
    OpenTableSerializer,
    WantedAnswerSerializer,
    WantedSerializer,
)
from api.routes import Route, operation
from tournaments.community import joining, open_tables, wanted
from tournaments.community.leaderboards import leaderboard
from tournaments.community.models import Wanted
from tournaments.players.models import Club

TAG = "community"
LEADERS_LISTED = 500


def _club(slug: str) -> Club:
    return get_object_or_404(Club, slug=slug)


def _post(request: Request, slug: str, pk: int) -> Wanted:
    return get_object_or_404(wanted.posts_seen_by(_club(slug), request.user), pk=pk)


class Clubs(Route):
    @operation(TAG, "Clubs", answer=ClubSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's own, then those with an event that the caller may find."""
        return self.page(joining.clubs_listed_for(request.user), ClubSerializer)


class OneClub(Route):
    @operation(TAG, "A club", answer=ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        club = get_object_or_404(joining.clubs_seen_by(request.user), slug=slug)
        return Response(ClubSerializer(club).data)


class OwnMembership(Route):
    @operation(TAG, "Join a club")
    def put(self, request: Request, slug: str) -> Response:
        self.body()
        joining.join_club(club=_club(slug), player=self.by)
        return Response(status=204)

    @operation(TAG, "Leave a club")
    def delete(self, request: Request, slug: str) -> Response:
        joining.leave_club(club=_club(slug), player=self.by)
        return Response(status=204)


class Leaderboard(Route):
    @operation(
        TAG,
        "A club's leaderboard",
        query=LeaderboardQuerySerializer,
        answer=LeaderSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        asked = self.query(LeaderboardQuerySerializer)
        leaders = leaderboard(_club(slug), request.user, rows=LEADERS_LISTED, **asked)
        return self.page(leaders, LeaderSerializer)


class Tables(Route):
    @operation(TAG, "A club's tables with a free seat", answer=OpenTableSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Take a seat with `POST games/{game}/sit/`."""
        return self.page(open_tables.table_cards(_club(slug)), OpenTableSerializer)

    @operation(
        TAG,
        "Open a table in a club",
        body=NewTableSerializer,
        answer=OpenTableSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        asked = self.body(NewTableSerializer)
        table = open_tables.open_club_table(club=_club(slug), by=self.by, **asked)
        return Response(OpenTableSerializer(open_tables.TableCard.of(table)).data, 201)


class OneTable(Route):
    @operation(TAG, "Close a table whose game has not begun")
    def delete(self, request: Request, slug: str, game_id: UUID) -> Response:
        table = get_object_or_404(_club(slug).tables, game=game_id)
        open_tables.close_club_table(table=table, by=self.by)
        return Response(status=204)


class WantedBoard(Route):
    @operation(TAG, "Partners and substitutes wanted", answer=WantedSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(wanted.wanted_board(_club(slug), request.user), WantedSerializer)

    @operation(
        TAG,
        "Ask for a partner or a substitute",
        body=NewWantedSerializer,
        answer=WantedSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        post = wanted.post_wanted(club=_club(slug), by=self.by, **self.body(NewWantedSerializer))
        return Response(WantedSerializer(wanted.WantedCard(post, [], 0)).data, 201)


class OneWanted(Route):
    @operation(TAG, "Close a post")
    def delete(self, request: Request, slug: str, id: int) -> Response:
        wanted.close_wanted(post=_post(request, slug, id), by=self.by)
        return Response(status=204)


class Answers(Route):
    @operation(
        TAG, "Answer a post", body=NewAnswerSerializer, answer=WantedAnswerSerializer, status=201
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        post = _post(request, slug, id)
        answer = wanted.answer_wanted(post=post, by=self.by, **self.body(NewAnswerSerializer))
        return Response(WantedAnswerSerializer(answer).data, 201)


urlpatterns = [
    path("clubs/", Clubs.as_view(), name="clubs"),
    path("clubs/<slug:slug>/", OneClub.as_view(), name="club"),
    path("clubs/<slug:slug>/membership/", OwnMembership.as_view(), name="membership"),
    path("clubs/<slug:slug>/leaderboard/", Leaderboard.as_view(), name="leaderboard"),
    path("clubs/<slug:slug>/tables/", Tables.as_view(), name="club-tables"),
    path("clubs/<slug:slug>/tables/<uuid:game_id>/", OneTable.as_view(), name="club-table"),
    path("clubs/<slug:slug>/wanted/", WantedBoard.as_view(), name="wanted"),
    path("clubs/<slug:slug>/wanted/<int:id>/", OneWanted.as_view(), name="one-wanted"),
    path("clubs/<slug:slug>/wanted/<int:id>/answers/", Answers.as_view(), name="wanted-answers"),
    *community_chat.urlpatterns,
    *community_moderation.urlpatterns,
]
