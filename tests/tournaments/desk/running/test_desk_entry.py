import pytest

from tests.tournaments.desk.running.desks import Desk, words

pytestmark = pytest.mark.django_db
LEAVING = ["withdraw", "disqualify"]


def act(desk, name, action, **fields):
    return words(desk.send("entry", desk.entry(name).pk, action=action, **fields))


@pytest.mark.parametrize(
    ("format", "offered"),
    [
        ("single_elimination", ["substitute", *LEAVING]),
        ("round_robin", ["substitute", "adjust", *LEAVING]),
        ("swiss", ["substitute", "adjust", "bye", "apart", *LEAVING]),
        ("open_play", ["rest", "substitute", "adjust", *LEAVING]),
    ],
)
def test_only_what_the_format_allows_is_offered(format, offered):
    desk = Desk(format)
    assert desk.offered("entry", desk.entry("A").pk) == offered
    assert ("annul" in words(desk.open("entry", desk.entry("A").pk))) == (format == "round_robin")


def test_an_entry_is_withdrawn_annulled_and_reinstated():
    desk = Desk("round_robin")
    desk.beat("A", "D")
    assert "Withdrew D." in act(desk, "D", "withdraw")
    assert "Results annulled" in act(desk, "D", "annul")
    assert {row["points"] for row in desk.rows()} == {0}
    act(desk, "D", "reinstate")
    assert (desk.entry("D").status, desk.rows()[0]["points"]) == ("active", 1)


def test_reinstating_names_the_matches_that_it_would_void():
    desk = Desk("single_elimination")
    act(desk, "A", "disqualify")
    desk.play()
    assert "would be void: Match 3 (D v B). Void those matches" in act(desk, "A", "reinstate")
    assert desk.entry("A").status == "disqualified"
    act(desk, "A", "reinstate", void_later="on")
    assert desk.pairs(status="ready") == ["A v D"]


def test_buying_back_is_offered_to_an_entry_that_is_out_while_a_bye_is_free():
    desk = Desk("single_elimination", 3)
    assert "buy_back" not in desk.offered("entry", desk.entry("C").pk)
    desk.beat("B", "C")
    act(desk, "C", "buy_back")
    assert desk.pairs(status="ready") == ["A v C"]


def test_rulings_reach_the_next_swiss_draw_and_the_standings():
    desk = Desk({"format": "swiss", "options": {"rounds": 3}}, 6)
    assert "has been drawn" in act(desk, "F", "bye", round_number=1, points=0)
    for name in "EF":
        act(desk, name, "bye", round_number=2, points=0.5)
    act(desk, "E", "drop_bye", round_number=2)
    assert "Kept apart from B." in act(desk, "A", "apart", added=desk.entry("B").pk)
    assert "-0.5: Late" in act(desk, "D", "adjust", points=-0.5, reason="Late")
    act(desk, "A", "substitute", replaced=desk.entry("A").players[1].pk, who="New")
    desk.play(limit=3)
    assert "F" in desk.pairs(round__number=2)
    assert not {"A v B", "B v A"} & set(desk.pairs(round__number=2))
    assert [player.name for player in desk.entry("A").players] == ["A 1", "New"]
    assert "Kept apart" not in act(desk, "A", "apart")


def test_an_entry_rests_and_returns_in_open_play():
    desk = Desk("open_play")
    act(desk, "A", "rest")
    assert desk.entry("A").resting
    act(desk, "A", "return")
    assert not desk.entry("A").resting
