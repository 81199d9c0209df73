"""Small events that other products have got wrong, run through the API."""

import pytest

from tests.api.clients import ApiEvent, names_in

pytestmark = pytest.mark.django_db


def played(event):
    return [m for m in event.matches(status="finished") if m["result"]["outcome"] == "played"]


def test_a_loser_who_meets_a_bye_in_the_losers_bracket_moves_on():
    event = ApiEvent("double_elimination", "ABCDEFG")
    event.play_out()
    assert len(played(event)) == 12
    byes = [m for m in event.matches() if m["bracket"] == "losers" and len(m["sides"]) == 1]
    assert [names_in(match) for match in byes] == [["E"]]
    assert event.standings()["champion"]["name"] == "A"


def test_the_grand_final_is_replayed_when_the_unbeaten_side_loses_it():
    event = ApiEvent("double_elimination")
    for winner, loser in ("AD", "BC", "AB", "CD", "BC", "BA"):
        event.beat(winner, loser)
    [second] = event.matches(status="ready")
    assert (second["bracket"], set(names_in(second))) == ("final", {"A", "B"})
    assert event.get(event.path)["status"] == "running"


def test_the_bracket_says_where_each_side_comes_from():
    event = ApiEvent({"format": "single_elimination", "options": {"third_place": True}})
    rows = event.all(f"{event.path}bracket/")
    semi_finals, later = rows[:2], rows[2:]
    assert [[side["seeds"] for side in row["sources"]] for row in semi_finals] == [
        [[1], [4]],
        [[2], [3]],
    ]
    ids = [row["match"]["id"] for row in semi_finals]
    assert {
        row["match"]["bracket"]: [(side["match"], side["place"]) for side in row["sources"]]
        for row in later
    } == {"final": [(ids[0], 1), (ids[1], 1)], "third_place": [(ids[0], 2), (ids[1], 2)]}


def test_a_side_that_waits_for_an_undecided_match_gets_no_bye():
    event = ApiEvent("single_elimination", "ABCDEFGH")
    event.beat("A", "H")
    semi_final = event.match("A")
    assert (semi_final["status"], semi_final["result"]) == ("waiting", None)
    path, body = f"matches/{semi_final['id']}/result/", {"games": [{"scores": [500, 1]}]}
    assert event.refused(409, "put", path, body)["code"] == "not_ready"


def test_after_a_double_forfeit_the_other_semi_finalist_is_champion():
    event = ApiEvent("single_elimination")
    both = event.ok("put", f"matches/{event.match('A')['id']}/result/", {"forfeit": [0, 1]})
    assert (both["result"]["outcome"], both["result"]["winner"]) == ("forfeit", None)
    event.beat("C", "B")
    standings = event.standings()
    assert (standings["status"], standings["champion"]["name"]) == ("finished", "C")


def test_a_correction_puts_the_right_side_in_the_final():
    event = ApiEvent("single_elimination")
    event.beat("A", "D")
    event.beat("B", "C")
    assert event.beat("D", "A")["result"]["version"] == 2
    assert event.pairs(round=2) == [{"D", "B"}]


def test_reseeding_is_refused_once_a_result_is_in():
    event = ApiEvent("single_elimination")
    before = event.beat("A", "D")
    assert (
        event.refused(409, "post", f"{event.path}reseed/", {"random": True})["code"] == "has_result"
    )
    assert event.get(f"matches/{before['id']}/") == before


@pytest.mark.parametrize("winners", ["ACAB", "BDCD", "ADCB"])
def test_the_last_swiss_round_of_four_has_no_rematch(winners):
    event = ApiEvent({"format": "swiss", "options": {"rounds": 3}})
    met = []
    for number in (1, 2):
        for pair in event.pairs(round=number):
            winner = min(pair, key=lambda name: (name not in winners[2 * number - 2 :][:2], name))
            event.beat(winner, *(pair - {winner}))
            met.append(pair)
    assert sorted("".join(sorted(pair)) for pair in met + event.pairs(round=3)) == [
        *("AB", "AC", "AD", "BC", "BD", "CD")
    ]


def test_in_a_swiss_of_five_each_entry_has_one_bye_worth_a_win():
    event = ApiEvent({"format": "swiss", "options": {"rounds": 5}}, "ABCDE")
    event.play_out()
    byes = [match for match in event.matches() if match["result"]["outcome"] == "bye"]
    assert sorted(names_in(match) for match in byes) == [[name] for name in "ABCDE"]
    assert {match["status"] for match in byes} == {"finished"}
    assert [row["points"] for row in event.rows().values()] == [5, 4, 3, 2, 1]


def test_an_event_ends_when_everyone_withdraws():
    event = ApiEvent({"format": "swiss", "options": {"rounds": 3}})
    for pair in event.pairs():
        event.beat(*sorted(pair))
    for name in "ABCD":
        event.send("post", f"{event.entry(name)}withdraw/")
    event.ok("patch", event.path, {})
    standings = event.standings()
    assert (standings["status"], len(standings["rows"])) == ("finished", 4)


def test_an_annulled_entrys_match_counts_for_nobody():
    event = ApiEvent("round_robin")
    event.beat("A", "D")
    assert event.rows()["A"]["points"] == 1
    gone = event.ok("post", f"{event.entry('D')}withdraw/", {"annul": True})
    assert (gone["status"], gone["annulled"]) == ("withdrawn", True)
    assert {(row["played"], row["points"]) for row in event.rows().values()} == {(0, 0)}


def test_point_difference_decides_a_circle_of_wins():
    event = ApiEvent({"format": "round_robin", "tiebreaks": ["head_to_head", "point_difference"]})
    for (winner, loser), lost in {"AB": 450, "BC": 100, "CA": 400}.items():
        event.beat(winner, loser, (500, lost))
        event.beat(winner, "D")
    rows = event.rows()
    assert list(rows) == ["B", "A", "C", "D"]
    assert [rows[name]["decided_by"] for name in "BAC"] == ["point_difference"] * 3


def test_drawing_twice_makes_one_round():
    event = ApiEvent({"format": "swiss", "options": {"rounds": 3}}, auto_advance=False)
    event.play_out()
    event.do("rounds/")
    assert event.refused(409, "post", f"{event.path}rounds/")["code"] == "nothing_to_draw"
    assert [each["number"] for each in event.all(f"{event.path}rounds/")] == [1, 2]
