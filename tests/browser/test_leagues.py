"""An organizer makes a season, and two captains far apart agree on a time."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations

pytestmark = pytest.mark.browser


def test_a_season_is_made_and_captains_agree_on_a_time_in_their_own_zones(site, new_page):
    def signed_in(name, *role, **options):
        page = new_page(**options)
        link = site.run("adduser", name, *role).stdout.split()[-1]
        page.goto(site.url + link[link.index("/link/") :])
        page.locator("main form button").first.click()
        page.wait_for_url(lambda url: "/link/" not in url)
        return page

    tokyo = signed_in("tomo", width=390, timezone_id="Asia/Tokyo")
    lagos = signed_in("lola", width=390, timezone_id="Africa/Lagos")
    desk = signed_in("secretary", "--organizer-of", "Weekly Club")
    night = datetime.now(UTC).date() + timedelta(days=10)
    desk.goto(f"{site.url}/admin/")
    desk.get_by_role("link", name="Leagues").click()
    desk.get_by_role("link", name="New league").click()
    desk.get_by_label("Name").fill("Far Apart")
    desk.get_by_role("button", name="Create the league").click()
    desk.get_by_label("Teams of division 1").fill("East: @tomo, bot\nWest: @lola, bot")
    desk.get_by_label("First night").fill(str(night))
    desk.get_by_label("Days for agreeing on a time").fill("7")
    assert serious_violations(desk) == []
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Season 1 is made")).to_be_visible()

    tokyo.goto(f"{site.url}/leagues/")
    tokyo.get_by_role("link", name="Far Apart").click()
    expect(tokyo.get_by_role("heading", name="Round 1")).to_be_visible()
    assert serious_violations(tokyo) == []
    tokyo.locator("a.match").click()
    expect(tokyo.get_by_label("These times are in")).to_have_value("Asia/Tokyo")
    tokyo.get_by_label("A time that suits you").fill(f"{night - timedelta(days=1)}T21:00")
    assert serious_violations(tokyo) == []
    tokyo.get_by_role("button", name="Send to the other captain").click()
    expect(tokyo.get_by_text("East proposes")).to_be_visible()

    lagos.goto(site.url)
    lagos.get_by_role("link", name="Answer").click()
    lagos.get_by_role("button", name="Accept").click()
    expect(lagos.locator(".facts")).to_contain_text("1:00 PM GMT+1 Agreed")
