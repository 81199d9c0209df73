"""Whole seasons under a clock that the tests move."""

from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from gameplay.games.models import Game
from gameplay.refusals import Conflict
from tests.events import make_player, scores, work
from tests.leagues import Weekly, names_in, new_york, person, squad, told
from tests.match_day import ONE_HAND, Clock, Tables
from tournaments.events.people import Who
from tournaments.leagues import pool
from tournaments.leagues.closing import close_season, proposal
from tournaments.leagues.errands import errands_of
from tournaments.leagues.history import campaigns_of
from tournaments.leagues.line_ups import name_line_up
from tournaments.leagues.moving import move_night, postpone
from tournaments.leagues.no_shows import claim_no_show, rule_on_claim
from tournaments.leagues.seasons import delete_season
from tournaments.leagues.teams import add_team, quit_league
from tournaments.leagues.timetable import Terms
from tournaments.matches.online.settings import set_online_settings
from tournaments.matches.results import enter_result

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _february(time_machine):
    time_machine.move_to(new_york("2027-02-20 12:00"), tick=False)


def proposed(season):
    return ["".join(sorted(team.name for team in each.teams)) for each in proposal(season)]


def test_three_divisions_play_two_seasons_across_both_changes_of_the_clocks(time_machine):
    weekly = Weekly("ABCD", "EFGH", "IJKL")
    league, by = weekly.league, weekly.organizer

    def night(number, wall, winner=min):
        time_machine.move_to(new_york(wall), tick=False)
        work()
        due = [each for each in weekly.round(number) if each.is_ahead and not each.is_postponed]
        assert {(each.match.starts_at, each.match.called) for each in due} == {
            (timezone.now(), True)
        }
        weekly.play(*due, winner=winner)

    assert [each.table.number for each in weekly.round(1)] == [1, 2, 3, 4, 5, 6]
    night(1, "2027-03-02 19:00")
    quit_league(team=weekly.team("F"), by=by)
    assert "F has left Tuesday League" in told("F 3")
    later = new_york("2027-03-18 20:00")
    postpone(fixture=weekly.fixture("A", 2), starts_at=later, reason="Snow", by=by)
    spare = make_player("spare")
    pool.join_pool(league=league, by=spare)
    short = weekly.fixture("I", 2)
    asked = pool.ask_for_substitute(fixture=short, player_id=person("I 2").pk, by=person("I 1"))
    pool.accept_request(fixture=short, request_id=asked.pk, by=spare)
    night(2, "2027-03-09 19:00")
    assert any(subject.startswith("Your match was moved") for subject in told("A 2"))
    night(3, "2027-03-16 19:00")
    lined_up = [weekly.fixture("I", n).side_of(weekly.team("I")).players for n in (2, 3)]
    assert lined_up == [[person("I 1"), spare], [person("I 1"), person("I 2")]]
    with pytest.raises(Conflict, match=r"Division 1\. Fixtures with no result: 1"):
        close_season(season=weekly.season, by=by)
    time_machine.move_to(later, tick=False)
    weekly.play(weekly.fixture("A", 2))
    assert [table.replace("F", "") for table in weekly.tables()] == ["ABCD", "EGH", "IJKL"]

    add_team(league=league, plan=squad("M"), by=by)
    assert proposed(weekly.season) == ["ABCE", "DGHI", "JKLM"]
    autumn = Terms("Autumn", date(2027, 10, 26), time(19))
    weekly.season = close_season(season=weekly.season, following=autumn, by=by)
    assert "E goes up to Division 1 for Autumn" in told("E 3")
    for number, day in enumerate(["10-26", "11-02", "11-09"], start=1):
        night(number, f"2027-{day} 19:00", winner=max)
    assert [each.starts_at.hour for each in weekly.season.nights.all()] == [23, 23, 0]
    assert weekly.tables() == ["ECBA", "IHGD", "MLKJ"]
    assert proposed(weekly.season) == ["BCEI", "AGHM", "DJKL"]
    history = [(each.division.level, each.row["rank"]) for each in campaigns_of(weekly.team("D"))]
    assert history == [(2, 4), (1, 4)]


