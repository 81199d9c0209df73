import pytest

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import Event, make_player, scores
from tournaments.matches.claims import Claim, GameClaim
from tournaments.matches.results import answer_report, enter_result

pytestmark = pytest.mark.django_db

SHEET = {
    "start": [{"score": 450, "bags": 0}, {"score": 100, "bags": 0}],
    "hands": [[{"bids": 6, "tricks": 8}, {"bids": 6, "tricks": 5}]],
}


@pytest.fixture
def event():
    return Event("single_elimination")


def put(event, claim, by=None, **options):
    enter_result(match=event.match("A", "D"), claim=claim, by=by or event.organizer, **options)
    return event.card("A", "D")


def player(event, name, position=0):
    return event.entry(name).players[position]


def test_the_same_result_again_changes_nothing_and_another_is_a_new_version(event):
    assert put(event, scores([500, 300])).result.version == 1
    assert put(event, scores([500, 300]), replaces=0).result.version == 1
    assert put(event, scores([500, 310])).result.version == 2
    versions = event.match("A", "D").results.values_list("status", "games")
    assert [(status, games[0]["scores"]) for status, games in versions] == [
        ("superseded", [500, 300]),
        ("confirmed", [500, 310]),
    ]


def test_a_director_who_did_not_see_the_first_result_is_told(event):
    put(event, scores([500, 300]), replaces=0)
    with pytest.raises(Conflict, match="confirmed another result: A won, 500–300"):
        put(event, scores([200, 500]), replaces=0)
    assert event.card("A", "D").result.winner == 0


def test_a_sheet_is_scored_by_the_rounds_rules(event):
    result = put(event, Claim([GameClaim(sheet=SHEET)])).result
    assert result.games == [{"places": [1, 2], "scores": [512, 40], "sets": [0, 1], "bags": [2, 0]}]


def test_places_alone_give_a_winner(event):
    assert put(event, Claim([GameClaim(places=[2, 1])])).result.winner == 1


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        (Claim(), "either the games"),
        (scores([500, 300], [500, 300]), "over after 1 game"),
        (scores([500, 300, 100]), "2 sides"),
        (scores([500, 500]), "draw"),
        (Claim([GameClaim()]), "Game 1: give its scores"),
        (Claim(forfeit=[2]), "from 0 to 1"),
        (Claim([GameClaim(sheet={"hands": SHEET["hands"]})]), "not over"),
        (Claim([GameClaim(scores=[500, 40], sheet=SHEET)]), "add up to 512, 40"),
        (
            Claim([GameClaim(sheet={"hands": [[{"bids": 6, "tricks": 6}] * 2]})]),
            "Game 1: hand 1: the tricks add up to 12",
        ),
    ],
)
def test_a_result_that_cannot_be_right_is_refused(event, claim, cause):
    with pytest.raises(Invalid, match=cause):
        put(event, claim)
    assert event.match("A", "D").status == "ready"


def test_best_of_three_needs_two_wins():
    event = Event({"format": "single_elimination", "best_of": 3})
    with pytest.raises(Invalid, match="best of 3"):
        put(event, scores([500, 300]))
    card = put(event, scores([500, 300], [100, 500], [510, 490]))
    assert [side.score for side in card.sides] == [2, 1]


def test_a_match_that_is_not_ready_takes_no_result(event):
    final = event.cards()[-1].match
    with pytest.raises(Conflict, match="not ready"):
        enter_result(match=final, claim=scores([500, 0]), by=event.organizer)


def test_after_a_double_forfeit_the_other_semi_finals_winner_is_champion(event):
    assert put(event, Claim(forfeit=[0, 1])).result.winner is None
    event.beat("C", "B")
    assert event.champion == "C"


def test_a_players_result_waits_for_the_other_side(event):
    card = put(event, scores([500, 300]), player(event, "A"))
    assert (card.match.status, card.result, card.report.winner) == ("reported", None, 0)
    assert put(event, scores([500, 300]), player(event, "A", 1)).result is None
    assert put(event, scores([500, 300]), player(event, "D")).match.status == "finished"


def test_a_different_report_from_the_other_side_is_a_dispute_for_the_organizer(event):
    put(event, scores([500, 300]), player(event, "A"))
    assert put(event, scores([300, 500]), player(event, "D")).match.status == "disputed"
    card = put(event, scores([500, 400]))
    assert (card.match.status, card.report, card.result.version) == ("finished", None, 3)


def test_a_report_is_answered_by_the_other_side_and_by_version(event):
    match = put(event, scores([500, 300]), player(event, "A")).match
    with pytest.raises(Forbidden, match="own side"):
        answer_report(match=match, version=1, agree=True, by=player(event, "A", 1))
    put(event, scores([500, 100]), player(event, "A"))
    with pytest.raises(Conflict, match="replaced"):
        answer_report(match=match, version=1, agree=True, by=player(event, "D"))
    answer_report(match=match, version=2, agree=False, by=player(event, "D"))
    assert event.match("A", "D").status == "disputed"
    answer_report(match=match, version=2, agree=True, by=event.organizer)
    assert event.card("A", "D").result.score_line == "500–100"
    put(event, scores([210, -100]), event.organizer)
    assert event.card("A", "D").result.score_line == "210 to -100"


def test_outsiders_give_no_result_and_players_correct_none(event):
    for outsider in (make_player(), player(event, "B")):
        with pytest.raises(Forbidden, match="this match's players"):
            put(event, scores([500, 300]), outsider)
    put(event, scores([500, 300]))
    with pytest.raises(Forbidden, match="only an organizer"):
        put(event, scores([300, 500]), player(event, "D"))
