"""Merging, renaming, downloading and erasing someone with leagues, ladders, ratings and mail."""

import datetime as dt

import pytest
from django.utils import timezone

from gameplay.refusals import Conflict
from tests.events import Event, make_organizer, make_player, work
from tests.mail import subjects
from tests.tournaments.privacy.test_own_data import ZELDA, enter, erase, models_holding
from tournaments.circuit.ladders.challenges import accept_challenge, make_challenge
from tournaments.circuit.ladders.joining import add_climber, leave_ladder
from tournaments.circuit.ladders.managing import create_ladder
from tournaments.community.announcing import announce
from tournaments.community.joining import join_club
from tournaments.events.merging import merge_players
from tournaments.events.people import Who
from tournaments.events.references import rows_about
from tournaments.leagues.leagues import create_league
from tournaments.leagues.models import Arrangement
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.squads import add_to_squad, remove_from_squad
from tournaments.leagues.teams import TeamPlan
from tournaments.leagues.timetable import Terms
from tournaments.notices.choosing import choose, preferences_of, replace_feed
from tournaments.players.models import Player
from tournaments.privacy.download import personal_data
from tournaments.privacy.renaming import rename_player

pytestmark = pytest.mark.django_db


class Regular:
    """Zelda has no account. She has a rated win, a team to captain, a rung, a feed and mail."""

    def __init__(self):
        self.organizer = make_organizer()
        self.club, self.own = self.organizer.club, {"by": self.organizer}
        own = self.own
        event = Event("single_elimination", 1, start=False, organizer=self.organizer)
        self.zelda, self.bo = enter(event, ZELDA, "Bo").players
        event.start()
        event.beat("Zelda Quist & Bo", "A")
        pair = [Who(id=self.zelda.pk), Who(id=self.bo.pk)]
        self.league = create_league(club=self.club, name="Elm", venue="in_person", **own)
        teams = [TeamPlan("", pair), TeamPlan("Rivals", [Who(name="Cy"), Who(name="Di")])]
        terms = Terms("Spring", timezone.localdate() + dt.timedelta(days=7), dt.time(19))
        divisions = [DivisionPlan("One", teams)]
        season = create_season(league=self.league, terms=terms, divisions=divisions, **own)
        self.fixture = season.divisions.get().tournament.matches.get()
        self.rivals, self.team = self.league.teams.all()
        self.league.pool.create(player=self.zelda)
        self.ladder = create_ladder(club=self.club, name="Hill", venue="in_person", **own)
        self.rung = add_climber(ladder=self.ladder, players=pair, name="Zelda Quist's Own", **own)
        self.feed = replace_feed(player=self.zelda)
        choose(player=self.zelda, by_mail={"challenge": False})
        work()

    def merge(self, keep):
        merge_players(club=self.club, keep=keep, duplicate=self.zelda, **self.own)
        work()


