"""Who is rated when people do not come, or do not stay."""

from datetime import UTC, datetime

import pytest
import time_machine

from gameplay.games import services
from tests.events import work
from tests.match_day import ABSENCE, GRACE, Clock, OnlineEvent
from tournaments.ratings.models import Performance, Rating


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 1, 9, 20, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


def test_a_side_that_walks_out_is_rated_on_the_result(clock):
    event = OnlineEvent()
    event.sit_everyone()
    for seat in (0, 2):
        services.hand_to_bot(game=event.game("A"), seat=seat, by=None)
    clock.passes(ABSENCE)
    gained = {rating.player.name: rating.points > 1500 for rating in Rating.objects.all()}
    assert gained == {"A 1": False, "A 2": False, "B 1": True, "B 2": True}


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
