"""From a roster to a champion: the admin, a player's phone and the API, on a new site."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import play_until, take_seat
from tests.servers import ROOT, Site, wait_for

pytestmark = pytest.mark.browser

ROSTER = ROOT / "tests/tournaments/events/roster/samples/form-responses.csv"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def open_tab(page, name):
    page.get_by_role("navigation", name="This tournament").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def set_up(desk, site):
    desk.goto(site.printed_link("first organizer"))
    desk.get_by_label("Your name").fill("Organizer")
    desk.get_by_label("Username").fill("organizer")
    desk.get_by_label("Password").fill("four and a possible")
    desk.get_by_label("Your club's name").fill("Elm Street")
    press(desk, "Create my club")

    desk.get_by_role("link", name="New tournament").first.click()
    desk.get_by_label("Name", exact=True).fill("Winter Open")
    press(desk, "Create and add entries")
    desk.get_by_role("link", name="Import a roster").click()
    desk.locator("input[type=file]").set_input_files(ROSTER)
    press(desk, "Preview")
    expect(
        desk.get_by_text(re.compile("Book Club.*3.*10|3.*10.*Book Club", re.I)).first
    ).to_be_visible()
    press(desk, "Confirm")
    press(desk, "Add bots")
    expect(desk.get_by_role("heading", name="14 entries")).to_be_visible()

    open_tab(desk, "Rules")
    desk.locator("[name='rules.ending.max_hands']").fill("1")
    press(desk, "Save the rules")
    open_tab(desk, "Entries")
    desk.get_by_role("link", name="Players' links").click()
    link = desk.get_by_label("Link for Ada Obi").input_value()
    open_tab(desk, "Entries")
    press(desk, "Start the tournament")
    return link


def let_bots_play_for_the_absent(desk):
    desk.reload()
    button = desk.get_by_role("button", name="Let bots play for all who are absent")
    if button.is_visible():
        button.click()
        desk.wait_for_load_state()


def test_a_roster_becomes_a_champion(tmp_path, new_page):
    with Site(tmp_path) as site, site.start().api() as api:
        desk, phone = new_page(), new_page(width=390)
        phone.goto(set_up(desk, site))
        press(phone, "Continue as Ada Obi")
        expect(phone.get_by_role("main")).to_contain_text("Winter Open")
        expect(phone.get_by_role("main")).to_contain_text("Ben Ito")
        phone.get_by_role("main").locator("a[href^='/games/']").first.click()
        take_seat(phone)
        game = phone.url.split("/")[-2]
        let_bots_play_for_the_absent(desk)
        play_until(phone, lambda table: table.status == "finished")
        own_moves = [m for m in api.get(f"games/{game}/record/").json()["moves"] if not m["bot"]]
        assert len(own_moves) >= 14
        phone.close()

        def final_standings():
            let_bots_play_for_the_absent(desk)
            standings = api.get("tournaments/winter-open/standings/").json()
            return standings["status"] == "finished" and standings["current"] and standings["rows"]

        rows = wait_for(final_standings, seconds=300, what="a champion")
        matches = api.get("tournaments/winter-open/matches/").json()["results"]
        [adas] = [match for match in matches if game in match["games"]]
        assert adas["result"]["outcome"] == "played"
        assert {match["stage"] for match in matches} == {1, 2}
        final = matches[-1]
        champion = final["sides"][final["result"]["winner"]]["name"]
        assert (len(rows), rows[0]["entry"]["name"], rows[1]["rank"]) == (14, champion, 2)

        visitor = new_page(width=390)
        visitor.goto(f"{site.url}/t/winter-open/")
        expect(visitor.locator(".champion")).to_contain_text(champion)
    assert "Traceback" not in site.log
