"""Each step that some house rule adds has a control that does what it says."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import play_until, take_turn
from tests.browser.table_games import BOT, OPEN, Guest

pytestmark = pytest.mark.browser

INDEX = {"x": 18, "y": 22}


@pytest.fixture
def ada(site, new_page):
    return Guest(site, new_page(width=360, height=640))


@pytest.fixture
def partners(site, new_page, ada):
    """Seats Ada opposite Ben, for steps where the partner's answer matters."""

    def seat(rules):
        ben = Guest(site, new_page(width=390), "Ben")
        game = ada.create(rules, [OPEN, BOT, OPEN, BOT])
        for guest in (ada, ben):
            guest.sit(game)
        for guest in (ada, ben):
            guest.open(game)
        return ada.page, ben.page

    return seat


def my_turn(phase):
    return lambda table: table.my_turn and table.phase == phase


def offers(kind):
    return lambda view: any(action["type"] == kind for action in view["legal"])


def press(page, *names):
    for name in names:
        page.locator("#controls").get_by_role("button", name=name).click()


def pick(page, number):
    page.get_by_role("radio", name=str(number), exact=True).check()


def choose_cards(page, count):
    cards = page.locator("#hand button").all()[:count]
    for card in cards:
        expect(page.locator("#controls .primary")).to_be_disabled()
        card.click(position=INDEX)
    return [card.get_attribute("data-card") for card in cards]


def test_blind_nil_is_bid_unseen_and_two_cards_are_exchanged(ada):
    ada.play_bots({"bidding": {"blind_behind": 0}})
    expect(ada.page.locator("#hand .back")).to_have_count(13)
    press(ada.page, "Blind nil", "Confirm: Blind nil")
    play_until(ada.page, my_turn("exchange"))
    given = choose_cards(ada.page, 2)
    press(ada.page, "Pass 2 cards")

    expect(ada.page.locator("#hand .fresh")).to_have_count(2)
    view = ada.view()
    assert (view["bids"][0], sorted(view["passed"])) == ("blind_nil", sorted(given))


def test_a_blind_contract_needs_the_partners_yes_and_may_come_out(ada, partners):
    bidding = {"blind_behind": 0, "blind_min": 6, "blind_come_out": True}
    pages = partners({"preset": "joker_joker_deuce_deuce", "bidding": bidding})
    done = []

    def go_blind_then_come_out(page, table):
        done.append(table.phase)
        if table.phase == "blind":
            press(page, "Bid blind")
            pick(page, 7)
            press(page, "Confirm blind bid")
        elif table.phase == "answer":
            expect(page.locator("#notes")).to_contain_text("Blind 7?")
            press(page, "Yes")
        else:
            expect(page.locator("#scores .mine")).to_contain_text("Blind 7")
            press(page, "Come out", "Confirm: Come out")

    play_until(pages, lambda table: "come_out" in done, turn=go_blind_then_come_out)

    assert done == ["blind", "answer", "come_out"]
    expect(ada.page.locator("#scores .mine")).to_contain_text("10")


def test_partners_announce_possibles_fix_a_contract_and_raise_it(ada, partners):
    pages = partners({"preset": "joker_joker_deuce_deuce", "bidding": {"second_round": True}})

    def bid_together(page, table):
        if table.phase == "announce":
            press(page, *["Sure tricks: one more"] * 2, "Possibles: one more", "2, maybe 3")
        elif table.phase == "contract":
            pick(page, 5)
            press(page, "Confirm Bid")
        elif table.phase == "raise":
            pick(page, 7)
            press(page, "Raise")

    play_until(pages, lambda table: table.phase == "play", turn=bid_together)

    view = ada.view()
    assert view["announcements"][0] == view["announcements"][2] == {"sure": 2, "possible": 1}
    assert view["contracts"][0] == 7


def test_partners_pass_three_cards(ada):
    ada.play_bots({"deck": {"pass_cards": 3}})
    given = choose_cards(ada.page, 3)
    press(ada.page, "Pass 3 cards")

    expect(ada.page.locator("#hand .fresh")).to_have_count(3)
    assert sorted(ada.view()["passed"]) == sorted(given)


