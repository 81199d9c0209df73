import re

import pytest
from django.test import Client

from tests.events import GROUPS_THEN_PLAYOFF, make_organizer
from tests.tournaments.desk.running.desks import Desk, words
from tournaments.desk.prints.catalogue import PRINTS
from tournaments.hall.room import set_table_count
from tournaments.hall.table_cards import table_cards
from tournaments.players.links import link_for

pytestmark = pytest.mark.django_db

ROUTES = [f"print_{name}".replace("-", "_") for name in PRINTS]
PAGES = [*ROUTES, "print", "projector", "phones"]
NO_EXCHANGE = {"blind_nil_exchange": 0}


def printed(desk, name, **query):
    return desk.client.get(desk.url(f"print_{name}"), query)


def test_only_the_clubs_organizers_get_any_of_it():
    desk = Desk("swiss")
    for who, status in ((None, 302), (desk.entry("A").players[0], 302), (make_organizer(), 404)):
        client = Client()
        if who:
            client.force_login(who)
        assert {client.get(desk.url(name)).status_code for name in PAGES} == {status}


@pytest.mark.parametrize(
    ("stages", "entries", "settings"),
    [
        ("single_elimination", 0, {"start": False}),
        (GROUPS_THEN_PLAYOFF, 6, {}),
        ("double_elimination", 3, {}),
        ("rotating_partners", 5, {}),
        ("open_play", 5, {}),
        ("duplicate", 4, {"venue": "online"}),
    ],
)
def test_every_page_opens_in_any_format_and_keeps_names_as_text(stages, entries, settings):
    desk = Desk(stages, [f"<i>{n}" for n in range(entries)], name="<i>Cup", **settings)
    for name in PAGES:
        page = desk.client.get(desk.url(name))
        assert page.status_code == 200, name
        assert "<i>" not in page.text, name
        assert name == "phones" or "&lt;i&gt;Cup" in page.text, name


def test_pairings_are_alphabetical_with_the_bye_and_the_line_for_a_table():
    desk = Desk("swiss", ["zed", "Émile", "Bo", "al", "Fay"], start=False)
    set_table_count(tournament=desk.tournament, table_count=1, by=desk.organizer)
    desk.start()
    rows = printed(desk, "pairings").context["pairings"]
    assert [(row.name, row.where, row.opponents) for row in rows] == [
        ("al", "No. 1 in line", "Émile"),
        ("Bo", "Table 1", "zed"),
        ("Émile", "No. 1 in line", "al"),
        ("Fay", "Bye", ""),
        ("zed", "Table 1", "Bo"),
    ]
    players = printed(desk, "pairings", by="player").context["pairings"]
    assert [(row.name, row.detail) for row in players[:2]] == [("al 1", "al"), ("al 2", "al")]


def test_rotating_partners_are_each_listed_with_their_partner():
    rows = printed(Desk("rotating_partners"), "pairings").context["pairings"]
    partners = {row.name: row.partner for row in rows}
    assert list(partners) == list("ABCD")
    assert all(partners[partner] == name for name, partner in partners.items())


def test_an_earlier_round_can_be_printed_but_not_another_events():
    desk = Desk("swiss")
    first = desk.cards()[0].match.round_id
    desk.play(2)
    assert "Round 2" in words(printed(desk, "pairings"))
    assert "Round 1" in words(printed(desk, "pairings", round=first, by="table"))
    assert "has its result" in words(printed(desk, "score_sheets", round=first))
    for wrong in (Desk("swiss").cards()[0].match.round_id, "x", "9" * 30):
        assert printed(desk, "pairings", round=wrong).status_code == 404


@pytest.mark.parametrize(
    ("rules", "labels"),
    [
        ({}, ["Bid<br>A", "Bid<br>B", "Books<br>A", "Books<br>B", "Bags", "Points", "Total"] * 2),
        (
            {"seating": "solo", "bidding": NO_EXCHANGE, "scoring": {"bag_limit": None}},
            ["Bid", "Books", "Points", "Total"] * 4,
        ),
    ],
)
def test_a_blank_sheet_has_the_columns_of_its_rules(rules, labels):
    page = printed(Desk("swiss", rules=rules, start=False), "blank_sheet").text
    assert re.findall('<th scope="col">(.*?)</th>', page) == ["Hand", *labels]


def test_a_long_game_is_carried_onto_a_second_page():
    page = printed(Desk("swiss", rules={"ending": {"max_hands": 25}}), "blank_sheet").text
    assert re.findall(r'<th scope="row">(\d+)', page) == [str(n) for n in range(1, 26)]
    assert page.count("Carried forward") == page.count("Final score") == 2


def test_filled_sheets_are_one_for_each_game_in_order_of_table():
    page = printed(Desk({"format": "single_elimination", "best_of": 3}), "score_sheets")
    sheets = [(s.card.match.table.number, s.game, s.sides[0].name) for s in page.context["sheets"]]
    assert sheets == [
        (table, game, name) for table, name in ((1, "A"), (2, "B")) for game in (1, 2, 3)
    ]
    assert "A 1" in words(page)


@pytest.mark.parametrize(
    ("form", "entries", "pages"),
    [("single_elimination", 16, 1), ("single_elimination", 128, 9), ("double_elimination", 8, 2)],
)
def test_a_brackets_pages_hold_each_match_once(form, entries, pages):
    desk = Desk(form, entries)
    parts = printed(desk, "bracket").context["parts"]
    drawn = [at.box.match_id for part in parts for at in part.half.placements]
    assert sorted(drawn) == sorted(desk.tournament.matches.values_list("pk", flat=True))
    assert len(parts) == pages


def test_the_bracket_can_be_printed_before_the_draw():
    assert "Seed 4" in words(printed(Desk("single_elimination", start=False), "bracket"))


def test_prizes_go_with_the_final_placings_and_a_tie_shares_them():
    desk = Desk("single_elimination", prizes=["Cup", "Plate", "Spoon", "Fork"])
    assert not printed(desk, "standings").context["ranking"].has_prizes
    desk.play()
    page = printed(desk, "standings")
    assert "Final placings" in words(page)
    prizes = {each.name: each.prize for each in page.context["ranking"].placings}
    shared = "Shared: Spoon + Fork"
    assert prizes == {"A": "Cup", "B": "Plate", "C": shared, "D": shared}


def test_table_cards_carry_their_codes_unless_asked_not_to():
    desk = Desk("swiss")
    codes = [card.typed_code for card in table_cards(desk.tournament)]

    def shown(**query):
        return re.findall('class="code">(.*?)<', printed(desk, "table_cards", **query).text)

    assert len(codes) == 2
    assert (shown(), shown(table=2), shown(codes="no")) == (codes, codes[1:], [])


def test_a_slip_has_its_own_players_link_and_an_account_gets_none():
    desk = Desk("swiss")
    first, second = desk.entry("A").players
    second.set_password("their own secret")
    second.save()
    assert len(printed(desk, "slips").context["slips"]) == 7
    ((row, _code),) = printed(desk, "slips", q="a 1").context["slips"]
    assert link_for(first).token in row.address
