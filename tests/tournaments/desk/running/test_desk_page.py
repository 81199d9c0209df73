import pytest

from gameplay.games.models import Game
from gameplay.games.services import sit
from tests.events import GROUPS_THEN_PLAYOFF, scores, work
from tests.tournaments.desk.running.desks import Desk, words
from tournaments.matches.models import Match
from tournaments.matches.results import enter_result

pytestmark = pytest.mark.django_db
SWISS = {"format": "swiss", "options": {"rounds": 2}}


def test_one_button_leads_from_the_start_to_a_champion():
    stages = [SWISS | {"advance": 2}, {"format": "single_elimination"}]
    desk = Desk(stages, start=False, auto_advance=False)
    assert "Start the tournament" in words(desk.open("run"))
    assert "2 matches to be decided" in words(desk.send("do_start"))
    desk.play()
    assert "Draw the next round" in words(desk.open("run"))
    desk.send("do_draw")
    assert "nothing to draw yet" in words(desk.send("do_draw"))
    desk.play()
    cut = words(desk.open("run"))
    assert "2 go on to the next stage: Single elimination A B " in cut
    assert "Approve the cut" in cut
    desk.send("do_draw")
    desk.play()
    assert "Champion A A 1 & A 2" in words(desk.open("run"))


def test_an_empty_field_is_sent_to_the_entries():
    desk = Desk("swiss", 1, start=False)
    assert "Add entries" in words(desk.open("run"))
    assert "at least 2 entries" in words(desk.send("do_start"))


@pytest.mark.parametrize(
    ("command", "status"), [("undo", "open"), ("cancel", "cancelled"), ("call-time", "running")]
)
def test_a_drastic_step_asks_first(command, status):
    desk = Desk("open_play")
    assert f'href="{desk.url(f"do_{command}")}"' in desk.open("run").text
    revision = desk.tournament.revision
    assert "No, go back" in words(desk.open(f"do_{command}"))
    assert desk.tournament.revision == revision
    assert f'href="{desk.url("do_call-time")}"' not in desk.send(f"do_{command}").text
    assert desk.tournament.status == status


def test_a_draw_with_a_result_is_not_offered_for_undoing():
    desk = Desk("round_robin")
    desk.play(limit=1)
    assert "Take back" not in words(desk.open("run"))
    assert "has a result" in words(desk.send("do_undo"))


def test_disputes_reports_and_forced_rematches_need_attention_in_that_order():
    desk = Desk("round_robin", 6)
    remarked, reported, disputed = desk.cards(called=True)
    Match.objects.filter(pk=remarked.id).update(note="This is a rematch.")
    for card, side, game in (
        (reported, 0, [500, 1]),
        (disputed, 0, [500, 1]),
        (disputed, 1, [1, 500]),
    ):
        enter_result(match=card.match, claim=scores(game), by=card.sides[side].players[0])
    said = words(desk.open("run"))
    assert said.index("Settle it") < said.index("Confirm the report") < said.index("is a rematch")
    assert "replaced" in words(desk.send("confirm", disputed.id, version=1))
    assert "Confirm the report" not in words(desk.send("confirm", reported.id, version=1))
    assert desk.cards(pk=reported.id)[0].result.score_line == "500–1"


def test_the_desk_is_sent_again_only_when_something_has_happened():
    desk = Desk("round_robin")
    seen = {"Desk-Seen": desk.open("run").context["fingerprint"]}
    assert desk.client.get(desk.url("run"), headers=seen).status_code == 204
    desk.play(limit=1)
    fresh = desk.client.get(desk.url("run"), headers=seen)
    assert "5 matches to be decided" in words(fresh)
    assert "<html" not in fresh.text


@pytest.mark.django_db(transaction=True)
def test_those_who_have_not_sat_are_named_and_bots_can_play_for_them():
    desk = Desk("single_elimination", venue="online", rules={"ending": {"max_hands": 1}})
    first, second = desk.cards(called=True)
    before = desk.open("run")
    assert f"/games/{first.open_game.id}/" in before.text
    player = first.sides[0].players[0]
    sit(game=Game.objects.get(pk=first.open_game.id), user=player, name=player.name)
    after = desk.open("run")
    assert after.context["fingerprint"] != before.context["fingerprint"]
    assert "Not sat: D 1, A 2, D 2" in words(after)
    desk.send("match", second.id, action="bot", player=second.sides[0].players[0].pk)
    assert "6 players have not sat" in words(desk.open("run"))
    assert "Bots are playing for 3 players" in words(desk.send("table_stand_ins", first.id))
    assert "Table 1 Semi-final A 0 D 0" in words(desk.open("run"))
    desk.send("stand_ins")
    assert desk.cards(pk=second.id)[0].result is not None


def test_tables_and_matches_are_found_by_number_team_or_player():
    desk = Desk(GROUPS_THEN_PLAYOFF, ["Aces", "Bags", "Cuts", "<b>Us</b>"])

    def found(text):
        return [row.card.match.table.number for row in desk.open("run", q=text).context["tables"]]

    assert [found(text) for text in ("", "2", "aces", "Bags 2", "9" * 30)] == [
        [1, 2],
        [2],
        [1],
        [2],
        [],
    ]
    listed = desk.open("matches", q="</b>", status="ready")
    assert [str(card) for card in listed.context["cards"]] == [str(desk.card("<b>Us</b>"))]
    desk.play(limit=2)
    work()
    final = desk.cards()[-1]
    assert desk.open("matches", round=final.match.round_id).context["cards"] == [final]


def test_the_history_says_who_did_what():
    desk = Desk("round_robin")
    desk.beat("A", "D")
    assert f"{desk.organizer.name} {desk.card('A', 'D')}" in words(desk.open("history", q="won"))
    assert "Entered" not in words(desk.open("history", q="won"))
