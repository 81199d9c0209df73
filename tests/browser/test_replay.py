"""The replay page, and the check of the deal in the browser."""

import hashlib
import hmac
import json

import pytest
from playwright.sync_api import expect

from gameplay.games.verifying import verify
from tests.browser.table_games import BOT, Guest
from tests.servers import wait_for

pytestmark = pytest.mark.browser

TWO_HANDS = {"ending": {"max_hands": 2, "tie": "draw"}}


def open_replay(ada, rules, players=4):
    game = ada.create({**rules, **TWO_HANDS}, [BOT] * players)
    wait_for(lambda: ada.view(game)["status"] == "finished")
    ada.page.goto(f"{ada.site.url}/games/{game}/replay/")
    return ada.page.request.get(f"{ada.site.url}/games/{game}/record.json").json()


def check_the_deal(page):
    page.get_by_role("button", name="Check the deal").click()
    page.locator("#check-result .notice").wait_for()
    return page.locator("#check-result").inner_text()


def test_a_hand_is_stepped_through_with_every_card_shown(site, new_page):
    page = new_page(width=390)
    record = open_replay(Guest(site, page), {})
    page.get_by_role("link", name="Hand 2").click()
    expect(page.locator(".open-hand .chip")).to_have_count(52)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).not_to_contain_text("deals")

    for _ in range(2):
        page.get_by_role("button", name="Next trick").click()
    expect(page.locator(".open-hand .chip")).to_have_count(44)
    laid = page.locator(".trick [data-card]").evaluate_all("all => all.map(e => e.dataset.card)")
    assert laid == [play["card"] for play in record["hands"][1]["plays"][4:8]]
    expect(page.locator("#score-sheet tbody tr")).to_have_count(2)
    expect(page.locator(".chart circle")).to_have_count(4)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download the record").click()
    assert verify(saving.value.path().read_bytes()).hands == 2


def test_the_browser_deals_every_seating_and_pack_as_the_server_did(site, new_page):
    page = new_page(width=360)
    ada = Guest(site, page)
    for rules, players in [
        ({"preset": "two"}, 2),
        ({"preset": "three"}, 3),
        ({"preset": "dummy"}, 3),
        ({"preset": "six"}, 6),
        ({"preset": "new_york"}, 4),
        ({"deck": {"french_cut": True, "pass_cards": 3}}, 4),
    ]:
        open_replay(ada, rules, players)
        result = check_the_deal(page)
        assert ("The deal checks out" in result, "Hand 2 was dealt" in result) == (True, True), (
            rules
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 360, rules


def test_the_check_fails_for_a_tampered_record(site, new_page):
    page = new_page()
    record = open_replay(Guest(site, page), {})
    first, second = record["hands"]
    (a, *north), (b, *east), *others = second["dealt"]
    swapped = {**second, "dealt": [[b, *north], [a, *east], *others]}
    for change, words in [
        ({"hands": [first, swapped]}, "Hand 2 is NOT"),
        ({"nonces": ["f" * 32, "", "", ""]}, "Hand 1 is NOT"),
        ({"commitment": "0" * 64}, "does NOT match"),
        ({"hands": None}, "damaged"),
    ]:
        page.route("**/record.json", serving(record | change), times=1)
        result = check_the_deal(page)
        assert (words in result, "does not check out" in result) == (True, True), result

    seen = json.dumps([[record["id"], "0" * 64]])
    page.evaluate("seen => localStorage['spadework.commitments'] = seen", seen)
    assert "NOT the one that this browser saw" in check_the_deal(page)


def serving(record):
    return lambda route: route.fulfill(json=record)


def test_the_browsers_hashes_agree_with_pythons_at_every_length(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/learn/")
    messages = [bytes(range(length)) for length in range(200)]
    got = page.evaluate(
        """async (all) => {
            const {sha256, hmac, toHex} = await import("/static/js/replay/sha256.js");
            return all.map((bytes) => toHex(sha256(bytes)) + toHex(hmac(bytes, bytes)));
        }""",
        list(map(list, messages)),
    )
    assert got == [
        (hashlib.sha256(m).digest() + hmac.digest(m, m, "sha256")).hex() for m in messages
    ]
