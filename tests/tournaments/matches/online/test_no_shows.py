import pytest

from gameplay.games import services
from gameplay.games.selectors import game_view
from tests.events import work
from tests.match_day import ABSENCE, GRACE, OnlineEvent
from tournaments.matches import stand_ins
from tournaments.matches.field import set_resting
from tournaments.matches.models import Appearance
from tournaments.matches.online import directing
from tournaments.matches.online.forecast import forecast
from tournaments.matches.withdrawals import withdraw

FORFEIT = {"no_show": "forfeit"}
BEST_OF_THREE = {"format": "single_elimination", "best_of": 3}


def test_a_bot_takes_a_late_partners_seat_after_the_grace_and_gives_it_back(clock):
    event = OnlineEvent()
    event.sit_everyone(but=["A 2"])
    clock.passes(GRACE - 1)
    assert event.game("A").status == "waiting"
    clock.passes(1)
    assert (event.game("A").status, event.stand_ins("A")) == ("playing", ["A 2"])
    clock.passes(2 * ABSENCE)
    event.sit("A 2")
    assert (event.game("A").status, event.stand_ins("A")) == ("playing", [])


def test_a_side_held_by_bots_forfeits_when_nobody_comes_in_time(clock):
    event = OnlineEvent()
    event.sit("B 1", "B 2")
    clock.passes(GRACE)
    assert event.stand_ins("A") == ["A 1", "A 2"]
    clock.passes(ABSENCE - 1)
    assert event.champion is None
    clock.passes(1)
    assert (event.forfeited("A"), event.champion) == (["A"], "B")
    assert game_view(event.game("A"), None)["end_reason"] == "Forfeited for absence: A."


def test_bots_cannot_win_for_a_side_that_never_came(clock):
    event = OnlineEvent()
    event.sit("B 1", "B 2")
    clock.passes(GRACE)
    for name in ("B 1", "B 2"):
        services.concede(game=event.game("A"), user=event.player(name))
    work()
    assert game_view(event.game("A"), None)["winner"] == 0
    assert (event.forfeited("A"), event.champion) == (["A"], "B")


def test_an_empty_table_waits_for_latecomers_and_then_both_sides_forfeit(clock):
    event = OnlineEvent(entries=4)
    clock.passes(GRACE + ABSENCE - 1)
    assert [game.status for game in event.open_games()] == ["waiting"] * 2
    event.sit("B 1")
    clock.passes(1)
    assert (event.forfeited("A", "D"), event.forfeited("B", "C")) == (["A", "D"], ["C"])
    assert event.champion == "B"


def test_a_side_that_walks_away_forfeits_but_not_while_one_of_it_is_back(clock):
    event = OnlineEvent()
    event.sit_everyone()
    for seat in (0, 2):
        services.hand_to_bot(game=event.game("A"), seat=seat, by=None)
    clock.passes(ABSENCE - 1)
    event.sit("A 2")
    clock.passes(ABSENCE)
    services.hand_to_bot(game=event.game("A"), seat=2, by=None)
    clock.passes(ABSENCE - 1)
    assert event.champion is None
    clock.passes(1)
    assert event.champion == "B"


@pytest.mark.parametrize(
    ("missing", "forfeited"),
    [(["A 2"], ["A"]), (["A 1", "A 2"], ["A"]), (["A 1", "B 1"], ["A", "B"])],
)
def test_the_organizer_can_have_a_side_with_anyone_missing_forfeit(clock, missing, forfeited):
    event = OnlineEvent(terms=FORFEIT)
    event.sit_everyone(but=missing)
    clock.passes(GRACE)
    assert (event.forfeited("A"), event.tournament.status) == (forfeited, "finished")
    assert not Appearance.objects.filter(live=True).exists()


def test_each_game_of_a_match_has_its_own_grace(clock):
    event = OnlineEvent(BEST_OF_THREE, terms=FORFEIT)
    event.sit_everyone()
    clock.passes(GRACE)
    directing.award_game(match=event.match("A"), winner=0, by=event.organizer)
    work()
    event.sit("B 1", "B 2")
    clock.passes(GRACE - 1)
    assert event.champion is None
    clock.passes(1)
    assert event.champion == "B"


def test_nobody_forfeits_for_a_partner_they_were_drawn_with(clock):
    event = OnlineEvent("rotating_partners", 4, terms=FORFEIT)
    event.sit_everyone(but=["A 1"])
    clock.passes(GRACE)
    [game] = event.open_games()
    assert (game.status, game.seats.get(has_stand_in=True).name) == ("playing", "A 1")


