from datetime import UTC, datetime

import time_machine
from django.contrib.auth.models import AnonymousUser

from tests.events import scores, work
from tournaments.community.leaderboards import leaderboard
from tournaments.events.people import Who
from tournaments.matches.claims import Claim
from tournaments.matches.results import enter_result
from tournaments.matches.substitutes import substitute_for_match

STRANGER = AnonymousUser()


def board(hangout, name="wins", period="all", viewer=STRANGER):
    """Each player's name, with their rank, wins, matches and titles."""
    leaders = leaderboard(hangout.club, viewer, board=name, period=period)
    return {
        each.record.name: (each.rank, each.record.wins, each.record.played, each.record.titles)
        for each in leaders
    }


def test_wins_rates_and_titles_with_equal_figures_sharing_a_rank(hangout):
    hangout.event("round_robin", 4).play()
    assert board(hangout) == {
        **dict.fromkeys(["A 1", "A 2"], (1, 3, 3, 1)),
        **dict.fromkeys(["B 1", "B 2"], (3, 2, 3, 0)),
        **dict.fromkeys(["C 1", "C 2"], (5, 1, 3, 0)),
    }
    hangout.event(entries=["Lucky", "Unlucky"]).play()
    assert list(board(hangout, "titles")) == ["A 1", "A 2", "Lucky 1", "Lucky 2"]
    assert list(board(hangout, "rate")) == ["A 1", "A 2", "B 1", "B 2", "C 1", "C 2"]


def test_the_credit_goes_to_who_really_played(hangout):
    event = hangout.event()
    replaced = event.entry("A").players[1]
    substitute_for_match(
        match=event.match("A"), replaced=replaced, who=Who(name="Sub"), by=event.organizer
    )
    event.beat("A", "B")
    assert board(hangout) == {"A 1": (1, 1, 1, 1), "Sub": (1, 1, 1, 1)}


def test_a_title_among_rotating_partners_is_the_champions_alone(hangout):
    event = hangout.event("rotating_partners", 4)
    for margin, card in enumerate(event.cards(), start=1):
        enter_result(match=card.match, claim=scores([500, 100 * margin]), by=event.organizer)
        work()
    assert list(board(hangout, "titles")) == [f"{event.champion} 1"]


def test_forfeits_draws_reports_and_bots_win_nothing(hangout):
    forfeited, reported = hangout.event(), hangout.event()
    enter_result(match=forfeited.match("A"), claim=Claim(forfeit=[1]), by=hangout.organizer)
    enter_result(
        match=reported.match("A"), claim=scores([500, 0]), by=reported.entry("A").players[0]
    )
    one_hand = {"ending": {"max_hands": 1, "tie": "draw"}}
    hangout.event("round_robin", rules=one_hand).beat("A", "B", (70, 70))
    assert hangout.event(bots=True, venue="online", rules={"ending": {"max_hands": 1}}).champion
    assert board(hangout) == board(hangout, "titles") == {}


def test_an_event_counts_only_for_those_who_may_find_it(hangout):
    for visibility in ("private", "unlisted"):
        hangout.event(visibility=visibility).play()
    assert board(hangout) == board(hangout, viewer=hangout.ada) == {}
    assert list(board(hangout, viewer=hangout.organizer)) == ["A 1", "A 2"]


def test_the_month_is_the_clubs_and_a_correction_stays_in_its_matchs(hangout):
    hangout.club.time_zone = "America/New_York"
    with time_machine.travel(datetime(2027, 2, 1, 4, tzinfo=UTC)) as clock:
        january = hangout.event()
        january.beat("A", "B")
        assert list(board(hangout, period="month")) == ["A 1", "A 2"]
        clock.move_to(datetime(2027, 2, 1, 6, tzinfo=UTC))
        january.beat("B", "A")
        hangout.event(entries=["C", "D"]).play()
        assert list(board(hangout, period="month")) == ["C 1", "C 2"]
        assert list(board(hangout, "titles", "month")) == ["C 1", "C 2"]
        assert list(board(hangout, "titles")) == ["B 1", "B 2", "C 1", "C 2"]
