"""Who is rated when people do not come, or do not stay."""

from datetime import UTC, datetime

import pytest
import time_machine

from gameplay.games import services
from tests.events import work
from tests.match_day import ABSENCE, GRACE, Clock, OnlineEvent
from tournaments.events.people import Who
from tournaments.matches.claims import Claim, GameClaim
from tournaments.matches.results import enter_result
from tournaments.matches.substitutes import substitute_for_match
from tournaments.players.models import Player
from tournaments.ratings.models import Performance, Rating


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 1, 9, 20, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


def gained():
    return {rating.player.name: rating.points > 1500 for rating in Rating.objects.all()}


def test_a_side_that_walks_out_is_rated_on_the_result(clock):
    event = OnlineEvent()
    event.sit_everyone()
    for seat in (0, 2):
        services.hand_to_bot(game=event.game("A"), seat=seat, by=None)
    clock.passes(ABSENCE)
    assert gained() == {"A 1": False, "A 2": False, "B 1": True, "B 2": True}


def test_a_game_begun_with_a_bot_is_in_the_record_and_moves_no_rating(clock):
    event = OnlineEvent()
    event.sit_everyone(but=["A 2"])
    clock.passes(GRACE)
    for name in ("B 1", "B 2"):
        services.concede(game=event.game("A"), user=event.player(name))
    work()
    assert event.champion == "A"
    assert set(Performance.objects.values_list("kind", flat=True)) == {"unrated"}
    assert not Rating.objects.exists()


def test_a_game_played_online_gives_bidding_figures(clock):
    event = OnlineEvent("round_robin", rules={"ending": {"max_hands": 1, "tie": "draw"}})
    event.sit_everyone()
    event.take_turns()
    assert list(Performance.objects.values_list("kind", "hands")) == [("rated", 1)] * 4


def test_whoever_leaves_and_whoever_takes_their_seat_are_both_rated(clock):
    event = OnlineEvent()
    event.sit_everyone()
    leaver, by = event.player("A 2"), event.organizer
    substitute_for_match(match=event.match("A"), replaced=leaver, who=Who(name="Sub"), by=by)
    event.sit("Sub")
    for name in ("A 1", "Sub"):
        services.concede(game=event.game("A"), user=Player.objects.get(name=name))
    work()
    assert gained() == {"A 1": False, "A 2": False, "Sub": False, "B 1": True, "B 2": True}
    assert len(set(Rating.objects.values_list("mu", flat=True))) == 2


def test_in_duplicate_the_pair_with_more_matchpoints_wins_once_the_round_is_over(clock):
    event = OnlineEvent({"format": "duplicate", "options": {"deals": 1, "rounds": 1}}, 4)
    event.sit_everyone()
    first, second = event.cards()
    for card, bid in ((first, 4), (second, 3)):
        assert not Performance.objects.exists()
        hand = [{"bids": [bid, 5], "tricks": 9}, {"bids": [2, 2], "tricks": 4}]
        claim = Claim([GameClaim(sheet={"hands": [hand]})])
        enter_result(match=card.match, claim=claim, by=event.organizer)
        work()
    # At both tables side 0 scored more, but at the second it did worse with the same cards.
    winners = {name[0] for name, went_up in gained().items() if went_up}
    assert winners == {first.sides[0].name, second.sides[1].name}
