from contextlib import contextmanager
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from gameplay.games.models import Heartbeat
from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tests.events import Event, make_organizer, scores, work
from tests.hall import HAND, TO_150, Phone
from tournaments.hall import room, scorecards
from tournaments.hall.models import Scorecard
from tournaments.hall.pad import Game
from tournaments.hall.table_cards import replace_code
from tournaments.matches.calls import open_calls
from tournaments.matches.corrections import Later
from tournaments.matches.results import enter_result

pytestmark = pytest.mark.django_db

LOST = HAND[::-1]


@pytest.fixture
def event():
    return Event("single_elimination", rules=TO_150)


@pytest.fixture
def match(event):
    return event.match("A", "D")


@pytest.fixture
def reported(match):
    ours, theirs = Phone(match, 0), Phone(match, 1)
    ours.write(HAND, HAND)
    ours.report()
    return ours, theirs


@contextmanager
def later(minutes):
    """With the site running all the while."""
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        Heartbeat.objects.update(at=timezone.now())
        yield


def test_looking_changes_nothing_and_gives_no_right_to_write(match):
    phone = Phone(match)
    assert [side["name"] for side in phone.sees["sides"]] == ["A", "D"]
    with pytest.raises(Forbidden, match="which side"):
        phone.write(HAND)
    assert not Scorecard.objects.exists()


def test_the_first_hand_marks_the_match_as_playing_with_its_live_score(event, match):
    Phone(match, 1).write(HAND)
    card = event.card("A", "D")
    assert (card.match.status, card.hand_number) == ("playing", 2)
    assert [side.score for side in card.sides] == [90, 40]


def test_the_other_side_confirms_and_the_right_to_write_ends(event, reported):
    ours, theirs = reported
    assert theirs.sees["report"]["summary"] == "A won, 180 to 80"
    with pytest.raises(Forbidden, match="another side must answer"):
        ours.answer(True)
    theirs.answer(True)
    assert event.match("A", "D").results.get(status="confirmed").sheets == [{"hands": [HAND] * 2}]
    with pytest.raises(Forbidden, match="only the desk"):
        ours.write(HAND)
    event.beat("B", "C")
    assert ours.sees["next"]["table"] == "Table 1"
    assert ours.sees["next"]["path"] == f"/t/{event.tournament.slug}/?team={event.entry('A').pk}"
    ours.at["match_id"] = event.match("A", "B").pk
    with pytest.raises(Forbidden, match="which side"):
        ours.write(HAND)


def test_a_code_opens_only_its_own_table_until_it_is_replaced(event, match):
    holder, looker, wanderer = Phone(match, 0), Phone(match), Phone(event.match("B", "C"))
    wanderer.at["match_id"] = match.pk
    replace_code(table=match.table, by=event.organizer)
    for phone in (looker, wanderer, Phone(match, player=make_organizer())):
        with pytest.raises(NotFound):
            phone.take(1)
    holder.write(HAND)


def test_a_signed_in_player_needs_no_code_and_takes_only_their_own_side(event, match):
    phone = Phone(match, player=event.entry("D").players[0])
    with pytest.raises(Forbidden, match="another side"):
        phone.take(0)
    phone.take(1)
    assert phone.sees["you"]["side"] == 1


def test_one_phone_cannot_be_two_sides_or_confirm_its_own_result(match):
    phone = Phone(match, 1)
    with pytest.raises(Conflict, match="two sides"):
        phone.take(0)
    phone.release(1)
    phone.take(0)
    phone.write(HAND, HAND)
    phone.report()
    phone.release(0)
    with pytest.raises(Conflict, match="two sides"):
        phone.take(1)


def test_a_held_side_is_shared_or_moved_only_in_the_first_phones_sight(match):
    first, second, third = Phone(match, 0), Phone(match), Phone(match)
    with pytest.raises(Conflict, match="already scores for A"):
        second.take(0)
    second.take(0, "share")
    assert first.sees["notes"][0]["text"] == "Another phone now also scores for A."
    first.write(HAND)
    third.take(0, "move")
    assert first.sees["you"]["ended"] == "moved"
    with pytest.raises(Forbidden):
        first.write(LOST)


