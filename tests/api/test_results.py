import pytest

from tests.api.clients import ApiEvent, Caller, names_in
from tests.events import Event, make_player, work
from tournaments.matches.stand_ins import seat_bots_for_absent

pytestmark = pytest.mark.django_db
ONE_HAND = {"ending": {"max_hands": 1}}
HANDS = [[{"bids": [3, 2], "tricks": [4, 3]}, {"bids": [3, 4], "tricks": [3, 3]}]]


def test_the_same_result_again_changes_nothing_and_a_stale_one_is_refused():
    event = ApiEvent("round_robin")
    first = event.beat("A", "D", replaces=0)
    assert event.beat("A", "D", replaces=0) == first
    path, body = event.win_for("D", "A")
    assert event.refused(409, "put", path, body | {"replaces": 0})["code"] == "stale"
    event.ok("put", path, body | {"replaces": 1})
    versions = Caller().all(f"matches/{first['id']}/results/")
    assert [(v["version"], v["status"]) for v in versions] == [(1, "superseded"), (2, "confirmed")]
    assert versions[1]["entered_by"] == event.organizer.name


def test_a_result_is_a_sheet_or_places_or_several_games():
    event = ApiEvent({"format": "round_robin", "best_of": 3}, rules=ONE_HAND)
    path = f"matches/{event.matches()[0]['id']}/"
    games = [{"hands": HANDS}, {"places": [2, 1]}, {"scores": [40, 90], "places": [1, 2]}]
    assert "not over" in event.refused(400, "put", f"{path}result/", {"games": games[:2]})["detail"]
    result = event.ok("put", f"{path}result/", {"games": games})["result"]
    assert (result["winner"], result["games"]) == (0, [{"scores": [52, -70]}, *games[1:]])
    [version] = event.all(f"{path}results/")
    assert version["sheets"] == [{"hands": HANDS}, None, None]
    assert version["games"][0]["sets"] == [0, 1]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"games": [{}]},
        {"games": [{"score": [500, 1]}]},
        {"games": [{"scores": [500]}]},
        {"games": [{"scores": [500, 500]}]},
        {"games": [{"scores": [10**30, 1]}]},
        {"games": [{"scores": [500, 1]}] * 2},
        {"games": [{"hands": []}]},
        {"games": [{"hands": HANDS}]},
        {"games": [{"scores": [500, 1]}], "forfeit": [1]},
        {"games": [{"scores": [500, 1]}], "dry_run": True},
        {"forfeit": [2]},
    ],
)
def test_a_result_that_cannot_be_right_is_refused(body):
    event = ApiEvent("round_robin", "AB")
    path = f"matches/{event.matches()[0]['id']}/"
    event.refused(400, "put", f"{path}result/", body)
    assert event.all(f"{path}results/") == []


@pytest.mark.parametrize(("later", "final"), [("void", ["D", "B"]), ("keep", ["A", "B"])])
def test_a_correction_that_reaches_a_played_match_is_previewed_and_needs_a_choice(later, final):
    event = ApiEvent("single_elimination")
    event.play_out()
    before = event.matches()
    path, body = event.win_for("D", "A")
    preview = event.ok("put", f"{path}?dry_run=true", body)
    assert preview["affected"] == [before[2]["id"]]
    assert (preview["champion_before"], preview["champion_after"]) == ("A", None)
    assert names_in(preview["later_matches"][0]["after"]) == ["D", "B"]
    assert event.refused(409, "put", path, body)["affected"] == preview["affected"]
    assert event.matches() == before
    event.ok("put", path, body | {"later": later})
    assert names_in(event.matches()[2]) == final


def test_a_players_result_waits_for_the_other_side():
    event = ApiEvent("round_robin", "", start=False)
    players = {name: make_player() for name in "ABC"}
    for name, player in players.items():
        event.enter(name, [{"username": player.username}, {"name": f"{name} 2"}])
    event.do("start/")
    a, b, c = map(Caller, players.values())
    path, body = event.win_for("A", "B")
    c.refused(403, "put", path, body)
    match = a.ok("put", path, body)
    assert (match["status"], match["result"], match["report"]["version"]) == ("reported", None, 1)
    base, seen = f"matches/{match['id']}/", {"version": 1}
    a.refused(403, "post", f"{base}confirm/", seen)
    assert b.ok("post", f"{base}dispute/", seen)["status"] == "disputed"
    b.refused(409, "post", f"{base}confirm/", {"version": 2})
    assert event.ok("post", f"{base}confirm/", seen)["status"] == "finished"
    b.refused(403, "put", *event.win_for("B", "A"))


def test_sides_are_swapped_and_tables_exchanged():
    event = ApiEvent("single_elimination")
    first, second, _final = event.matches()
    swap = {"side": 1, "other_match": second["id"], "other_side": 1}
    assert names_in(event.ok("post", f"matches/{first['id']}/swap/", swap)) == ["A", "C"]
    event.ok("patch", f"matches/{first['id']}/", {"table": 2})
    assert [match["table"] for match in event.matches(round=1)] == [2, 1]
    elsewhere = ApiEvent("single_elimination", slug="other").matches()[0]["id"]
    event.refused(400, "post", f"matches/{first['id']}/swap/", swap | {"other_match": elsewhere})


@pytest.mark.django_db(transaction=True)
def test_bots_stand_in_for_one_player_or_all_who_are_absent():
    event = ApiEvent("single_elimination", venue="online", rules=ONE_HAND)
    first = event.matches()[0]
    path = f"matches/{first['id']}/stand-ins/"
    event.ok("post", path, {"player": first["sides"][0]["player_ids"][0]})
    seats = event.get(f"games/{first['games'][0]}/")["seats"]
    assert [seat["stand_in"] for seat in seats] == [True, False, False, False]
    assert event.do("stand-ins/") == {"seats": 7}
    assert event.ok("post", path)["status"] == "finished"


@pytest.mark.django_db(transaction=True)
def test_a_duplicate_rounds_sheets_and_deals_are_closed_until_it_ends():
    event = Event({"format": "duplicate", "options": {"deals": 1}}, venue="online")
    first, second = event.cards(round__number=1)

    def play(card):
        seat_bots_for_absent(tournament=event.tournament, match=card.match, by=event.organizer)
        work()

    def sheets(player):
        return Caller(player).all(f"matches/{first.id}/results/")[0]["sheets"]

    deals = f"tournaments/{event.tournament.slug}/deals/"
    play(first)
    assert len(sheets(first.sides[0].players[0])[0]["hands"]) == 1
    assert [sheets(p) for p in (None, event.organizer, second.sides[0].players[0])] == [None] * 3
    assert Caller().all(deals) == []
    [version] = Caller(event.organizer).all(f"matches/{first.id}/results/")
    assert (version["places"], version["games"]) == ([], [])
    listed = f"tournaments/{event.tournament.slug}/matches/"
    shown = Caller(event.organizer).all(listed)[0]
    assert [shown["result"][name] for name in ("winner", "places", "games")] == [None, [], []]
    assert [side["score"] for side in shown["sides"]] == [None, None]
    assert "scores closed" in event.tournament.history.get(summary__startswith="Match 1").summary
    play(second)
    assert Caller().all(listed)[0]["result"]["games"][0]["scores"]
    assert sheets(None) == sheets(first.sides[0].players[0])
    [deal] = Caller().all(deals)
    assert [table["match"] for table in deal["tables"]] == [first.id, second.id]
    assert sum(sum(table["matchpoints"]) for table in deal["tables"]) == 2
