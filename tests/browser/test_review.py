"""The review of a finished game, on its replay page."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.table_games import BOT, Guest
from tests.servers import wait_for

pytestmark = pytest.mark.browser

# A new site has to compile the expert first.
COMPILING_MS = 600_000


def open_replay(ada, rules, players):
    game = ada.create({**rules, "ending": {"max_hands": 3, "tie": "draw"}}, [BOT] * players)
    wait_for(lambda: ada.view(game)["status"] == "finished")
    ada.page.goto(f"{ada.site.url}/games/{game}/replay/")
    return ada.page.request.get(f"{ada.site.url}/games/{game}/record.json").json()


def test_a_review_is_asked_for_and_its_findings_lead_to_their_moments(site, new_page):
    page = new_page(width=390)
    record = open_replay(Guest(site, page), {}, 4)
    page.get_by_role("button", name="Review this game").click()
    expect(page.locator("#review-bar")).to_be_visible()
    expect(page.locator("#chances circle")).to_have_count(
        2 * len(record["hands"]), timeout=COMPILING_MS
    )

    links = page.locator("a.mistake")
    addresses = links.evaluate_all("all => all.map(link => link.hash)")
    assert addresses
    for index, address in enumerate(addresses):
        (move,) = [move for move in record["moves"] if address == f"#move-{move['seq']}"]
        links.nth(index).click()
        expect(page.locator(".hand-links [aria-current]")).to_have_text(str(move["hand"]))
        expect(page.locator("#caption")).to_contain_text("Better")
        expect(page.locator("#stage")).to_be_in_viewport()
        expect(page.locator(".open-hand.acting")).to_have_attribute("data-seat", str(move["seat"]))
        expect(page.locator(".chip.advised")).to_have_count(int("card" in move["action"]))

    assert serious_violations(page) == []

    name = record["seats"][move["seat"]]["name"]
    page.get_by_label("Made by").select_option(label=name)
    page.reload()
    assert set(page.locator("a.mistake b").all_inner_texts()) == {name}


def test_a_game_of_three_says_that_it_cannot_be_reviewed(site, new_page):
    page = new_page()
    open_replay(Guest(site, page), {"preset": "three"}, 3)
    expect(page.locator("#review")).to_contain_text("only games of four players")
    expect(page.get_by_role("button", name="Review this game")).to_be_hidden()
