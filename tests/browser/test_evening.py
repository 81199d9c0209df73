"""A 13-team evening at real tables, from the roster to the champion, all through the pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.evening import ABSENT, PRESENT, ROSTER, WALK_IN, final_scores

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def set_up(desk):
    """Gives the first table's code."""
    desk.get_by_role("link", name="New tournament").first.click()
    desk.get_by_label("Name", exact=True).fill("Friday Evening")
    desk.get_by_role("radio", name="At real tables").check()
    desk.get_by_role("radio", name="One evening").check()
    press(desk, "Create and add entries")
    follow(desk, "Import a roster")
    upload = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    desk.get_by_label("Roster file").set_input_files(upload)
    press(desk, "Preview")
    press(desk, "Confirm the import")
    expect(desk.get_by_text("Imported the roster: 13 new")).to_be_visible()
    follow(desk, "Rules")
    desk.get_by_label("Points to win").fill("100")
    press(desk, "Save the rules")
    follow(desk, "Tables")
    desk.get_by_label("Tables in the room").fill("6")
    press(desk, "Save the room")
    return desk.get_by_role("form", name="Table 1").locator("code").inner_text()


def work_the_door(desk):
    follow(desk, "Door")
    find = desk.get_by_role("searchbox", name="Find a team")
    for team in PRESENT:
        find.fill(team)
        find.press("Enter")
        expect(desk.locator("#door-said")).to_have_text(f"Checked in {team}.")
    find.fill("Wal Kin")
    find.press("Enter")
    desk.keyboard.type("Pat Ner")
    desk.keyboard.press("Tab")
    desk.keyboard.type(f"{WALK_IN}\n")
    expect(desk.get_by_text(f"Added and checked in {WALK_IN}.")).to_be_visible()
    follow(desk, "Drop the absent")
    expect(desk.locator("#content").get_by_role("listitem")).to_have_text([ABSENT])
    press(desk, "Drop")


def dispute_a_result(site, phones, code):
    for phone, team in zip(phones, ("Aces", "Gaps"), strict=True):
        phone.goto(f"http://hall.test:{site.port}/s/")
        assert phone.evaluate("isSecureContext") is False
        phone.get_by_label("The table's code").fill(code)
        press(phone, "Open the scorecard")
        press(phone, f"We are {team}")
    aces, gaps = phones
    for hand in (1, 2):
        expect(gaps.locator("#stage-heading")).to_have_text(f"Hand {hand}: bids")
        press(gaps, "Save the bids")
        gaps.locator("#books-1-0-more").click()
        press(gaps, "Score the hand")
    press(gaps, "Send the result")
    expect(aces.locator(".verdict")).to_have_text("Gaps won, 122 to 120")
    press(aces, "No, dispute it")


def type_the_round(desk, title, count):
    tables = desk.locator("[data-scores]").filter(has_text=re.compile(rf"\s{title}\s"))
    expect(tables).to_have_count(count)
    for number in tables.evaluate_all("forms => forms.map(form => form.dataset.table)"):
        table = tables.and_(desk.locator(f"[data-table='{number}']"))
        first, second = final_scores(*table.locator(".run-side span").all_inner_texts())
        desk.get_by_role("searchbox", name="Table number").focus()
        desk.keyboard.type(f"{number}\n{first}\n{second}\n")
        expect(table).to_have_count(0)


def test_thirteen_teams_go_from_a_roster_to_a_champion(site, new_page):
    printed = site.run("adduser", "host", "--organizer-of", "Evening Club").stdout
    desk = new_page()
    desk.goto(site.url + re.search(r"/link/\S+", printed)[0])
    desk.locator("main button").first.click()
    desk.wait_for_url(lambda address: "/link/" not in address)
    desk.goto(f"{site.url}/admin/")
    code = set_up(desk)
    work_the_door(desk)
    follow(desk, "Desk")
    expect(desk.get_by_role("heading", name="13 entries are waiting to start")).to_be_visible()
    press(desk, "Start the tournament")
    expect(desk.locator("#resting")).to_contain_text(WALK_IN)

    phones = [new_page(390), new_page(390)]
    dispute_a_result(site, phones, code)
    follow(desk, "Settle it")
    expect(desk.get_by_text("Gaps reported: Gaps won, 122–120.")).to_be_visible()
    press(desk, "Confirm the report")
    expect(phones[0].locator("#stage-heading")).to_have_text("The result is confirmed")
    for phone in phones:
        phone.close()

    # The director turns out to have ruled wrongly.
    follow(desk, "Matches")
    desk.get_by_role("link", name="Aces v Gaps").click()
    desk.get_by_role("spinbutton", name="Aces").fill("130")
    press(desk, "Preview the correction")
    verdicts = ["Gaps won, 122–120", "Aces won, 130–122"]
    expect(desk.get_by_role("definition")).to_have_text(verdicts)
    press(desk, "Save the correction")
    expect(desk.get_by_text("Superseded")).to_be_visible()
    follow(desk, "Desk")
    type_the_round(desk, "Round 1", 5)
    expect(desk.locator("[data-scores]")).to_have_count(6)

    follow(desk, "Entries")
    follow(desk, "Kings")
    desk.locator("summary", has_text="Withdraw").click()
    press(desk, "Withdraw them")
    expect(desk.get_by_text("Withdrew Kings.")).to_be_visible()
    follow(desk, "Desk")
    type_the_round(desk, "Round 2", 5)
    type_the_round(desk, "Round 3", 6)
    press(desk, "Approve the cut")
    type_the_round(desk, "Semi-final", 2)
    type_the_round(desk, "Final", 1)
    expect(desk.locator(".run-champion")).to_have_text(WALK_IN)

    desk.goto(desk.get_by_role("link", name="Projector").evaluate("link => link.href"))
    expect(desk.locator(".slide[data-kind=champion]")).to_contain_text(WALK_IN)
