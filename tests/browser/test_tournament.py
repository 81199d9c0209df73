import itertools

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def api(site):
    with site.api(site.adduser("follower-host", organizer_of="followers")) as client:
        yield client


def start_event(api, format_name, entries, accounts=()):
    """A started event at real tables. Its first entries each hold one of `accounts`."""
    slug = f"followed-{next(_numbers)}"
    event = {"club": "followers", "slug": slug, "name": "Cup", "venue": "in_person"}
    api.post("tournaments/", json=event | {"stages": [{"format": format_name}]}).raise_for_status()
    for seed, account in itertools.zip_longest(range(1, entries + 1), accounts):
        first = {"username": account} if account else {"name": f"{slug} {seed}a"}
        players = [first, {"name": f"{slug} {seed}b"}]
        entry = {"name": f"Team {seed}", "seed": seed, "players": players}
        api.post(f"tournaments/{slug}/entries/", json=entry).raise_for_status()
    api.post(f"tournaments/{slug}/start/").raise_for_status()
    return slug


def finish_a_match(api, slug, scores):
    ready = api.get(f"tournaments/{slug}/matches/", params={"status": "ready"}).json()["results"]
    result = {"games": [{"scores": scores}]}
    api.put(f"matches/{ready[0]['id']}/result/", json=result).raise_for_status()


def sign_up(page, site, username):
    page.goto(f"{site.url}/account/sign-up/")
    for field in ("name", "username"):
        page.fill(f"[name={field}]", username)
    page.fill("[name=password1]", "a good secret")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=f"Hello, {username}")).to_be_visible()


def test_standings_update_without_closing_a_row_or_moving_the_focus(site, api, new_page):
    slug, page = start_event(api, "round_robin", 8), new_page(390)
    page.goto(f"{site.url}/t/{slug}/standings/")
    row = page.locator("summary", has_text="Team 7")
    row.click()
    expect(page.locator(".why:visible")).to_have_count(1)
    page.locator(".table-scroll").evaluate("table => table.scrollTo(30, 0)")
    page.evaluate("scrollTo(0, 200)")
    finish_a_match(api, slug, [512, 300])
    expect(page.locator(".ranked").first).to_contain_text("512")
    expect(row).to_be_focused()
    expect(page.locator(".why:visible")).to_contain_text("7a")
    assert page.locator(".table-scroll").evaluate("table => table.scrollLeft") == 30
    assert page.evaluate("scrollY") == 200


def test_find_my_team_scrolls_a_tall_bracket_to_it_and_is_remembered(site, api, new_page):
    slug, page = start_event(api, "single_elimination", 32), new_page(390)
    page.goto(f"{site.url}/t/{slug}/draw/")
    page.get_by_label("Find my team").select_option(label="Team 22")
    page.get_by_role("button", name="Find my team").click()
    expect(page.locator("rect.followed")).to_be_in_viewport()
    finish_a_match(api, slug, [512, 300])
    expect(page.locator(".bracket")).to_contain_text("512")
    expect(page.locator("rect.followed")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".followed")).to_contain_text("Team 22")


def test_a_page_says_when_it_cannot_update_and_then_catches_up(site, api, new_page):
    slug, page = start_event(api, "single_elimination", 2), new_page()
    page.goto(f"{site.url}/t/{slug}/")
    page.context.set_offline(True)
    expect(page.get_by_text("cannot update")).to_be_visible()
    finish_a_match(api, slug, [512, 300])
    page.context.set_offline(False)
    expect(page.locator(".champion")).to_contain_text("Team 1")
    expect(page.get_by_text("cannot update")).to_be_hidden()


def test_two_phones_report_and_confirm_a_result(site, api, new_page):
    ours, theirs = new_page(390), new_page(390)
    sign_up(ours, site, "reporter")
    sign_up(theirs, site, "confirmer")
    slug = start_event(api, "single_elimination", 4, accounts=[None, "reporter", "confirmer"])
    ours.get_by_role("link", name="Semi-final").click()
    ours.get_by_label("Team 2").fill("510")
    ours.get_by_role("heading", name="Semi-final").click()
    # News from another table must not wipe what has been typed.
    stamp = ours.locator("#live").get_attribute("hx-headers")
    finish_a_match(api, slug, [512, 300])
    expect(ours.locator("#live")).not_to_have_attribute("hx-headers", stamp)
    ours.get_by_label("Team 3").fill("-40")
    ours.get_by_role("button", name="Send the result").click()
    theirs.get_by_role("link", name="Check the result").click()
    expect(theirs.get_by_text("Team 2 510, Team 3 -40")).to_be_visible()
    theirs.get_by_role("button", name="Confirm").click()
    expect(ours.locator(".sides .won")).to_contain_text("Team 2")