@pytest.mark.parametrize(("preset", "sides"), [("three", 3), ("solo", 4)])
def test_at_a_larger_table_the_others_play_on_and_the_absent_side_is_last(clock, preset, sides):
    rules = {"preset": preset, "ending": {"max_hands": 1, "tie": "draw"}}
    event = OnlineEvent(
        {"format": "swiss", "options": {"rounds": 1}}, sides, rules=rules, terms=FORFEIT
    )
    absent, game = event.player("A 1"), event.game("A")
    event.sit_everyone(but=["A 1"])
    clock.passes(GRACE)
    assert game_view(game, absent)["seat"] is None
    assert not absent.appearances.filter(live=True).exists()
    event.take_turns()
    places = {side.name: side.place for side in event.card("A").sides}
    assert places.pop("A") == sides > max(places.values())


def test_open_play_rests_an_absent_entry_until_it_rejoins(clock):
    event = OnlineEvent("open_play", terms=FORFEIT)
    event.sit("B 1", "B 2")
    clock.passes(GRACE)
    assert [entry.resting for entry in event.tournament.entries.all()] == [True, False]
    assert not event.open_games()
    set_resting(entry=event.entry("A"), resting=False, by=event.player("A 1"))
    work()
    assert len(event.open_games()) == 1


def test_time_with_the_site_down_or_the_table_paused_is_not_lateness(clock):
    event = OnlineEvent(terms=FORFEIT)
    event.sit("B 1", "B 2")
    clock.passes(GRACE - 20)
    clock.passes_with_the_site_down(3600)
    clock.passes(10)
    directing.pause_table(match=event.match("A"), by=event.organizer)
    clock.passes(3600)
    directing.resume_table(match=event.match("A"), by=event.organizer)
    clock.passes(9)
    assert event.champion is None
    clock.passes(1)
    assert event.champion == "B"


def test_bots_that_an_organizer_lets_play_cause_no_forfeit_in_any_game_of_the_match(clock):
    event = OnlineEvent(BEST_OF_THREE, terms=FORFEIT)
    event.sit("B 1", "B 2")
    stand_ins.seat_bots_for_absent(tournament=event.tournament, match=None, by=event.organizer)
    for _game in range(2):
        event.sit("B 1", "B 2")
        clock.passes(2 * (GRACE + ABSENCE))
        assert event.stand_ins("A") == ["A 1", "A 2"]
        for name in ("B 1", "B 2"):
            services.concede(game=event.game("A"), user=event.player(name))
        work()
    assert (event.champion, event.card("A").result.outcome) == ("A", "played")


def test_the_only_person_at_a_table_is_not_told_that_others_might_start_without_them(clock):
    event = OnlineEvent()
    seats = event.game("A").seats
    assert [line.measure for line in forecast(event.match("A"))] == ["bot", "forfeit"]
    seats.exclude(name="A 1").update(bot_level="easy")
    assert [line.measure for line in forecast(event.match("A"))] == ["forfeit"]


def test_the_table_is_told_what_will_happen_and_when(clock):
    event = OnlineEvent()
    opened = event.game("A").created_at
    event.sit("B 1")
    told = [(line.text, (line.at - opened).seconds) for line in forecast(event.match("A"))]
    assert told == [
        ("A bot sits in for A 1, A 2, B 2.", GRACE),
        ("The match is forfeited by A, unless they come to the table.", GRACE + ABSENCE),
    ]


def test_a_side_that_walks_away_forfeits_though_one_of_it_had_offered_to_concede(clock):
    rules = {"preset": "six", "ending": {"max_hands": 3}}
    event = OnlineEvent({"format": "swiss", "options": {"rounds": 1}}, 3, rules=rules)
    event.sit_everyone()
    game = event.game("A")
    services.concede(game=game, user=event.player("A 2"))
    for seat in game.seats.filter(name__in=["A 1", "A 2"]):
        services.hand_to_bot(game=game, seat=seat.index, by=None)
    clock.passes(ABSENCE)
    assert "Forfeited for absence: A." in event.tournament.history.first().summary
    assert Appearance.objects.filter(live=True).count() == 4


@pytest.mark.parametrize("had_conceded", [False, True])
def test_an_entry_disqualified_at_a_larger_table_loses_its_seat_and_is_last(clock, had_conceded):
    rules = {"preset": "three", "ending": {"max_hands": 1}}
    event = OnlineEvent(BEST_OF_THREE, 3, rules=rules)
    event.sit_everyone()
    match, cheat = event.match("A"), event.player("A 1")
    directing.award_game(match=match, winner=0, by=event.organizer)
    work()
    event.sit_everyone()
    game = event.game("A")
    if had_conceded:
        services.concede(game=game, user=cheat)
    withdraw(entry=event.entry("A"), disqualified=True, by=event.organizer)
    work()
    assert not cheat.appearances.filter(live=True).exists()
    assert had_conceded or game_view(game, cheat)["hand"] is None
    while event.open_games():
        directing.award_game(match=match, winner=1, by=event.organizer)
        work()
    assert [side.place for side in event.card("A").sides] == [3, 1, 2]
