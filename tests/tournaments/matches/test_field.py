import pytest

from gameplay.refusals import Conflict, Invalid
from tests.events import GROUPS_THEN_PLAYOFF, Event, work
from tournaments.events.models import Tournament
from tournaments.events.people import Who
from tournaments.matches import field, late_entries, rulings, substitutes, withdrawals
from tournaments.matches.corrections import LaterMatchesAffected
from tournaments.matches.stand_ins import seat_bots_for_absent

pytestmark = pytest.mark.django_db

SWISS = {"format": "swiss", "options": {"rounds": 3}}


def act(service, event, name, **arguments):
    service(entry=event.entry(name), by=event.organizer, **arguments)
    work()


def points(event):
    return {row["entry"]["name"]: row["points"] for row in event.rows()}


def test_reseeding_redraws_until_a_result_is_in():
    event = Event("single_elimination")
    order = [event.entry(name).pk for name in "DCAB"]
    field.reseed(tournament=event.tournament, order=order, by=event.organizer)
    assert event.pairs(round__number=1) == ["D v B", "C v A"]
    event.beat("B", "D")
    with pytest.raises(Conflict, match="A result is in"):
        field.reseed(
            tournament=event.tournament, order=Tournament.Seeding.RANDOM, by=event.organizer
        )
    assert event.card("B", "D").result.version == 1


def test_a_seeding_must_list_every_entry_once():
    event = Event("round_robin", start=False)
    with pytest.raises(Invalid, match="each of the 4"):
        field.reseed(tournament=event.tournament, order=[event.entry("A").pk], by=event.organizer)
    field.reseed(tournament=event.tournament, order=Tournament.Seeding.RANDOM, by=event.organizer)
    assert [entry.seed for entry in event.tournament.entries.all()] == [1, 2, 3, 4]


def test_a_withdrawn_entry_forfeits_in_both_halves_of_a_double_elimination():
    event = Event("double_elimination")
    act(withdrawals.withdraw, event, "D")
    event.beat("B", "C")
    outcomes = [card.result.outcome for card in event.cards(sides__entries=event.entry("D"))]
    assert outcomes == ["forfeit", "forfeit"]
    assert event.pairs(called=True) == ["A v B"]


@pytest.mark.parametrize("auto_advance", [True, False])
@pytest.mark.parametrize("stages", [SWISS, "double_elimination", GROUPS_THEN_PLAYOFF, "open_play"])
def test_the_event_ends_when_everyone_withdraws(stages, auto_advance):
    event = Event(stages, 6, auto_advance=auto_advance)
    event.play(3)
    for name in "ABCDEF":
        if event.tournament.status == "running":
            act(withdrawals.withdraw, event, name)
    assert (event.tournament.status, len(event.rows())) == ("finished", 6)


def test_an_annulled_entrys_match_counts_for_nobody():
    event = Event("round_robin")
    event.beat("D", "A")
    act(withdrawals.withdraw, event, "A", annul=True)
    assert points(event) == dict.fromkeys("ABCD", 0)
    assert event.play() == 3


def test_only_a_round_robin_annuls():
    with pytest.raises(Invalid, match="only in a round robin"):
        act(withdrawals.withdraw, Event(SWISS), "A", annul=True)


def test_withdrawing_after_the_cut_leaves_the_groups_as_they_were():
    event = Event(GROUPS_THEN_PLAYOFF, 6)
    event.play(6)
    groups = event.order(1)
    act(withdrawals.withdraw, event, "A")
    event.beat("B", "C", (555, 0), match=event.match("B", "C", round__stage__number=1))
    assert event.order(1) == groups
    assert event.card("A", round__stage__number=2).result.outcome == "forfeit"


