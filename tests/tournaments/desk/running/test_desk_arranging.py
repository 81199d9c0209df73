from datetime import UTC, datetime

import pytest

from tests.tournaments.desk.running.desks import Desk, words
from tournaments.desk.rules_form import RulesForm

pytestmark = pytest.mark.django_db


def test_a_match_is_rearranged_until_it_has_a_result():
    desk = Desk("single_elimination")
    match, other = desk.match("A"), desk.match("B")
    assert desk.offered("match", match.pk) == ["table", "time", "swap", "substitute"]
    desk.send("match", match.pk, action="table", number=2)
    desk.send(
        "match", match.pk, action="swap", first=match.sides.last().pk, second=other.sides.last().pk
    )
    desk.send(
        "match", match.pk, action="substitute", replaced=desk.entry("A").players[0].pk, who="Sub"
    )
    card = desk.card("A", "C")
    assert (card.match.table.number, card.sides[0].players[0].name) == (2, "Sub")
    desk.beat("A", "C")
    assert desk.offered("match", match.pk) == []
    assert "no longer possible" in words(desk.send("match", match.pk, action="table", number=5))


def test_a_bye_can_be_swapped_to_another_entry():
    desk = Desk("single_elimination", 3)
    match, bye = desk.match("B", "C"), desk.cards()[0].match
    desk.send(
        "match", match.pk, action="swap", first=match.sides.first().pk, second=bye.sides.first().pk
    )
    assert desk.pairs(round__number=1) == ["B", "A v C"]


def test_a_time_is_typed_in_the_tournaments_zone_and_must_exist():
    desk = Desk("single_elimination", time_zone="America/New_York")
    match = desk.match("A").pk
    for typed, cause in (("2027-03-14T02:30", "clocks change"), ("9999-12-31T23:00", "the year")):
        assert cause in words(desk.send("match", match, action="time", starts_at=typed))
    assert "19:00 EDT" in words(
        desk.send("match", match, action="time", starts_at="2027-03-16T19:00")
    )
    assert desk.match("A").starts_at == datetime(2027, 3, 16, 23, tzinfo=UTC)


def test_a_round_gets_a_time_and_rules_of_its_own_until_it_begins():
    desk = Desk("single_elimination")
    first, final = desk.cards()[0].match.round, desk.cards()[-1].match.round
    desk.send("round", final.pk, action="time", starts_at="2199-01-01T20:00")
    form = RulesForm(rules=final.rule_set)
    fields = {field.name: field.value() for field in form if field.value() not in (None, False)}
    fields |= {field.name: 0 for field in form if str(field.value()) == "0"}
    assert "Saved the rules" in words(
        desk.send("round", final.pk, **fields | {"rules.ending.target": 250})
    )
    final.refresh_from_db()
    assert (final.rule_set.ending.target, final.matches.get().starts_at.hour) == (250, 20)
    desk.play(limit=1)
    assert "its rules are fixed" in words(desk.open("round", first.pk))
    assert "has begun" in words(desk.send("round", first.pk, **fields))


def test_a_round_is_paired_by_name_or_seed_with_byes_and_their_points():
    desk = Desk("manual", ["Aces", "Us v Them", "Cuts", "Deuces", "Eights"])
    assert "Pair the next round" in words(desk.open("run"))
    assert 'data-written="#2"' in desk.open("pair").text
    points = {"bye_points": 1, "requested_points": 0.5}
    for tables, cause in (
        ("Aces v Nobody", "Line 1: no entry in this stage is called “Nobody”"),
        ("Aces v Cuts\naces v Deuces", "Line 2: Aces is already in this round"),
        ("Aces", "A table seats 2 entries"),
    ):
        assert cause in words(desk.send("pair", tables=tables, **points))
    desk.send("pair", tables="aces vs #2\r\n", byes="Cuts", requested="#4", **points)
    assert "no round to pair" in words(desk.open("pair"))
    desk.play()
    points = {row["entry"]["name"]: row["points"] for row in desk.rows()}
    assert points == {"Aces": 1, "Cuts": 1, "Deuces": 0.5, "Us v Them": 0, "Eights": 0}
