import pytest

from tests.events import Event, make_player, work
from tests.spades_site.pages.tournament_pages import (
    address,
    html_of,
    player_of,
    text_of,
    visitor,
    words,
)
from tournaments.events.people import Who
from tournaments.matches.claims import Claim, GameClaim
from tournaments.matches.results import enter_result
from tournaments.matches.substitutes import substitute_for_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    return Event("single_elimination", 2)


def page_of(event, *names):
    return f"matches/{event.card(*names).id}/"


def report(event, name, *games, replaces=0):
    fields = {
        f"game{number}_side{side}": score
        for number, game in enumerate(games, 1)
        for side, score in enumerate(game)
    }
    if replaces is not None:
        fields["replaces"] = replaces
    return player_of(event, name).post(address(event, page_of(event)), fields)


def answer(event, name, choice, version=1):
    fields = {"version": version, "answer": choice}
    url = address(event, page_of(event) + "answer/")
    return words(player_of(event, name).post(url, fields, follow=True).text)


def test_one_side_reports_and_the_other_confirms(event):
    assert 'name="replaces" value="0"' in html_of(event, page_of(event), player_of(event, "A"))
    assert report(event, "A", (510, -30)).status_code == 302
    assert "Confirm" not in text_of(event, page_of(event), player_of(event, "A"))
    theirs = text_of(event, page_of(event), player_of(event, "B"))
    assert "Reported by A A won A 510 , B -30" in theirs
    assert "The result is confirmed." in answer(event, "B", "confirm")
    assert event.champion == "A"


def test_a_dispute_holds_the_result_until_the_sides_agree(event):
    report(event, "A", (510, 300))
    assert "The sides disagree" in answer(event, "B", "dispute")
    assert event.champion is None
    report(event, "B", (300, 510), replaces=1)
    answer(event, "A", "confirm", version=2)
    assert event.champion == "B"


def test_a_side_cannot_confirm_its_own_report_or_one_since_replaced(event):
    report(event, "A", (510, 300))
    assert "another side must answer" in answer(event, "A", "confirm")
    report(event, "A", (520, 300), replaces=1)
    assert "has been replaced" in answer(event, "B", "confirm")
    assert "Choose whether" in answer(event, "B", "maybe", version=2)
    assert event.card().result is None


def test_a_report_made_before_the_organizers_result_is_refused(event):
    event.beat("B", "A")
    response = report(event, "A", (510, 300))
    assert response.status_code == 409
    assert "has confirmed another result: B won" in words(response.text)


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([(510, 300)], "best of 3, and is not over after 1 game"),
        ([(510, 300), (510, "")], "Give this side's score too."),
        ([(510, 510), (510, 300)], "Game 1 is a draw"),
        ([(510, "lots")], "Enter a whole number."),
        ([(510, 10**9)], "less than or equal to 99999"),
    ],
)
def test_a_bad_report_names_the_cause_and_keeps_what_was_typed(games, cause):
    event = Event({"format": "single_elimination", "best_of": 3}, 2)
    response = report(event, "A", *games)
    assert response.status_code == 400
    assert cause in words(response.text)
    assert 'value="510"' in response.text
    assert event.card().report is None


def test_a_report_must_say_which_version_it_replaces(event):
    assert report(event, "A", (510, 300), replaces=None).status_code == 400
    assert event.card().report is None


def test_only_the_matchs_players_may_report_or_answer(event):
    report(event, "A", (510, 300))
    for client in (visitor(), visitor(make_player())):
        assert "Send the result" not in text_of(event, page_of(event), client)
        for action in ("", "answer/"):
            url = address(event, page_of(event) + action)
            assert client.post(url, {"version": 1, "answer": "confirm"}).status_code == 403


def test_an_online_match_has_its_table_and_no_report_form():
    event = Event("single_elimination", 2, venue="online")
    text = text_of(event, page_of(event), player_of(event, "A"))
    assert "Go to the table" in text
    assert "Send the result" not in text
    assert f'/games/{event.card().open_game.id}/">Watch' in html_of(event, page_of(event))
    assert report(event, "A", (510, 300)).status_code == 409


def test_the_page_names_who_really_played(event):
    replaced = event.entry("A").players[1]
    substitute_for_match(
        match=event.match(), replaced=replaced, who=Who(name="Sam"), by=event.organizer
    )
    event.beat("A", "B")
    assert "A Won A 1, Sam 500" in text_of(event, page_of(event))


def test_a_score_sheet_is_shown_hand_by_hand():
    event = Event("single_elimination", 2, rules={"ending": {"target": 100}})
    hand = [{"bids": ["nil", 4], "tricks": [0, 6]}, {"bids": [4, 4], "tricks": [4, 3]}]
    claim = Claim([GameClaim(sheet={"hands": [hand]})])
    enter_result(match=event.match(), claim=claim, by=event.organizer)
    text = text_of(event, page_of(event))
    assert "1 Nil + 4 0 + 6 2 bags 142 +142 4 + 4 4 + 3 set -80 -80" in text


def test_a_duplicate_tables_result_is_closed_until_its_round_ends():
    stage = {"format": "duplicate", "options": {"deals": 1, "rounds": 1}}
    event = Event(stage, 4, venue="online")
    done, playing = event.cards()
    hand = [{"bids": [5, 4], "tricks": [5, 4]}, {"bids": [4, 3], "tricks": [2, 2]}]
    claim = Claim([GameClaim(sheet={"hands": [hand]})])
    enter_result(match=done.match, claim=claim, by=event.organizer)
    work()
    rival, own = (player_of(event, card.sides[0].name) for card in (playing, done))
    for tab in ("", "standings/", "draw/", "schedule/", f"matches/{done.id}/"):
        assert "-70" not in text_of(event, tab, rival).split()
    assert "/games/" not in html_of(event, f"matches/{playing.id}/", own)
    assert "5 + 4" in text_of(event, f"matches/{done.id}/", own)
    enter_result(match=playing.match, claim=claim, by=event.organizer)
    assert "5 + 4" in text_of(event, f"matches/{done.id}/")
