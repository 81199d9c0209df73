"""axe-core finds nothing serious on the players' pages, light or dark."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.table_driver import play_until, take_seat
from tests.browser.table_games import BOT, OPEN, Guest
from tests.gameplay.games.tables import ONE_HAND
from tests.servers import wait_for

pytestmark = pytest.mark.browser


def test_the_check_finds_a_fault_that_only_the_dark_scheme_has(new_page):
    page = new_page()
    page.set_content("""<html lang="en"><title>T</title><main><h1>Dim</h1></main><style>
        @media (prefers-color-scheme: dark) { h1 { color: #222; background: #000 } }</style>""")
    (fault,) = serious_violations(page)
    assert "(dark) color-contrast at h1" in fault


def test_the_table_from_the_lobby_to_the_replay(site, new_page):
    page = new_page(width=390)
    ada = Guest(site, page)
    ada.open(ada.create(ONE_HAND, [OPEN, BOT, BOT, BOT], turn_seconds=600))
    found = serious_violations(page)
    page.get_by_role("button", name="Join this table").click()
    take_seat(page)
    for moment in (
        lambda table: table.my_turn and table.phase == "bid",
        lambda table: table.my_turn and table.tricks == 1,
        lambda table: table.summary_is_open,
        lambda table: table.status == "finished",
    ):
        play_until(page, moment)
        found += serious_violations(page)
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("button", name="Next trick").click()
    page.get_by_role("button", name="Check the deal").click()
    expect(page.get_by_text("The deal checks out")).to_be_visible()
    assert found + serious_violations(page) == []


def test_the_tables_dialogs(site, new_page):
    page = new_page(width=390)
    Guest(site, page).practise()
    play_until(page, lambda table: table.my_turn and table.tricks == 1)
    found = []
    for name in ("Last trick", "Scores", "Rules", "Options", "Hint", "Tracker"):
        page.get_by_role("button", name=name, exact=True).click()
        found += serious_violations(page)
        page.keyboard.press("Escape")
    assert found == []


def test_the_sites_pages_and_a_tournaments_tabs(site, new_page):
    with site.api(site.adduser("axel", organizer_of="Axe")) as api:
        stages = [{"format": "round_robin", "advance": 2}, {"format": "single_elimination"}]
        body = {"club": "axe", "slug": "axe", "name": "Axe Cup", "stages": stages}
        body["rules"] = {"ending": {"max_hands": 1}}
        api.post("tournaments/", json=body).raise_for_status()
        for name in "ABC":
            team = {"name": f"Team {name}", "players": [BOT, BOT]}
            api.post("tournaments/axe/entries/", json=team).raise_for_status()
        api.post("tournaments/axe/start/").raise_for_status()
        wait_for(lambda: api.get("tournaments/axe/").json()["status"] == "finished")
    page, found = new_page(width=390), []
    page.goto(f"{site.url}/t/axe/")
    tabs = page.locator("nav.tabs a").evaluate_all("all => all.map(a => a.pathname)")
    assert len(tabs) >= 5
    for path in ("/", "/play/", "/learn/", reverse("account_login"), *tabs):
        assert page.goto(site.url + path).ok, path
        found += serious_violations(page)
    assert found == []