def test_reinstating_gives_the_matches_back_unless_play_has_gone_on():
    event = Event("single_elimination")
    act(withdrawals.withdraw, event, "A")
    act(withdrawals.reinstate, event, "A")
    assert event.match("A", "D").status == "ready"
    act(withdrawals.withdraw, event, "A")
    event.play()
    with pytest.raises(LaterMatchesAffected):
        act(withdrawals.reinstate, event, "A")
    act(withdrawals.reinstate, event, "A", void_later=True)
    assert event.pairs(called=True) == ["A v D"]


@pytest.mark.parametrize("stage", ["single_elimination", SWISS])
def test_a_late_entry_takes_a_bye(stage):
    event = Event(stage, 7)
    event.enter("Late")
    assert event.match("Late").status == "ready"
    event.play()
    assert (event.tournament.status, len(event.rows())) == ("finished", 8)


def test_a_late_entry_is_refused_whole_where_the_draw_is_full():
    event = Event("single_elimination")
    with pytest.raises(Conflict, match="no free bye"):
        event.enter("Late")
    assert event.tournament.entries.count() == 4


def test_a_beaten_entry_buys_back_into_a_bye():
    event = Event("single_elimination", 7)
    event.beat("B", "G")
    act(late_entries.buy_back, event, "G")
    assert event.match("A", "G").status == "ready"
    event.play()
    assert (event.champion, len(event.rows())) == ("A", 7)


def test_adjusted_points_count_and_show_their_reason():
    event = Event("round_robin")
    event.play()
    act(rulings.adjust_points, event, "A", points=-1.5, reason="Late twice")
    assert event.champion == "B"
    assert event.rows()[1]["adjustments"] == [{"points": -1.5, "reason": "Late twice"}]


def test_a_requested_bye_and_keeping_apart_shape_the_next_swiss_round():
    event = Event(SWISS, 7, start=False)
    act(rulings.request_bye, event, "G", round_number=1, points=0.5)
    act(rulings.keep_apart, event, "A", others=[event.entry("D")])
    event.start()
    assert points(event)["G"] == 0.5
    assert not {"A v D", "D v A"} & set(event.pairs())
    with pytest.raises(Conflict, match="Round 1 has been drawn"):
        act(rulings.request_bye, event, "A", round_number=1, points=0)


def names(card, side_name):
    return [p.name for side in card.sides if side.name == side_name for p in side.players]


def test_history_keeps_who_really_played():
    event = Event("round_robin")
    first = event.entry("A").players[0]
    substitutes.substitute_for_match(
        match=event.match("A", "D"), replaced=first, who=Who(name="Once"), by=event.organizer
    )
    event.beat("A", "D")
    event.beat("A", "C")
    act(substitutes.substitute_for_good, event, "A", replaced=first, who=Who(name="For good"))
    assert [names(event.card("A", other), "A") for other in "DCB"] == [
        ["Once", "A 2"],
        ["A 1", "A 2"],
        ["For good", "A 2"],
    ]


def test_a_player_with_a_match_of_their_own_is_no_substitute():
    event = Event("single_elimination")
    with pytest.raises(Conflict, match="B 1 still has a match"):
        substitutes.substitute_for_match(
            match=event.match("A", "D"),
            replaced=event.entry("A").players[0],
            who=Who(name="B 1"),
            by=event.organizer,
        )


@pytest.mark.django_db(transaction=True)
def test_reinstating_in_duplicate_reopens_only_a_round_whose_deals_are_still_closed():
    event = Event({"format": "duplicate", "options": {"deals": 1}}, venue="online")
    ours, theirs = event.cards(round__number=1)
    name = ours.sides[0].name
    act(withdrawals.withdraw, event, name)
    act(withdrawals.reinstate, event, name)
    assert event.card(pk=ours.id).result is None

    act(withdrawals.withdraw, event, name)
    seat_bots_for_absent(tournament=event.tournament, match=theirs.match, by=event.organizer)
    work()
    act(withdrawals.reinstate, event, name)
    assert [side.forfeited for side in event.card(pk=ours.id).sides] == [True, False]
    assert event.card(name, round__number=2).result is None