def test_play_offs_follow_the_last_fixture_wherever_it_has_moved(client):
    weekly = Weekly("ABC", playoff_teams=2, blackout=[date(2027, 3, 9)])
    nights, by = list(weekly.season.nights.all()), weekly.organizer
    assert [night.starts_at for night in nights] == [
        new_york(f"2027-03-{day} 19:00") for day in ("02", "16", "23", "30")
    ]
    move_night(night=nights[2], starts_at=new_york("2027-04-01 18:00"), by=by)
    assert [each.match.starts_at for each in weekly.round(3)] == [new_york("2027-04-01 18:00")]
    last_night = weekly.season.get_absolute_url() + "&round=4"
    assert "kept for the play-offs" in client.get(last_night).text
    weekly.play(*weekly.round(1), *weekly.round(2), *weekly.round(3))
    [final] = weekly.round(4)
    assert (names_in(final), final.match.starts_at) == (["A", "B"], new_york("2027-04-06 19:00"))
    weekly.play(final, winner=max)
    assert weekly.tables() == ["ABC"]
    assert campaigns_of(weekly.team("B"))[0].is_champion
    assert "Champion: B" in client.get(weekly.season.get_absolute_url()).text


def test_a_fixture_with_no_result_holds_up_no_other_and_can_be_reported_late(time_machine):
    weekly = Weekly("ABCD")
    time_machine.move_to(new_york("2027-03-09 18:00"), tick=False)
    work()
    assert [each.match.called for each in weekly.round(2)] == [True, True]
    late = weekly.fixture("A", 1)
    players = [side.players[0] for side in late.card.sides]

    def errands():
        return [[each.kind for each in errands_of(player)] for player in players]

    assert (errands(), errands_of(person("A 3"))) == ([["overdue"], ["overdue"]], [])
    enter_result(match=late.match, claim=scores([500, 300]), by=players[0])
    time_machine.shift(timedelta(hours=1))
    work()
    assert errands() == [[], ["result"]]
    enter_result(match=late.match, claim=scores([500, 300]), by=players[1])
    assert weekly.fixture("A", 1).match.status == "finished"


def test_an_online_fixture_opens_at_its_time_for_those_named_and_counts_itself(time_machine):
    weekly = Weekly("AB", cycles=3, settings={"venue": "online", "rules": ONE_HAND})
    by, tables = weekly.organizer, Tables()
    tables.tournament = weekly.season.divisions.get().tournament
    set_online_settings(tournament=tables.tournament, by=by, grace_minutes=30, absence_minutes=60)
    first = weekly.fixture("A", 1)
    name_line_up(fixture=first, player_ids=[person("A 1").pk, person("A 3").pk], by=person("A 1"))
    work()
    assert told("A 3") == [f"Your match is set: {first}"]
    spare = pool.join_pool(league=weekly.league, who=Who(name="Spare"), by=by)
    asked = pool.ask_for_substitute(fixture=first, player_id=person("B 2").pk, by=person("B 1"))
    clock = Clock(time_machine)
    assert not Game.objects.exists()

    def until(wall):
        clock.passes((new_york(wall) - timezone.now()) / timedelta(seconds=1))

    until("2027-03-02 19:00")
    pool.accept_request(fixture=first, request_id=asked.pk, by=spare)
    seated = tables.open_games().get().seats.values_list("name", flat=True)
    assert sorted(seated) == ["A 1", "A 3", "B 1", "Spare"]
    tables.sit_everyone()
    while tables.open_games():
        tables.take_turns()
    assert weekly.fixture("A", 1).card.result.outcome == "played"

    until("2027-03-09 19:00")
    tables.sit("A 1", "A 2")
    until("2027-03-09 19:16")
    second = weekly.fixture("A", 2)
    claim = claim_no_show(fixture=second, by=person("A 1"))
    rule_on_claim(fixture=second, claim_id=claim.pk, uphold=True, by=by)
    work()
    assert str(weekly.fixture("A", 2).card.result) == "B forfeited"
    assert not tables.open_games()

    until("2027-03-16 19:00")
    postpone(fixture=weekly.fixture("A", 3), starts_at=new_york("2027-03-17 19:00"), by=by)
    work()
    assert not tables.open_games()
    until("2027-03-17 19:00")
    assert tables.open_games().count() == 1
    until("2027-03-17 21:00")
    summer = Terms("Summer", date(2027, 6, 1), time(19))
    opened = close_season(season=weekly.season, following=summer, by=by)
    assert opened.divisions.get().tournament.online_settings.grace_minutes == 30
    delete_season(season=opened, by=by)
    assert "Summer of Tuesday League was called off" in told("B 3")
