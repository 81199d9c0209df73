"""An online match as its four players and a spectator live it."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import play_until, read
from tests.browser.table_games import NO_PAUSES

pytestmark = pytest.mark.browser

EVENT = "tournaments/match-day/"
TEAMS = {"Aces": ["Ada", "Abe"], "Kings": ["Kim", "Kit"]}


def answer(response):
    assert response.is_success, response.text
    return response.json()


def set_up(api):
    """Gives each player's private link."""
    event = {
        "club": "match-day-club",
        "slug": "match-day",
        "name": "Match Day",
        "status": "open",
        "rules": {"ending": {"max_hands": 1}},
        "stages": [{"format": "single_elimination", "best_of": 3}],
    }
    answer(api.post("tournaments/", json=event))
    answer(api.patch(f"{EVENT}online/", json={"turn_seconds": 600, "grace_minutes": 9}))
    for name, players in TEAMS.items():
        entry = {"name": name, "players": [{"name": player} for player in players]}
        answer(api.post(f"{EVENT}entries/", json=entry))
    return [each["url"] for each in answer(api.post(f"{EVENT}links/"))["results"]]


def sign_in(page, link):
    page.add_init_script(NO_PAUSES)
    page.goto(link)
    page.get_by_role("button", name="Continue as").click()
    page.wait_for_load_state()
    return page


def hand(page):
    return page.locator("#hand .hand-card").evaluate_all("all => all.map(c => c.dataset.card)")


def test_four_people_and_a_spectator_get_through_a_reload_and_a_dropped_connection(site, new_page):
    with site.api(site.adduser("director", organizer_of="Match Day Club")) as api:
        players = [sign_in(new_page(width=390), link) for link in set_up(api)]
        ada, abe, kim, kit = players
        abe.goto(f"{site.url}/learn/")
        kit.goto(f"{site.url}/account/")
        kit.get_by_label("Username").fill("half-typ")
        answer(api.post(f"{EVENT}start/"))

        # Each is brought from wherever they are, but for the one who is typing.
        for page in (ada, abe, kim):
            page.wait_for_url("**/games/*/")
            page.locator("#sit").click()
        expect(ada.locator("#match-news")).to_contain_text("A bot sits in for Kit.")
        expect(ada.locator("#match-news [role=timer]")).to_contain_text(":")
        expect(kit.locator("#summons")).to_contain_text("Go as soon as you can")
        expect(kit.get_by_label("Username")).to_have_value("half-typ")
        kit.get_by_role("link", name="Go now").click()
        kit.locator("#sit").click()
        first_game = ada.url
        play_until(players, lambda table: table.tricks == 1)

        watcher = new_page()
        watcher.goto(f"{site.url}/t/match-day/live/")
        expect(watcher.locator(".glance")).to_contain_text("Bid 3")
        watcher.locator(".glance").click()
        expect(watcher.get_by_text("You are watching")).to_be_visible()
        assert hand(watcher) == []

        cards = hand(ada)
        ada.reload()
        assert (read(ada).tricks, hand(ada)) == (1, cards)
        kim.context.set_offline(True)
        expect(kim.get_by_text("Connection lost")).to_be_visible()
        kim.context.set_offline(False)
        expect(kim.get_by_text("Connection lost")).to_be_hidden()

        kim.get_by_role("button", name="Options").click()
        kim.locator("#options").get_by_role("button", name="Call the director").click()
        expect(kim.locator("#director")).to_contain_text("nobody may be on duty")
        kim.get_by_label("What is wrong?").fill("My signal dropped")
        kim.get_by_role("button", name="Call", exact=True).click()
        expect(kim.get_by_text("Your call is on the desk")).to_be_visible()
        kim.keyboard.press("Escape")
        [call] = answer(api.get(f"{EVENT}calls/"))["results"]
        assert (call["by"], call["reason"]) == ("Kim", "My signal dropped")

        play_until(players, lambda table: table.status == "finished")
        for page in players:
            page.wait_for_url(lambda url: url != first_game)
            assert read(page).status == "waiting"
        record = answer(api.get(f"games/{first_game.split('/')[-2]}/record/"))
        assert not any(move["bot"] for move in record["moves"])

        scores = [side["score"] for side in record["scores"]]
        winner = scores.index(max(scores))
        answer(api.post(f"matches/{call['match']}/award/", json={"winner": winner}))
        expect(ada.locator("#match-news")).to_contain_text(f"{list(TEAMS)[winner]} won")
