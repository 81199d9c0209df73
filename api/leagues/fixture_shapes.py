"""What the routes of fixtures take and answer."""

from typing import Any

from rest_framework import serializers as s

from api.entry_shapes import MOST_PLAYERS
from api.inputs import Body, Id, Many, Moment
from api.leagues.shapes import NamedSerializer, WhenSerializer
from api.match_shapes import MatchSerializer
from tournaments.leagues.fixtures import Fixture
from tournaments.leagues.models import NoShowClaim
from tournaments.leagues.proposals import MAX_TIMES
from tournaments.players.models import NAME_LENGTH, REASON_LENGTH


def _remark() -> s.CharField:
    return s.CharField(required=False, allow_blank=True, max_length=REASON_LENGTH)


class FixtureFilters(s.Serializer[Any]):
    season = s.CharField(required=False, max_length=NAME_LENGTH, help_text="A number or a name.")
    round = Id(required=False, help_text="Of the season.")
    team = Id(required=False)


class FixtureSerializer(s.Serializer[Fixture]):
    id = s.IntegerField(help_text="Its match's.")
    season = s.IntegerField(source="season.number")
    division = s.CharField(source="division.name")
    tournament = s.SlugField(source="division.tournament.slug")
    round = s.IntegerField(
        source="night.number", help_text="Of the season. It counts on through the play-offs."
    )
    teams = s.SerializerMethodField(help_text="An id for each side, or null until it is known.")
    starts_at = Moment(source="match.starts_at", allow_null=True)
    default_time = Moment()
    window = s.ListField(child=Moment(), allow_null=True, help_text="Its first and last minutes.")
    agreed = s.BooleanField(source="is_agreed")
    postponed = s.BooleanField(source="is_postponed")
    reason = s.CharField(source="arrangement.reason", default="")
    match = MatchSerializer(source="card")

    def get_teams(self, fixture: Fixture) -> list[int | None]:
        return [team.pk if team else None for team in fixture.teams]


class ProposedTimeSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    team = s.IntegerField(source="team_id")
    starts_at = Moment()


class NoShowClaimSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    team = s.IntegerField(source="team_id")
    note = s.CharField()
    claimed_at = Moment()
    status = s.ChoiceField(NoShowClaim.Status.values)
    ruling = s.CharField()


class SeatRequestSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    fixture = s.IntegerField(source="match_id")
    team = s.IntegerField(source="team_id")
    replaced = NamedSerializer()
    taken_by = NamedSerializer(allow_null=True)


class FixtureInFullSerializer(FixtureSerializer):
    """`proposals` and `claims` are empty but for the two squads and the organizers."""

    proposals = ProposedTimeSerializer(source="*", many=True)
    claims = NoShowClaimSerializer(source="*", many=True)
    seat_requests = SeatRequestSerializer(source="*", many=True)


class ForTeamSerializer(Body):
    team = Id(source="team_id", required=False, help_text="Whom an organizer is acting for.")


class TimesSerializer(ForTeamSerializer):
    times = Many(child=Moment(), most=MAX_TIMES)


class AcceptedTimeSerializer(ForTeamSerializer):
    proposal = Id(source="proposal_id")


class LineUpSerializer(ForTeamSerializer):
    players = Many(source="player_ids", child=Id(), most=MOST_PLAYERS)


class AbsenteeSerializer(ForTeamSerializer):
    player = Id(source="player_id", help_text="Who cannot come.")


class NewClaimSerializer(ForTeamSerializer):
    note = _remark()


class ClaimRulingSerializer(Body):
    claim = Id(source="claim_id")
    uphold = s.BooleanField()
    ruling = _remark()


class PostponementSerializer(WhenSerializer):
    reason = _remark()