def test_once_the_result_is_in_only_the_desk_can_free_a_held_side(event, match, reported):
    ours, theirs = reported
    accomplice = Phone(match)
    with pytest.raises(Conflict, match="Ask the desk"):
        accomplice.take(1, "share")
    with pytest.raises(Forbidden):
        ours.release(1)
    Phone(match, player=event.organizer).release(1)
    assert theirs.sees["you"]["ended"] == "released"
    accomplice.take(1)


def test_a_write_from_an_old_version_is_refused_unless_it_says_the_same(match):
    ours, theirs = Phone(match, 0), Phone(match, 1)
    ours.write(HAND)
    with pytest.raises(Conflict, match="Another phone has changed"):
        theirs.write(LOST, version=0)
    theirs.write(HAND, version=0)
    assert (theirs.sees["version"], theirs.sees["games"][0]["hands"]) == (1, [HAND])
    theirs.write(LOST)
    assert ours.sees["notes"][0]["text"] == "D changed hand 1."


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Game([HAND, [HAND[0], HAND[0]]]), "Hand 2: the tricks add up to 18, not 13."),
        (Game([HAND] * 3), "Hand 3: the game ended with hand 2."),
        (Game([], [{"bids": ["blind_nil", 4]}, {"bids": 4}]), "needs the side to be 100 behind"),
        (Game([], HAND), "has no tricks yet"),
        (Game([[{**HAND[0], "calls": {"aces": None}}, HAND[1]]]), "whether the aces call was kept"),
        (Game([[{**HAND[0], "points": 5}, HAND[1]]]), "need a reason"),
    ],
)
def test_a_hand_that_cannot_be_right_is_refused_with_the_cause(event, match, game, cause):
    phone = Phone(match, 0)
    with pytest.raises(Invalid, match=cause):
        phone.write_games([game])
    assert (phone.sees["games"], event.match("A", "D").status) == ([], "ready")


def test_time_up_ends_the_game_with_that_hand(match):
    phone = Phone(match, 0)
    phone.write(HAND)
    with pytest.raises(Conflict, match="not over"):
        phone.report()
    phone.write(HAND, time_up=1)
    assert phone.sees["outcome"] == "A won, 90 to 40"


def test_a_best_of_three_goes_on_until_it_is_decided():
    event = Event({"format": "single_elimination", "best_of": 3}, 2, rules=TO_150)
    phone, won, lost = Phone(event.match("A"), 0), Game([HAND] * 2), Game([LOST] * 2)
    with pytest.raises(Invalid, match="Game 1 is not over"):
        phone.write_games([Game([HAND]), won])
    with pytest.raises(Invalid, match="over with game 2"):
        phone.write_games([won, won, lost])
    phone.write_games([won, lost])
    assert (phone.sees["outcome"], len(phone.sees["scored"])) == (None, 3)
    phone.write_games([won, lost, won])
    assert phone.sees["outcome"] == "A won, 180 to 80, 80 to 180, 180 to 80"


def test_a_report_confirms_itself_after_ten_minutes(event, reported):
    with later(9):
        work()
        assert event.match("A", "D").status == "reported"
        assert 0 < reported[1].sees["report"]["confirms_in"] <= 60
    with later(10):
        work()
    assert str(event.card("A", "D").result) == "A won, 180–80"


def test_time_with_the_site_down_is_not_time_to_dispute_in(event, reported):
    with time_machine.travel(timezone.now() + timedelta(minutes=30)):
        work()
        assert event.match("A", "D").status == "reported"
        assert reported[1].sees["report"]["confirms_in"] > 9 * 60
        with later(10):
            work()
    assert event.match("A", "D").status == "finished"


