"""People meeting in a club and at a table, and its staff keeping order."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_games import BOT, OPEN, Guest

pytestmark = pytest.mark.browser

RUDE = "<b>Rubbish</b> players, all of you"


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def log(page):
    return page.get_by_role("log", name="Messages")


def test_two_people_chat_mute_and_report_and_the_staff_act(site, new_page):
    staff_link = site.run("adduser", "warden", "--organizer-of", "Chatter Club").stdout.split()[-1]
    ada, ben = new_page(390), new_page()
    for page, name in ((ada, "Ada"), (ben, "Ben")):
        Guest(site, page, name)
        page.goto(f"{site.url}/c/chatter-club/")
        expect(page.get_by_text("Join the club to write here.")).to_be_visible()
        page.get_by_role("button", name="Join the club").click()
    expect(ada.locator("#chat-people")).to_contain_text("Ben")

    say(ada, "Anyone for a game?")
    expect(log(ben)).to_contain_text("Anyone for a game?")
    say(ben, RUDE)
    expect(log(ada)).to_contain_text(RUDE)

    ada.get_by_role("button", name="Mute or report Ben").click()
    ada.get_by_label("What should the staff know?").fill("He does this every night")
    ada.get_by_role("button", name="Report this message").click()
    expect(ada.get_by_text("Your report has gone to the staff")).to_be_visible()
    ada.get_by_role("button", name="Mute or report Ben").click()
    ada.get_by_role("button", name="Mute", exact=True).click()
    expect(log(ada)).not_to_contain_text("Rubbish")
    expect(log(ben)).to_contain_text("Rubbish")
    ada.locator("#chat-people").get_by_role("button", name="Ben muted").click()
    ada.get_by_role("button", name="Unmute").click()
    expect(log(ada)).to_contain_text("Rubbish")

    staff = new_page()
    staff.goto(site.url + staff_link)
    staff.get_by_role("main").get_by_role("button").click()
    staff.get_by_role("link", name="Moderation 1").click()
    staff.get_by_role("link", name="Review").click()
    expect(staff.get_by_text("Anyone for a game?")).to_be_visible()
    staff.get_by_role("listitem").filter(has_text=RUDE).get_by_role("button").click()
    expect(log(ada)).not_to_contain_text("Rubbish")
    expect(log(ben)).not_to_contain_text("Rubbish")

    staff.get_by_label("Reason").fill("Insults")
    staff.get_by_role("button", name="Impose the sanction").click()
    expect(ben.locator("#chat-why")).to_contain_text("The reason: Insults")
    expect(ben.get_by_label("Your message")).to_be_hidden()
    staff.get_by_role("link", name="Sanctions").click()
    staff.get_by_role("button", name="Lift").click()
    say(ben, "Sorry, all")
    expect(log(ada)).to_contain_text("Sorry, all")
    ben.close()
    expect(ada.locator("#chat-people")).not_to_contain_text("Ben")


def test_a_tables_chat_counts_the_unread_and_covers_no_card_on_a_phone(site, new_page):
    ada, ben = Guest(site, new_page(360, 640), "Ada"), Guest(site, new_page(), "Ben")
    game = ada.create({"bidding": {"blind_nil": False}}, [OPEN, OPEN, BOT, BOT])
    ada.sit(game)
    ben.sit(game)
    ada.open(game)
    ben.post(f"games/{game}/chat/", {"text": "Have fun"})

    ada.page.get_by_role("button", name="Chat, 1 unread").click()
    expect(log(ada.page)).to_contain_text("Have fun")
    expect(ada.page.locator("#chat-unread")).to_be_hidden()
    panel, board = (ada.page.locator(part).bounding_box() for part in ("#chat", "#board"))
    assert panel["y"] + panel["height"] <= board["y"]
    assert ada.page.evaluate("document.documentElement.scrollWidth") == 360
