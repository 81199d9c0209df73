"""The desk in a browser, against a real server, with a second director working through the API."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TEAMS = ("Aces", "Bags", "Cuts", "Deuces", "Eights", "Fives", "Gaps", "Hearts")


class Director:
    def __init__(self, site, page):
        printed = site.run("adduser", "director", "--organizer-of", "Desk Club", "--token").stdout
        self.site, self.page, self.api = site, page, site.api(printed.splitlines()[-1])
        page.goto(site.url + re.search(r"/link/\S+", printed)[0])
        page.locator("main button").click()
        page.wait_for_url(lambda address: "/link/" not in address)

    def open_desk(self, slug, format):
        self.path = f"tournaments/{slug}/"
        body = {"club": "desk-club", "slug": slug, "name": slug, "venue": "in_person"}
        self.api.post(
            "tournaments/", json=body | {"stages": [{"format": format}]}
        ).raise_for_status()
        for name in TEAMS:
            players = [{"name": f"{name} {number}"} for number in (1, 2)]
            self.api.post(f"{self.path}entries/", json={"name": name, "players": players})
        self.page.goto(f"{self.site.url}/admin/")
        self.page.get_by_role("link", name=slug).first.click()
        self.page.get_by_role("link", name="Desk", exact=True).click()
        self.page.get_by_role("button", name="Start the tournament").click()

    def matches(self):
        return self.api.get(f"{self.path}matches/").json()["results"]

    def enter_elsewhere(self, index, scores):
        path = f"matches/{self.matches()[index]['id']}/result/"
        self.api.put(path, json={"games": [{"scores": scores}]}).raise_for_status()

    def type(self, *lines):
        for line in lines:
            self.page.keyboard.type(f"{line}\n")


@pytest.fixture
def director(site, new_page):
    director = Director(site, new_page())
    yield director
    director.api.close()


def test_results_are_typed_from_the_keyboard_and_one_is_corrected(director):
    page = director.page
    director.open_desk("desk-cup", "single_elimination")
    finder, saved = page.get_by_role("searchbox", name="Table number"), page.locator("#saved")
    expect(finder).to_be_focused()
    director.type(1, 510, -40)
    expect(saved).to_have_text("Match 1: Aces won, 510 to −40.")
    expect(finder).to_be_focused()

    # A refresh keeps what is half typed, and the place in it.
    director.type(2, 505)
    page.keyboard.type("3")
    director.enter_elsewhere(2, [500, 100])
    expect(page.get_by_role("heading", name="5 matches to be decided")).to_be_visible()
    director.type(20)
    expect(saved).to_have_text("Match 2: Deuces won, 505–320.")

    # The other director gets to a table first.
    director.type("cuts")
    expect(page.get_by_label("Cuts")).to_be_focused()
    director.type(200)
    director.enter_elsewhere(3, [500, 100])
    expect(page.get_by_text("This match has changed")).to_be_visible()
    director.type(500)
    expect(page.get_by_text("has confirmed another result: Cuts won")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("[data-scores]")).to_have_count(2)

    director.enter_elsewhere(4, [500, 100])
    page.get_by_role("link", name="Matches", exact=True).click()
    page.get_by_role("link", name="Aces v Hearts").click()
    page.get_by_role("spinbutton", name="Hearts").fill("540")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Hearts won, 540–510")).to_be_visible()
    expect(page.get_by_text("Hearts v Deuces")).to_be_visible()
    assert director.matches()[0]["result"]["version"] == 1
    page.get_by_role("button", name="void the later matches").click()
    expect(page.get_by_text("Superseded")).to_be_visible()
    semi_final = director.matches()[4]
    assert (semi_final["status"], semi_final["sides"][0]["name"]) == ("ready", "Hearts")


def test_a_round_is_paired_by_pressing_entries(director):
    page = director.page
    director.open_desk("desk-night", "manual")
    page.get_by_role("link", name="Pair the next round").click()
    for name in ("Aces", "Hearts", "Cuts", "Bags"):
        page.get_by_role("button", name=name).click()
    page.get_by_label("Byes", exact=True).focus()
    page.get_by_role("button", name="Gaps").click()
    expect(page.locator("#unplaced")).to_have_text("3")
    page.get_by_role("button", name="Save the round").click()
    expect(page.get_by_role("heading", name="2 matches to be decided")).to_be_visible()
    paired = [[side["name"] for side in match["sides"]] for match in director.matches()]
    assert paired == [["Aces", "Hearts"], ["Cuts", "Bags"], ["Gaps"]]


def test_the_api_docs_are_drawn_under_the_content_security_policy(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/api/docs/")
    page.get_by_placeholder("Filter by tag").fill("results")
    page.get_by_role("link", name="results", exact=True).click()
    page.get_by_text("Enter or correct a result").click()
    expect(page.get_by_text("An organizer's is confirmed at once")).to_be_visible()


def test_on_a_phone_the_tabs_are_one_row_and_the_menus_answer_to_the_keyboard(director):
    page = director.page
    director.open_desk("frame-cup", "single_elimination")
    page.set_viewport_size({"width": 390, "height": 800})
    tabs = page.get_by_role("navigation", name="This tournament")
    tabs.get_by_role("link", name="History").click()
    expect(tabs.locator("[aria-current]")).to_have_text("History")
    expect(tabs.locator("[aria-current]")).to_be_in_viewport()
    expect(tabs).to_have_js_property("clientHeight", 44)

    menu = page.get_by_role("button", name="Menu", exact=True)
    menu.press("Enter")
    expect(page.get_by_role("button", name="Close the menu")).to_be_focused()
    page.get_by_role("button", name="director").press("Space")
    expect(page.get_by_role("button", name="Light", exact=True)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Log out")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(menu).to_have_attribute("aria-expanded", "false")
