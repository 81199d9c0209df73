import pytest

from gameplay.games import services
from gameplay.games.selectors import game_view
from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import make_player, work
from tests.match_day import GRACE, OnlineEvent
from tournaments.events.people import Who
from tournaments.matches import calls
from tournaments.matches.models import Appearance
from tournaments.matches.online import directing
from tournaments.matches.substitutes import handovers_in, substitute_for_match

BEST_OF_THREE = {"format": "single_elimination", "best_of": 3}


def award(event, winner, *sides):
    directing.award_game(match=event.match(*sides), winner=winner, by=event.organizer)
    work()


def concede(event, side):
    game = event.game(side)
    for player in event.entry(side).players:
        services.concede(game=game, user=player)
    work()


def test_awarded_and_conceded_games_each_count_as_one_of_a_series(clock):
    event = OnlineEvent(BEST_OF_THREE, rules={"ending": {"max_hands": 2}})
    award(event, 0, "A")
    event.sit_everyone()
    event.take_turns(until=lambda view: view["hand_number"] == 2)
    after_a_hand = event.game("A").scores
    concede(event, "A")
    assert event.champion is None
    award(event, 1, "A")
    result = event.card("A").result
    assert [game["places"] for game in result.games] == [[1, 2], [2, 1], [2, 1]]
    assert (result.games[1]["scores"], event.champion) == (after_a_hand, "B")


def test_a_concession_in_duplicate_is_a_forfeit_and_its_game_cannot_be_restarted(clock):
    event = OnlineEvent({"format": "duplicate", "options": {"deals": 1}}, 4)
    card = event.cards(called=True)[0]
    event.sit_everyone()
    with pytest.raises(Conflict, match="seen the cards"):
        directing.restart_game(match=card.match, by=event.organizer)
    concede(event, card.sides[0].name)
    assert event.cards(pk=card.id)[0].result.forfeits == [0]


def test_a_restart_throws_one_game_away_and_keeps_the_earlier_ones(clock):
    event = OnlineEvent(BEST_OF_THREE)
    award(event, 0, "A")
    event.sit_everyone()
    thrown = event.game("A")
    directing.restart_game(match=event.match("A"), by=event.organizer)
    work()
    assert game_view(thrown, None)["status"] == "abandoned"
    assert [game.status for game in event.card("A").games] == ["finished", "waiting"]


def test_pausing_the_event_stops_every_table_and_opens_no_other(clock):
    event = OnlineEvent(entries=4, terms={"no_show": "forfeit"})
    event.sit("A 1", "A 2", "D 1", "D 2")
    directing.pause_all(tournament=event.tournament, by=event.organizer, reason="Storm")
    clock.passes(10 * GRACE)
    assert [game_view(game, None)["pause"] for game in event.open_games()] == [
        {"reason": "Storm"}
    ] * 2
    award(event, 0, "A", "D")
    award(event, 0, "B", "C")
    assert not event.open_games()
    directing.resume_all(tournament=event.tournament, by=event.organizer)
    work()
    assert event.game("A", "B").status == "waiting"


def test_added_time_puts_off_a_players_deadline(clock):
    event = OnlineEvent(terms={"turn_seconds": 10, "bank_seconds": 20})
    event.sit_everyone()
    game = event.game("A")
    turn = game_view(game, None)["turn"]
    player = game.seats.get(index=turn).player
    directing.add_time(match=event.match("A"), seconds=60, player=player, by=event.organizer)
    clock.passes(89)
    assert game_view(game, None)["turn"] == turn
    clock.passes(1)
    assert game_view(game, None)["turn"] != turn


def test_a_player_replaced_in_mid_game_hands_over_the_cards_and_stays_in_its_history(clock):
    event = OnlineEvent(BEST_OF_THREE)
    event.sit_everyone()
    game, leaver, sam = event.game("A"), event.player("A 1"), make_player("sam")
    cards = game_view(game, leaver)["hand"]
    substitute_for_match(
        match=event.match("A"), replaced=leaver, who=Who(username="sam"), by=event.organizer
    )
    assert (game_view(game, sam)["hand"], game_view(game, leaver)["hand"]) == (cards, None)
    live = Appearance.objects.filter(live=True).values_list("player__name", flat=True)
    assert sorted(live) == ["A 2", "B 1", "B 2", "sam"]
    assert [(h.player, h.successor) for h in handovers_in(event.match("A"))] == [(leaver, sam)]
    award(event, 0, "A")
    assert event.game("A").seats.get(index=0).player == sam


def test_someone_at_another_table_cannot_come_in(clock):
    event = OnlineEvent()
    busy = OnlineEvent(entries=["X", "Y"], organizer=event.organizer).player("X 1")
    with pytest.raises(Conflict, match="at another table"):
        substitute_for_match(
            match=event.match("A"),
            replaced=event.player("A 1"),
            who=Who(id=busy.pk),
            by=event.organizer,
        )
    assert not event.match("A").substitutions.exists()


def test_a_match_has_one_open_call_which_only_its_players_can_make(clock):
    event = OnlineEvent(entries=4)
    match = event.match("A", "D")
    with pytest.raises(Forbidden):
        calls.call_director(match=match, by=event.player("B 1"))
    with pytest.raises(Invalid, match="300 characters"):
        calls.call_director(match=match, by=event.player("A 1"), reason="x" * 301)
    calls.call_director(match=match, by=event.player("A 1"))
    calls.call_director(match=match, by=event.player("D 1"), reason="Frozen")
    [call] = calls.open_calls(event.tournament)
    assert (call.called_by.name, call.reason) == ("A 1", "Frozen")
    calls.answer_call(match=match, by=event.organizer)
    assert not calls.open_calls(event.tournament)


def test_nobody_who_has_seen_a_duplicate_rounds_cards_can_substitute_in_it(clock):
    event = OnlineEvent({"format": "duplicate", "options": {"deals": 1, "rounds": 1}}, 4)
    first, second = event.cards(called=True)
    event.sit_everyone()

    def bring(player, card):
        replaced = event.cards(pk=card.id)[0].sides[0].players[0]
        who = Who(id=player.pk) if player else Who(name="Sam")
        substitute_for_match(match=card.match, replaced=replaced, who=who, by=event.organizer)

    handed_over, finished = first.sides[0].players[0], first.sides[1].players[0]
    bring(None, first)
    concede(event, first.sides[1].name)
    for player in (handed_over, finished):
        with pytest.raises(Conflict, match="has seen this round's cards"):
            bring(player, second)
