from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from gameplay.games.models import Game
from gameplay.games.records import game_record
from gameplay.games.selectors import game_view
from gameplay.games.services import sit
from gameplay.refusals import Conflict
from tests.events import GROUPS_THEN_PLAYOFF, Event, make_player, scores, work
from tournaments.events.entries import Team, bot_team
from tournaments.events.people import Who
from tournaments.matches import arranging, field, stand_ins, substitutes, withdrawals
from tournaments.matches.corrections import Later, LaterMatchesAffected
from tournaments.matches.results import enter_result
from tournaments.matches.watching import game_access

pytestmark = pytest.mark.django_db

SHORT = {"venue": "online", "rules": {"ending": {"max_hands": 1}}}


def table(event, *names):
    return Game.objects.get(pk=event.card(*names).open_game.id)


def seat_everyone(game):
    for seat in game.seats.all():
        sit(game=game, user=seat.player)
    work()


def test_bots_play_a_tournament_to_its_champion():
    event = Event(GROUPS_THEN_PLAYOFF, 6, bots=True, **SHORT)
    assert event.tournament.status == "finished"
    final = event.cards()[-1]
    assert final.sides[final.result.winner].name == event.champion
    record = game_record(Game.objects.get(pk=final.games[0].id))
    assert final.result.games[0]["scores"] == [side["score"] for side in record["scores"]]


def test_a_best_of_three_opens_games_until_one_side_has_two():
    event = Event({"format": "single_elimination", "best_of": 3}, 2, bots=True, **SHORT)
    [final] = event.cards()
    assert max(side.score for side in final.sides) == 2
    assert len(final.games) == len(final.result.games)


@pytest.mark.parametrize(
    ("stage", "entries", "preset"),
    [("swiss", 5, "solo"), ("single_elimination", 5, "three"), ("rotating_partners", 5, "classic")],
)
def test_other_seatings_play_online_with_bots_filling_short_tables(stage, entries, preset):
    rules = {"preset": preset, "ending": {"max_hands": 1}}
    event = Event(stage, entries, bots=True, venue="online", rules=rules)
    assert (event.tournament.status, len(event.rows())) == ("finished", entries)


def test_duplicate_tables_play_the_same_cards_and_each_round_its_own():
    event = Event({"format": "duplicate", "options": {"deals": 2}}, bots=True, venue="online")

    def deals(card):
        hands = game_record(Game.objects.get(pk=card.games[0].id))["hands"]
        return str([(hand["dealer"], hand["dealt"]) for hand in hands])

    by_round = [{deals(card) for card in event.cards(round__number=n)} for n in (1, 2)]
    assert [len(seen) for seen in by_round] == [1, 1]
    assert by_round[0] != by_round[1]
    assert sum(row["points"] for row in event.rows()) == pytest.approx(200, abs=0.1)


def test_a_duplicate_round_is_closed_to_other_tables_until_it_ends():
    event = Event({"format": "duplicate", "options": {"deals": 1}}, venue="online")
    first, second = event.cards(called=True)
    game = Game.objects.get(pk=first.open_game.id)
    own, other = first.sides[0].players[0], second.sides[0].players[0]
    stand_ins.seat_bots_for_absent(
        tournament=event.tournament, match=first.match, by=event.organizer
    )
    work()
    assert (game_access(game, own).watch, game_access(game, own).seed) == (True, False)
    assert not any(game_access(game, v).watch for v in (other, event.organizer, AnonymousUser()))
    stand_ins.seat_bots_for_absent(
        tournament=event.tournament, match=second.match, by=event.organizer
    )
    work()
    assert (game_access(game, other).watch, game_access(game, other).seed) == (True, True)


def test_a_private_events_tables_are_closed_to_strangers():
    event = Event("single_elimination", visibility="private", **SHORT)
    game = table(event, "A", "D")
    assert game_access(game, event.entry("B").players[0]).watch
    assert not game_access(game, make_player()).watch


def test_a_match_begins_when_everyone_has_sat_with_partners_opposite():
    event = Event("single_elimination", **SHORT)
    game = table(event, "A", "D")
    assert [seat["name"] for seat in game_view(game, None)["seats"]] == ["A 1", "D 1", "A 2", "D 2"]
    assert event.match("A", "D").status == "ready"
    seat_everyone(game)
    assert event.match("A", "D").status == "playing"


def test_a_table_opens_at_its_time():
    later = timezone.now() + timedelta(hours=1)
    event = Event("single_elimination", starts_at=later, **SHORT)
    assert event.card("A", "D").games == []
    with time_machine.travel(later):
        work()
        game = table(event, "A", "D")
        arranging.schedule_match(
            match=event.match("A", "D"), starts_at=later + timedelta(days=1), by=event.organizer
        )
        work()
    assert (game_view(game, None)["status"], event.card("A", "D").games) == ("abandoned", [])


def test_a_person_is_never_seated_in_two_events():
    ada = make_player("ada")
    events = [Event("single_elimination", ["X"], start=False, **SHORT) for _ in range(2)]
    for event in events:
        team = Team([Who(username="ada"), Who(bot="standard")], "Ada's")
        field.enter_teams(tournament=event.tournament, teams=[team], by=event.organizer)
        event.start()
    assert [len(event.card("X").games) for event in events] == [1, 0]
    events[0].beat("X", "Ada's")
    assert table(events[1], "X").seats.filter(player=ada).exists()


def test_a_correction_reseats_an_open_table_but_asks_about_a_game_in_play():
    event = Event("single_elimination", **SHORT)
    event.play(2)
    unstarted = table(event, "A", "B")
    event.beat("D", "A")
    assert game_view(unstarted, None)["status"] == "abandoned"
    in_play = table(event, "D", "B")
    seat_everyone(in_play)
    with pytest.raises(LaterMatchesAffected):
        event.beat("A", "D")
    assert game_view(in_play, None)["status"] == "playing"
    event.beat("A", "D", later=Later.VOID)
    assert game_view(in_play, None)["status"] == "abandoned"
    assert game_view(table(event, "A", "B"), None)["side_names"] == ["A", "B"]


def test_a_withdrawal_stops_the_game_and_frees_the_other_side():
    event = Event("round_robin", **SHORT)
    card = event.cards(called=True)[0]
    game = Game.objects.get(pk=card.open_game.id)
    seat_everyone(game)
    withdrawals.withdraw(entry=event.entry(card.sides[0].name), by=event.organizer)
    work()
    assert game_view(game, None)["status"] == "abandoned"
    assert not card.sides[1].players[0].appearances.filter(live=True, side__match=card.id).exists()


def test_a_substitute_gets_the_seat_at_an_open_table():
    event = Event("single_elimination", **SHORT)
    substitutes.substitute_for_match(
        match=event.match("A", "D"),
        replaced=event.entry("A").players[0],
        who=Who(name="Sub"),
        by=event.organizer,
    )
    work()
    assert game_view(table(event, "A", "D"), None)["seats"][0]["name"] == "Sub"


def test_bots_stand_in_for_the_absent_and_the_result_confirms_itself():
    event = Event("single_elimination", ["People"], start=False, **SHORT)
    field.enter_teams(
        tournament=event.tournament, teams=[bot_team(event.tournament)], by=event.organizer
    )
    event.start()
    player = event.entry("People").players[0]
    with pytest.raises(Conflict, match="confirms itself"):
        enter_result(match=event.match("People"), claim=scores([500, 0]), by=player)
    handed = stand_ins.seat_bots_for_absent(
        tournament=event.tournament, match=None, by=event.organizer
    )
    work()
    assert (handed, event.tournament.status) == (2, "finished")