def test_the_high_bid_takes_the_spare_cards_and_discards(ada, partners):
    pages = partners({"deck": {"top_trumps": ["BJ", "LJ"], "spare_cards": "high_bid"}})
    discards = []

    def give_both_to_ada(page, table):
        if table.phase == "bid":
            pick(page, 9)
            press(page, "Confirm Bid")
        elif table.phase == "spare":
            press(page, "Take it myself" if page is ada.page else "Give it to Ada")
        elif table.phase == "discard":
            discards.extend(choose_cards(page, 2))
            press(page, "Discard 2 cards")

    play_until(pages, lambda table: table.phase == "play", turn=give_both_to_ada)

    assert len(discards) == 2
    assert sorted(ada.view()["discarded"]) == sorted(discards)


def test_the_french_cut_gives_a_chosen_card_to_each_seat(ada):
    ada.play_bots({"deck": {"french_cut": True}}, first_turn=offers("give"))
    turned_up = ada.view()["cut_cards"]

    play_until(ada.page, my_turn("bid"))

    assert [gift["card"] for gift in ada.view()["cut_given"]] == turned_up
    expect(ada.page.locator("#notes .chip")).to_have_count(4)


def test_a_misdeal_is_called_after_asking_the_partner(ada):
    hands = ["no_spades", "one_spade", "long_suit", "no_faces"]
    ada.play_bots({"deck": {"misdeal": hands}}, first_turn=offers("misdeal"))
    before = ada.view()

    press(ada.page, "Ask my partner")
    expect(ada.page.locator("#notes")).to_contain_text("Ada asked: A new deal?")
    press(ada.page, "Call a misdeal")

    play_until(ada.page, my_turn("misdeal"))
    expect(ada.page.locator("#notes")).to_contain_text("called a misdeal")
    assert ada.view()["redeals"] > before["redeals"]


def test_a_call_is_explained_and_then_shown_to_the_table(ada, partners):
    mine, his = partners({"bidding": {"calls": ["little_bemo"]}})
    play_until([mine, his], my_turn("calls"))
    press(mine, "Little bemo")
    expect(mine.locator("#controls")).to_contain_text("the first six tricks")
    press(mine, "Confirm: Little bemo")

    expect(his.locator("#notes")).to_contain_text("Ada called Little bemo")


def test_a_double_nil_waits_for_the_partners_yes(ada, partners):
    pages = partners({"bidding": {"calls": ["double_nil"]}})

    def agree_on_double_nil(page, table):
        if table.phase == "bid":
            press(page, "Double nil", "Confirm: Double nil")
        elif table.phase == "answer":
            press(page, "Yes")
        else:
            take_turn(page, table)

    play_until(pages, lambda table: table.phase == "play", turn=agree_on_double_nil)

    for page in pages:
        expect(page.locator("#notes")).to_contain_text("called Double nil")


def test_the_two_player_draw_keeps_or_discards_the_card_shown(ada):
    ada.play_bots({"preset": "two"}, players=2)
    drawn = ada.page.locator("#controls [data-card]")
    kept = drawn.get_attribute("data-card")
    press(ada.page, "Keep this card")
    refused = drawn.get_attribute("data-card")
    press(ada.page, "Take the next instead")

    expect(ada.page.locator("#hand button")).to_have_count(2)
    view = ada.view()
    assert kept in view["hand"]
    assert refused in view["discarded"]


@pytest.mark.parametrize(("preset", "players"), [("dummy", 3), ("super", 4)])
def test_the_high_bidder_plays_the_dummys_cards(ada, preset, players):
    ada.play_bots({"preset": preset}, players=players)
    pick(ada.page, 13)
    press(ada.page, "Confirm Bid")

    play_until(ada.page, lambda table: table.tricks == 2)

    expect(ada.page.locator("#dummy-title")).to_contain_text("you play these cards")
    assert ada.page.locator("#dummy-hand button").count() in (10, 11)
