"""The table in an ordinary game: seatings, touch, keyboard, reloads and the ends of things."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import play_until, read, take_seat, take_turn
from tests.browser.table_games import BOT, OPEN, Guest

pytestmark = pytest.mark.browser

ONE_HAND = {"ending": {"max_hands": 1, "tie": "draw"}}
INDEX = {"x": 18, "y": 22}
# From where the cards are going, since they may still be on their way there.
NARROWEST_STRIP = """() => {
  const cards = [...document.querySelectorAll("#hand .hand-card")];
  for (const card of cards) for (const move of card.getAnimations()) move.finish();
  const lefts = cards.map((card) => new DOMMatrix(getComputedStyle(card).transform).e);
  const gaps = lefts.slice(1).map((left, i) => left - lefts[i]);
  return Math.min(360, ...gaps.filter((gap) => gap > 0));
}"""


def cards_in(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "all => all.map(e => e.dataset.card)"
    )


def my_turn_to_play(table):
    return table.my_turn and table.phase == "play"


def shown_scores(page, selector):
    return [int(text.replace("−", "-")) for text in page.locator(selector).all_inner_texts()]


@pytest.mark.parametrize(
    ("preset", "players"),
    [
        ("standard", 4),
        ("solo", 4),
        ("six", 6),
        ("three", 3),
        ("dummy", 3),
        ("two", 2),
        ("new_york", 4),
    ],
)
def test_a_hand_is_played_on_a_small_phone_and_its_score_explained(site, new_page, preset, players):
    page = new_page(width=360, height=640)
    ada = Guest(site, page)
    ada.play_bots({"preset": preset}, players=players)

    def turn_without_scrolling(page, table):
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert page.evaluate(size) == [360, 640], table
        if table.phase == "play":
            assert page.evaluate(NARROWEST_STRIP) >= 44, table
        take_turn(page, table)

    play_until(page, lambda table: table.summary_is_open, turn=turn_without_scrolling)

    view = ada.view()
    summary = view["previous"]["summary"]
    assert shown_scores(page, "#summary h3 .points") == [side["points"] for side in summary]
    assert shown_scores(page, "#scores .score") == view["display_scores"]
    for line in summary[0]["lines"]:
        expect(page.locator("#summary .side-0")).to_contain_text(line["text"])


def test_a_game_is_played_to_its_end_by_keyboard_alone(site, new_page):
    page = new_page()
    ada = Guest(site, page)
    ada.play_bots(ONE_HAND)

    def by_keyboard(page, table):
        if table.phase == "bid":
            if not page.locator("#controls input:focus").count():
                page.keyboard.press("Tab")
            for _ in range(3):
                page.keyboard.press("ArrowRight")
        else:
            page.keyboard.press("ArrowRight")
            page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")

    play_until(page, lambda table: table.status == "finished", turn=by_keyboard)

    view = ada.view()
    assert view["previous"]["bids"][0] == 3
    expect(page.locator("#ending-title")).to_be_focused()
    expect(page.locator("#ending-reason")).to_have_text(view["end_reason"])
    assert sorted(shown_scores(page, "#ending-scores b")) == sorted(view["display_scores"])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert shown_scores(page, "#sheet td b") == view["display_scores"]


def test_every_card_is_laid_in_order_however_many_moves_a_view_brings(site, new_page):
    page = new_page(reduced_motion="no-preference")
    ada = Guest(site, page)
    ada.play_bots({})
    page.evaluate("""() => {
        window.laid = [];
        new MutationObserver((changes) => laid.push(
            ...changes.flatMap((change) => [...change.addedNodes])
                .map((slot) => slot.firstChild.dataset.card)
        )).observe(document.getElementById("trick"), {childList: true});
    }""")

    play_until(page, lambda table: table.summary_is_open)

    tricks = ada.view()["previous"]["tricks"]
    assert page.evaluate("laid") == [play["card"] for trick in tricks for play in trick["plays"]]


def test_a_reload_in_mid_trick_returns_to_the_same_moment(site, new_page):
    page = new_page(width=390)
    ada = Guest(site, page)
    ada.play_bots({})
    play_until(
        page, lambda table: my_turn_to_play(table) and table.tricks and cards_in(page, "#trick")
    )
    before = page.locator("#board .cloth").inner_text(), cards_in(page, "#board")

    page.reload()

    assert read(page).my_turn
    assert (page.locator("#board .cloth").inner_text(), cards_in(page, "#board")) == before
    page.get_by_role("button", name="Last trick").click()
    last = ada.view()["tricks"][-1]["plays"]
    assert cards_in(page, "#last-trick") == [play["card"] for play in last]


def test_a_barred_card_says_why_and_a_legal_one_takes_two_taps(site, new_page):
    page = new_page(width=390, has_touch=True)
    ada = Guest(site, page)
    ada.play_bots({})
    play_until(page, lambda table: my_turn_to_play(table) and page.locator(".barred").count())
    view = ada.view()

    barred = page.locator(".barred").first
    barred.tap(position=INDEX, force=True)
    expect(page.locator("#prompt")).to_have_text(view["why_not"][barred.get_attribute("data-card")])

    card = page.locator(f"#hand button[data-card='{view['legal'][0]['card']}']")
    card.tap(position=INDEX)
    expect(page.locator("#prompt")).to_contain_text("Tap it again")
    assert ada.view()["seq"] == view["seq"]
    card.tap(position=INDEX)
    expect(card).to_have_count(0)


def test_options_sort_the_hand_play_forced_cards_and_are_remembered(site, new_page):
    page = new_page()
    ada = Guest(site, page)
    ada.play_bots({"preset": "joker_joker_deuce_deuce"})
    hand = ada.view()["hand"]
    assert cards_in(page, "#hand") == hand

    page.get_by_role("button", name="Options").click()
    page.get_by_label("Sort my cards").select_option("low-right")
    page.get_by_label("Play my only legal card for me").check()
    page.reload()
    read(page)
    assert cards_in(page, "#hand") == hand[::-1]

    def unless_forced(page, table):
        if (
            table.phase != "play"
            or page.evaluate("document.querySelectorAll('.playable').length") > 1
        ):
            take_turn(page, table)

    play_until(page, lambda table: table.summary_is_open, turn=unless_forced)


def test_a_move_made_while_the_connection_is_down_arrives_when_it_mends(site, new_page):
    page = new_page(width=390)
    ada = Guest(site, page)
    ada.play_bots({})

    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    take_turn(page, read(page))
    page.context.set_offline(False)

    expect(page.get_by_text("Connection lost")).to_be_hidden()
    play_until(page, my_turn_to_play, turn=lambda page, table: None)
    assert ada.view()["bids"][0] == 3


def test_a_friend_joins_by_the_link_and_a_spectator_sees_no_hand(site, new_page):
    ada, ben, watcher = Guest(site, new_page()), new_page(width=390), new_page(width=390)
    ada.open(ada.create({}, [OPEN, BOT, OPEN, BOT], turn_seconds=60))
    ada.page.get_by_role("button", name="Join this table").click()
    take_seat(ada.page)
    link = ada.page.get_by_label("Send this link").input_value()

    ben.goto(link)
    ben.get_by_label("Your name").fill("<b>Ben</b>")
    ben.get_by_role("button", name="Join this table").click()
    expect(ada.page.locator("#lobby-seats")).to_contain_text("<b>Ben</b>")
    take_seat(ben)
    watcher.goto(link)
    play_until([ada.page, ben], lambda table: table.tricks == 1 and table.my_turn)

    expect(watcher.get_by_text("You are watching")).to_be_visible()
    expect(watcher.locator(".on-turn[data-seat='0'] .clock")).to_have_text(re.compile(r"\d:\d\d"))
    assert cards_in(watcher, "#hand") == []
    assert len(cards_in(ada.page, "#hand")) == 12


def test_a_practice_game_deals_at_once(site, new_page):
    page = new_page(width=390)
    page.goto(f"{site.url}/play/")
    page.get_by_role("button", name="Open the table").locator("visible=true").first.click()

    expect(page.locator("#hand button")).to_have_count(13)


def test_a_player_takes_their_seat_back_from_a_stand_in(site, new_page):
    ada, ben = Guest(site, new_page(width=390)), Guest(site, new_page(), "Ben")
    game = ada.create({"preset": "two"}, [OPEN, OPEN], turn_seconds=2, bank_seconds=0)
    ada.sit(game)
    ada.open(game)
    ben.sit(game)
    ben.open(game)
    # Ben keeps drawing, or two bots would finish the game before Ada is back.
    play_until(ben.page, lambda _: ada.page.get_by_text("A bot is playing for you").is_visible())

    with ada.page.expect_response("**/sit/") as sitting:
        ada.page.get_by_role("button", name="Take my seat back").click()

    assert sitting.value.json()["seats"][0]["stand_in"] is False