def test_the_download_has_all_of_it_and_erasure_leaves_no_trace(
    settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.DATA_FOLDER = tmp_path
    world = Regular()
    zelda, own = world.zelda, world.own
    others = [Who(name="Cy"), Who(name="Eli", email="eli@example.org")]
    below = add_climber(ladder=world.ladder, players=others, **own)
    asked = make_challenge(ladder=world.ladder, defender_id=world.rung.pk, by=below.player)
    later = timezone.now() + dt.timedelta(days=2)
    asked.ladder.challenges.update(starts_at=later)
    accept_challenge(challenge=asked, by=zelda)
    announce(club=world.club, subject="Well done Zelda Quist", body="Zelda Quist won.", **own)
    Arrangement.objects.create(match=world.fixture, reason="Zelda Quist is away")
    world.fixture.no_show_claims.create(team=world.rivals, note="Zelda Quist was late")
    world.fixture.no_show_claims.create(team=world.team, note="My own words", claimed_by=zelda)
    work()

    data = personal_data(zelda)
    records = data["records"]
    assert records["leagues.SquadMember.player"][0]["team__name"] == "Zelda Quist & Bo"
    assert records["circuit.Climber.player"][0]["ladder__name"] == "Hill"
    assert records["notices.Mail.player"][0]["address"] == ZELDA.email
    assert records.keys() >= {"circuit.Challenge", "ratings.Rating.player", "notices.Notice.player"}
    assert world.feed.token not in str(data)

    def filed():
        return "".join(file.read_text() for file in (tmp_path / "mail").iterdir())

    traces, rating = ("Zelda", "zq@", "My own words"), world.bo.ratings.get().mu
    assert models_holding(*traces) >= {"leagues.Team", "circuit.Climber", "notices.Notice"}
    assert "Zelda" in filed()
    with django_capture_on_commit_callbacks(execute=True):
        erase(zelda)

    assert models_holding(*traces) == set()
    assert "Zelda" not in filed()
    assert "zq@" not in filed()
    team = world.league.teams.get(pk=world.team.pk)
    alias = f"Former player {zelda.pk}"
    assert (team.name, team.players, team.captain) == (f"{alias} & Bo", [world.bo], world.bo)
    assert [each.pk for each in world.ladder.climbers.standing()] == [below.pk]
    assert world.bo.ratings.get().mu == rating
    assert f"{world.club.name}: Well done {alias}" in subjects(world.bo)
    new_apps = ("notices", "leagues", "circuit", "ratings")
    assert {key for key, rows in rows_about(zelda) if key.startswith(new_apps) and rows} == {
        "circuit.Climber.player",
        "leagues.NoShowClaim.claimed_by",
        "ratings.Performance.player",
        "ratings.Rating.player",
    }


def test_a_merge_names_what_stands_in_its_way_and_then_moves_everything():
    world, zee = Regular(), make_player("zee")
    own, who = world.own, Who(username="zee")
    join_club(club=world.club, player=zee)
    world.league.pool.create(player=zee)
    feed, rating = replace_feed(player=zee), world.zelda.ratings.get().mu
    announce(club=world.club, subject="To both", **own)

    add_to_squad(team=world.rivals, who=who, **own)
    with pytest.raises(Conflict, match="One plays for Rivals and one for"):
        world.merge(zee)
    remove_from_squad(team=world.rivals, player_id=zee.pk, **own)
    add_to_squad(team=world.team, who=who, **own)
    second = add_climber(ladder=world.ladder, players=[who, Who(name="Eli")], **own)
    with pytest.raises(Conflict, match="Each has a rung on Hill"):
        world.merge(zee)
    assert world.team.squad.count() == 3
    assert world.league.teams.filter(name="Zelda Quist & Bo").exists()
    leave_ladder(climber=second, **own)
    world.merge(zee)

    assert not Player.objects.filter(pk=world.zelda.pk).exists()
    team = world.league.teams.get(pk=world.team.pk)
    assert (team.name, set(team.regulars), team.captain) == ("zee & Bo", {zee, world.bo}, zee)
    assert [member.player for member in world.league.pool.all()] == [zee]
    assert world.ladder.climbers.standing().get().players == [zee, world.bo]
    assert (zee.ratings.get().mu, zee.performances.count()) == (rating, 1)
    assert subjects(zee).count(f"{world.club.name}: To both") == 1
    assert Player.objects.get(feed__token=feed.token) == zee
    assert preferences_of(zee).by_mail["challenge"]

    rename_player(player=zee, name="Zed")
    assert world.league.teams.get(pk=team.pk).name == "Zed & Bo"


def test_someone_who_unsubscribed_stays_so_when_merged_into_another_walk_in():
    event = Event("swiss", 0, start=False)
    keep, duplicate = (enter(event, name, f"{name}'s partner").players[0] for name in ("Al", "Alf"))
    choose(player=duplicate, by_mail={"announcement": False})
    merge_players(club=event.organizer.club, keep=keep, duplicate=duplicate, by=event.organizer)
    assert preferences_of(keep).not_by_mail == ["announcement"]
