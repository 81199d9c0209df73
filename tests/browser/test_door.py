"""From the shared page to the door: guests on phones, and an organizer with a queue."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def join(page, name, button):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("I accept the rules").check()
    press(page, button)
    expect(page.get_by_role("heading", name="Your private link")).to_be_visible()


def test_guests_register_on_their_phones_and_are_checked_in_from_the_keyboard(site, new_page):
    printed = site.run("adduser", "doorman", "--organizer-of", "Door Club", "--token").stdout
    api = site.api(printed.splitlines()[-1])
    event = {"club": "door-club", "slug": "door", "name": "Friday Spades", "venue": "in_person"}
    event |= {"status": "open", "takes_registration": True, "entry_fee": "$5 a player"}
    api.post("tournaments/", json=event | {"stages": [{"format": "swiss"}]}).raise_for_status()
    for pair in (("Ann Lee", "Bo Diaz"), ("Annie Hall", "Cy Hart")):
        api.post("tournaments/door/entries/", json={"players": [{"name": name} for name in pair]})

    first, second = new_page(390), new_page(390)
    first.goto(f"{site.url}/t/door/register/")
    assert serious_violations(first) == []
    first.get_by_label("Team name").fill("Aces")
    join(first, "Zoë O'Núñez", "Register")
    assert serious_violations(first) == []
    second.goto(first.locator("#invitation").input_value())
    join(second, "Søren Holm", "Accept the invitation")

    desk = new_page()
    desk.goto(site.url + re.search(r"/link/\S+", printed)[0])
    desk.locator("main button").first.click()
    desk.get_by_role("link", name="Friday Spades").click()
    desk.get_by_role("link", name="Door", exact=True).click()
    said, find = desk.locator("#door-said"), desk.get_by_role("searchbox", name="Find a team")
    expect(find).to_be_focused()
    desk.wait_for_load_state()

    def type_in(text, *keys):
        find.fill(text)
        for key in (*keys, "Enter"):
            find.press(key)

    type_in("ONUNEZ soren")
    expect(said).to_have_text("Checked in Aces. They have not paid.")
    expect(first.get_by_role("heading", name="You are checked in")).to_be_visible()
    type_in("ann")
    expect(said).to_contain_text("Several match")
    type_in("ann", "ArrowDown", "ArrowDown")
    expect(said).to_contain_text("Checked in Annie Hall")
    expect(desk.locator("#door-counts dd").first).to_have_text("2")
    press(desk, "Paid Aces")
    expect(desk.get_by_role("button", name="Paid Aces", pressed=True)).to_be_visible()
    type_in("Wal Kin")
    desk.keyboard.type("Pat Ner\n")
    expect(desk.get_by_text("Added and checked in Wal Kin & Pat Ner.")).to_be_visible()
    entries = api.get("tournaments/door/entries/").json()["results"]
    assert [entry["name"] for entry in entries if not entry["checked_in"]] == ["Ann Lee & Bo Diaz"]