def test_the_wait_is_a_setting_and_holds_for_any_players_report(event, match):
    enter_result(match=match, claim=scores([150, 0]), by=event.entry("A").players[0])
    for minutes, status in ((None, "reported"), (61, "reported"), (59, "finished")):
        room.set_confirm_minutes(tournament=event.tournament, minutes=minutes, by=event.organizer)
        with later(60):
            work()
        assert event.match("A", "D").status == status


def test_a_dispute_never_confirms_itself_even_when_sent_again(event, reported):
    ours, theirs = reported
    theirs.answer(False)
    with pytest.raises(Conflict, match="disputed"):
        scorecards.take_back_report(**ours.at)
    ours.write(LOST, HAND, HAND)
    assert not theirs.sees["report"]["as_written"]
    ours.report()
    with later(600):
        work()
    assert event.match("A", "D").status == "disputed"
    theirs.answer(True)
    assert str(event.card("A", "D").result) == "A won, 220–170"


def test_a_reported_sheet_is_changed_only_after_taking_it_back(event, reported):
    ours, theirs = reported
    with pytest.raises(Conflict, match="has been sent"):
        ours.write(HAND)
    with pytest.raises(Forbidden):
        scorecards.take_back_report(**theirs.at)
    scorecards.take_back_report(**ours.at)
    ours.write(HAND)
    assert event.match("A", "D").status == "playing"


def test_the_desks_penalty_withdraws_the_report_and_players_cannot_remove_it(event, reported):
    ours, _theirs = reported
    desk = Phone(event.match("A", "D"), player=event.organizer)
    penalised = [{**HAND[0], "penalty_points": 50}, HAND[1]]
    desk.write(HAND, penalised)
    assert [side.score for side in event.card("A", "D").sides] == [130, 80]
    with pytest.raises(Forbidden, match="penalty in hand 2"):
        ours.write(HAND, HAND)
    ours.write(HAND, penalised, HAND)
    desk.report()
    assert str(event.card("A", "D").result) == "A won, 220–120"


def test_a_match_voided_by_a_correction_starts_a_new_scorecard(event, match, reported):
    reported[1].answer(True)
    event.beat("B", "C")
    final = event.match("A", "B")
    phone, desk = Phone(final, 0), Phone(match, player=event.organizer)
    phone.write(HAND)
    desk.write(LOST, LOST)
    with pytest.raises(Conflict, match="void it or keep it"):
        desk.report()
    desk.report(later=Later.VOID)
    assert (phone.sees["games"], phone.sees["you"]["side"]) == ([], None)
    assert [side.score for side in event.card("D", "B").sides] == [None, None]


def test_any_phone_at_the_table_can_call_the_director(event, match):
    phone = Phone(match)
    stamp = phone.sees["stamp"]
    scorecards.call_from_scorecard(**phone.at)
    assert [call.match for call in open_calls(event.tournament)] == [match]
    assert phone.sees["director_called"]
    assert phone.sees["stamp"] != stamp


@pytest.mark.parametrize(
    ("best_of", "games", "ended"),
    [
        (1, [Game([HAND] * 3)], (0, 2, False)),
        (3, [Game([HAND] * 3)], (0, 2, True)),
        (3, [Game([HAND] * 2, [{"bids": [3, 3]}] * 2)], (0, 2, True)),
        (3, [Game([HAND] * 2, time_up=1)], (0, 1, True)),
        (3, [Game([HAND] * 2), Game([HAND] * 3)], (1, 2, False)),
        (3, [Game([HAND] * 2), Game([LOST] * 3)], (1, 2, True)),
        (3, [Game([HAND] * 3), Game([LOST])], (0, 2, False)),
    ],
)
def test_a_hand_after_the_end_is_refused_with_where_the_game_ended(best_of, games, ended):
    event = Event({"format": "single_elimination", "best_of": best_of}, rules=TO_150)
    phone = Phone(event.match("A", "D"), 0)
    with pytest.raises(Invalid, match="the game ended with hand") as refused:
        phone.write_games(games)
    game, hands, next_game = ended
    assert refused.value.extra == {"ended": {"game": game, "hands": hands, "next_game": next_game}}
    assert phone.sees["games"] == []
