from django.utils import timezone

from gameplay.games import services
from gameplay.games.absence import absent_seats
from gameplay.games.models import Game
from tests.gameplay.games.tables import new_game, started_game


def away():
    return {each.seat: (timezone.now() - each.since).total_seconds() for each in absent_seats()}


def test_a_person_is_absent_until_they_sit(people, time):
    game = new_game(people)
    time.passes(10)
    services.sit(game=game, user=people[2])
    assert away() == {0: 10, 1: 10, 3: 10}
    assert absent_seats(Game.objects.exclude(pk=game.pk)) == []


def test_a_person_is_absent_from_when_a_bot_took_over(people, time):
    game = started_game(people)
    services.hand_to_bot(game=game, seat=1, by=None)
    time.passes(10)
    services.hand_to_bot(game=game, seat=3, by=None)
    time.passes(4)
    assert (away(), absent_seats()[0].has_sat) == ({1: 14, 3: 4}, True)
    services.sit(game=game, user=people[1])
    assert away() == {3: 4}


def test_a_stand_in_for_a_no_show_does_not_restart_the_count_but_a_substitute_does(people, time):
    game = new_game(people[:2])
    services.sit(game=game, user=people[0])
    time.passes(10)
    services.hand_to_bot(game=game, seat=1, by=None)
    time.passes(2)
    assert (away(), absent_seats()[0].has_sat) == ({1: 12}, False)
    services.replace_player(game=game, seat=1, player_id=people[2].pk, name="Cy")
    assert away() == {1: 0}


def test_pauses_and_downtime_count_against_nobody(people, time):
    game = new_game(people[:2])
    services.sit(game=game, user=people[0])
    time.passes(4)
    time.passes_with_the_site_down(100)
    assert away() == {1: 4}
    time.sweep()
    services.pause_game(game=game)
    time.passes_with_the_site_down(50)
    time.passes(6)
    assert away() == {}
    services.resume_game(game=game)
    time.passes(2)
    time.passes_with_the_site_down(70)
    time.sweep()
    services.hand_to_bot(game=game, seat=1, by=None)
    assert away() == {1: 6}


def test_a_game_that_is_over_has_no_absentees(people):
    services.abandon_game(game=new_game(people), reason="Rain.")
    assert absent_seats() == []


def test_the_number_of_queries_does_not_grow_with_the_games(people, django_assert_num_queries):
    for _ in range(5):
        new_game(people)
    with django_assert_num_queries(3):
        assert len(absent_seats()) == 20
