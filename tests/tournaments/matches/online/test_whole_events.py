"""Events that reach their end with nobody in charge."""

from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.games.records import game_record
from tests.match_day import ABSENCE, GRACE, ONE_HAND, OnlineEvent, Tables
from tests.registering import OpenEvent, person
from tournaments.events.check_in import check_in
from tournaments.formats import FORMATS
from tournaments.matches.online.settings import set_online_settings


class ScheduledEvent(Tables, OpenEvent):
    pass


def test_eight_teams_reach_a_champion_though_some_never_come_leave_or_never_move(clock):
    start = timezone.now() + timedelta(hours=1)
    event = ScheduledEvent(starts_at=start, auto_start=True, check_in_minutes=15, rules=ONE_HAND)
    set_online_settings(tournament=event.tournament, by=event.organizer, stand_in="easy")
    event.teams(*"ABCDEFGH")
    clock.passes(50 * 60)
    for team in "ABCDEFGH":
        check_in(tournament=event.tournament, by=person(f"{team}1"))
    since_the_start = event.tournament.history.filter(at__gte=start)
    clock.passes(10 * 60)

    never_come, never_moves, leaves = ["H1", "H2"], "B1", "C2"
    event.sit_everyone(but=never_come)
    first = {team: event.game(team) for team in "BC"}
    # The leaver bids and plays three tricks, which needs that table's others to be there.
    event.take_turns(idle=[never_moves], until=lambda view: len(view["tricks"]) == 3)
    for _minute in range(120):
        event.sit_everyone(but=[*never_come, leaves])
        event.take_turns(idle=[never_moves, leaves])
        if event.tournament.status == "finished":
            break
        clock.passes(60)

    assert event.champion in set("ABCDEFG")
    assert [card.result.outcome for card in event.cards()].count("played") == 6
    assert event.forfeited("H") == ["H"]
    assert not since_the_start.exclude(actor=None).exists()

    def made_by_a_bot(team, name):
        seat = first[team].seats.get(name=name).index
        return [
            move["stand_in"] for move in game_record(first[team])["moves"] if move["seat"] == seat
        ]

    assert set(made_by_a_bot("B", never_moves)) == {True}
    assert made_by_a_bot("C", leaves)[:14] == [False] * 4 + [True] * 10


STAGES = {
    "single_elimination": {},
    "double_elimination": {},
    "round_robin": {},
    "swiss": {"rounds": 2},
    "rotating_partners": {"rounds": 2},
    "duplicate": {"deals": 1},
    "open_play": {"minutes": 15, "max_games": 2},
}


def test_only_a_stage_paired_by_hand_needs_an_organizer():
    assert set(STAGES) == {name for name, each in FORMATS.items() if not each.paired_by_hand}


@pytest.mark.parametrize("name", STAGES)
def test_every_format_ends_with_one_entry_present_and_it_wins(clock, name):
    event = OnlineEvent({"format": name, "options": STAGES[name]}, 4)
    for _wait in range(20):
        event.sit_everyone(but=[f"{team} {n}" for team in "ABC" for n in (1, 2)])
        if event.tournament.status == "finished":
            break
        clock.passes(GRACE + ABSENCE)
    assert event.tournament.status == "finished"
    for card in event.cards(status="finished"):
        for side in () if card.is_bye else card.sides:
            assert side.forfeited != (event.player("D 1") in side.players)
    # Duplicate scores only what is compared with another table.
    assert name == "duplicate" or event.champion == "D"


@pytest.mark.parametrize(("minutes_down", "given_back"), [(3, 3), (40, 5)])
def test_check_in_time_lost_while_the_site_was_down_is_given_back(clock, minutes_down, given_back):
    start = timezone.now() + timedelta(hours=1)
    event = ScheduledEvent(starts_at=start, auto_start=True, check_in_minutes=15)
    event.teams(*"ABC")
    clock.passes((60 - minutes_down) * 60)
    clock.passes_with_the_site_down(minutes_down * 60)
    clock.passes(given_back * 60 - 1)
    for name in ("A1", "B1"):
        check_in(tournament=event.tournament, by=person(name))
    clock.passes(1)
    assert (event.tournament.status, event.having("absent")) == ("running", ["C"])
