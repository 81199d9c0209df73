"""What the routes of leagues, seasons and teams take and answer."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from api.entry_shapes import WhoSerializer
from api.inputs import Body, Id, Many, Moment
from tournaments.events.models import Tournament
from tournaments.formats.round_robin import MAX_GROUP
from tournaments.leagues.models import SquadMember
from tournaments.leagues.seasons import MAX_DIVISIONS, DivisionPlan
from tournaments.leagues.teams import MAX_SQUAD, TeamPlan
from tournaments.leagues.timetable import LIMITS, MAX_BLACKOUT
from tournaments.players.models import NAME_LENGTH
from tournaments.players.wall_clock import RepeatedHour, moment_at


def _count(name: str, help_text: str) -> s.IntegerField:
    least, most = LIMITS[name]
    return s.IntegerField(required=False, min_value=least, max_value=most, help_text=help_text)


def _wall_time(**options: Any) -> s.TimeField:
    """With no offset: it is in the league's zone."""
    return s.TimeField(format="%H:%M", input_formats=["%H:%M", "%H:%M:%S"], **options)


def _repeated_hour() -> s.ChoiceField:
    help_text = "Which is meant, if that time happens twice."
    return s.ChoiceField(RepeatedHour.values, required=False, write_only=True, help_text=help_text)


class LeagueSerializer(Body):
    club = s.SlugField(source="club.slug", max_length=50)
    slug = s.SlugField(max_length=50)
    name = s.CharField(max_length=NAME_LENGTH)
    description = s.CharField(required=False, allow_blank=True, max_length=10_000)
    visibility = s.ChoiceField(Tournament.Visibility.values, required=False)
    venue = s.ChoiceField(Tournament.Venue.values, required=False)
    time_zone = s.CharField(required=False, max_length=64)
    rules = s.DictField(required=False, help_text="A preset and overrides; answered in full.")
    team_size = s.IntegerField(read_only=True)
    calendar_path = s.CharField(read_only=True, help_text="Its feed's path.")
    created_at = Moment(read_only=True)


class LeagueChangesSerializer(LeagueSerializer):
    club = s.SlugField(source="club.slug", read_only=True)
    slug = s.SlugField(max_length=50, required=False)
    name = s.CharField(max_length=NAME_LENGTH, required=False)


class NewLeagueTeamSerializer(Body):
    name = s.CharField(required=False, allow_blank=True, max_length=NAME_LENGTH)
    players = Many(
        child=WhoSerializer(), most=MAX_SQUAD, help_text="The regulars, then any reserves."
    )

    def validate(self, attrs: Any) -> TeamPlan:
        return TeamPlan(**attrs)


class TeamPlanSerializer(NewLeagueTeamSerializer):
    """A team of the league goes by `id` or `name`, and keeps its squad unless `players` is sent."""

    id = Id(required=False)
    seed = s.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_GROUP)
    players = Many(child=WhoSerializer(), most=MAX_SQUAD, required=False)


class DivisionPlanSerializer(Body):
    name = s.CharField(max_length=NAME_LENGTH)
    teams = Many(child=TeamPlanSerializer(), most=MAX_GROUP)

    def validate(self, attrs: Any) -> DivisionPlan:
        return DivisionPlan(**attrs)


class TermsSerializer(Body):
    name = s.CharField(max_length=NAME_LENGTH)
    first_night = s.DateField(help_text="The date of round 1.")
    time = _wall_time(help_text="On the wall, in the league's zone.")
    repeated_hour = _repeated_hour()
    blackout = Many(child=s.DateField(), most=MAX_BLACKOUT, required=False)
    last_date = s.DateField(required=False, allow_null=True)
    window_days = _count("window_days", "Captains may agree on a time in the days up to a night.")
    cycles = _count("cycles", "How often each two teams meet.")
    best_of = _count("best_of", "Games in a fixture.")
    playoff_teams = _count("playoff_teams", "How many of each division reach its play-offs.")
    promoted = _count("promoted", "How many go up, and down, between two divisions.")


class NewSeasonSerializer(TermsSerializer):
    divisions = Many(child=DivisionPlanSerializer(), most=MAX_DIVISIONS, help_text="Highest first.")


class NextSeasonSerializer(TermsSerializer):
    divisions = Many(
        child=DivisionPlanSerializer(),
        most=MAX_DIVISIONS,
        required=False,
        help_text="Without these, the proposal stands.",
    )


class ClosingSerializer(Body):
    next = NextSeasonSerializer(required=False, help_text="Without it, no season follows.")


class SeasonRoundSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    starts_at = Moment()


class DivisionTeamSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="team_id")
    name = s.CharField(source="entry.name")
    entry = s.IntegerField(source="entry_id")


class DivisionSerializer(s.Serializer[Any]):
    level = s.IntegerField()
    name = s.CharField()
    tournament = s.SlugField(source="tournament.slug")
    status = s.ChoiceField(Tournament.Status.values, source="tournament.status")
    teams = DivisionTeamSerializer(many=True)


class SeasonSerializer(TermsSerializer):
    league = s.SlugField(source="league.slug")
    number = s.IntegerField()
    time_zone = s.CharField()
    closed_at = Moment(allow_null=True)
    rounds = SeasonRoundSerializer(source="nights", many=True)
    divisions = DivisionSerializer(many=True)


class WhenSerializer(Body):
    """`starts_at` with its offset, or a `date` and a `time` in the league's zone."""

    starts_at = Moment(required=False)
    date = s.DateField(required=False)
    time = _wall_time(required=False)
    repeated_hour = _repeated_hour()

    def validate(self, attrs: Any) -> Any:
        if attrs.keys() & {"starts_at", "date", "time"} not in ({"starts_at"}, {"date", "time"}):
            raise s.ValidationError(_("Give either starts_at, or a date and a time."))
        return attrs


def moment_of(when: dict[str, Any], zone: str) -> datetime:
    given: datetime | None = when.get("starts_at")
    if given:
        return given
    wall = datetime.combine(when["date"], when["time"])
    return moment_at(wall, zone, when.get("repeated_hour", ""))


class NamedSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()


class SquadMemberSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="player_id")
    name = s.CharField(source="player.name")
    role = s.ChoiceField(SquadMember.Role.values)


class LeagueTeamSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    captain = s.IntegerField(source="captain.pk", allow_null=True)
    players = SquadMemberSerializer(source="squad", many=True)
    quit_at = Moment(allow_null=True)
    calendar_path = s.CharField(help_text="Its feed's path.")
