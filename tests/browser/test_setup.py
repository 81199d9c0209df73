"""The parts of setting up that need scripts: live previews, dragging seeds and copying links."""

import pytest
from playwright.sync_api import expect

from tests.servers import Site, wait_for

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    """A new site, because its printed link makes an organizer who has a password."""
    with Site(tmp_path_factory.mktemp("setup")) as running:
        yield running.start()
    assert "Traceback" not in running.log, running.log


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def open_tab(page, name):
    page.get_by_role("navigation", name="This tournament").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def expect_seeds(page, names):
    # By text content: a row that the browser has not painted yet has no inner text.
    expect(page.locator("#seeds strong")).to_have_text(list(names))


def test_setting_up_with_live_previews_and_dragged_seeds(own_site, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(own_site.printed_link("first organizer"))
    for field in page.locator("main input[required]:visible:not([name=time_zone])").all():
        field.fill("a good secret" if field.get_attribute("type") == "password" else "olga")
    page.locator("main button").first.click()
    page.goto(f"{own_site.url}/admin/events/tournament/add/")
    page.get_by_label("Name", exact=True).fill("Spring Open")
    press(page, "Create")

    open_tab(page, "Format")
    outlook = page.locator("[data-preview-result]")
    expect(outlook).to_contain_text("16 entries, 3 rounds, 24 matches")
    page.get_by_label("Entries to plan for").fill("8")
    page.get_by_label("Groups", exact=True).first.fill("2")
    expect(outlook).to_contain_text("8 entries, 3 rounds, 12 matches")
    expect(page.locator(".bracket-match")).to_have_count(3)
    page.get_by_label("Format", exact=True).first.select_option("swiss")
    page.locator("[name='1-swiss-rounds']").fill("9")
    expect(page.locator("[data-errors-of='1-swiss-rounds']")).to_be_visible()
    expect(page.get_by_label("Groups", exact=True).first).to_be_hidden()

    open_tab(page, "Rules")
    words = page.locator("[data-preview-result]")
    page.get_by_label("Start from").select_option("joker_joker_deuce_deuce")
    expect(words).to_contain_text("to 350")
    expect(words).not_to_contain_text("with house rules")
    page.get_by_label("Place 3").select_option("2S")
    expect(page.get_by_label("Place 4")).to_have_value("2D")
    page.get_by_role("checkbox", name="2 of diamonds").check()
    expect(page.locator("[data-errors-of='rules.deck.top_trumps']")).to_contain_text("conflicts")
    page.get_by_role("checkbox", name="2 of diamonds").uncheck()
    page.get_by_label("Points to win").fill("250")
    expect(words).to_contain_text("with house rules, to 250")
    press(page, "Save the rules")
    expect(page.get_by_text("Saved the rules.")).to_be_visible()
    expect(page.get_by_label("Place 3")).to_have_value("2S")

    open_tab(page, "Settings")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n"}
    page.get_by_label("Logo").set_input_files(logo)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Spring Open")

    open_tab(page, "Entries")
    page.get_by_role("link", name="Import a roster").click()
    page.get_by_label("Or paste").fill("\n".join(f"{t}: {t} One & {t} Two" for t in "ABCD"))
    press(page, "Preview")
    press(page, "Confirm")
    page.get_by_role("link", name="Seeding").click()
    page.wait_for_load_state()
    handles = page.locator(".desk-handle")
    handles.nth(3).drag_to(handles.nth(0))
    expect_seeds(page, "DABC")
    page.get_by_label("Move down: A").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect_seeds(page, "DBCA")
    page.get_by_label("Seed: C").fill("1")
    press(page, "Save this order")
    expect(page.get_by_text("Saved the seeding.")).to_be_visible()
    expect_seeds(page, "CDBA")

    open_tab(page, "Entries")
    page.get_by_role("link", name="Players' links").click()
    press(page, "Copy all")
    copied = wait_for(lambda: page.evaluate("navigator.clipboard.readText()")).splitlines()
    assert len(copied) == 8
    assert copied[0].startswith(f"A One: {own_site.url}/link/")
