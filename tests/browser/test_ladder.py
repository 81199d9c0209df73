"""Two players settle a challenge on their phones, and the site moves the ladder and rates them."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.servers import wait_for

pytestmark = pytest.mark.browser


def test_a_challenge_at_a_real_table_moves_the_ladder_and_the_ratings(site, new_page):
    api = site.api(site.adduser("rungmaster", "Rung Club"))
    settings = {"kind": "players", "venue": "in_person", "rules": {"preset": "two"}}
    made = api.post("ladders/", json={"club": "rung-club", "name": "Rungs", **settings})
    assert made.status_code == 201, made.text
    top, foot = new_page(390), new_page(390)
    for page, name in ((top, "topper"), (foot, "climber")):
        page.goto(site.url + site.run("adduser", name).stdout.split()[-1])
        page.get_by_role("main").get_by_role("button").first.click()
        page.goto(f"{site.url}/c/rung-club/")
        page.get_by_role("link", name="Rungs").click()
        page.get_by_role("button", name="Join the ladder").click()

    foot.get_by_role("link", name="Challenge topper").click()
    foot.get_by_role("button", name="Send the challenge").click()
    expect(foot.get_by_text("You challenged topper")).to_be_visible()
    top.reload()
    assert serious_violations(top) == []
    top.get_by_role("button", name="Accept").click()
    top.get_by_role("link", name="See the match").click()
    top.get_by_label("topper", exact=True).fill("310")
    top.get_by_label("climber", exact=True).fill("505")
    top.get_by_role("button", name="Send the result").click()
    foot.reload()
    foot.get_by_role("link", name="See the match").click()
    foot.get_by_role("button", name="Confirm").click()

    wait_for(lambda: api.get("ladders/rungs/standings/").json()["rows"][0]["name"] == "climber")
    wait_for(lambda: api.get("clubs/rung-club/ratings/").json()["results"])
    foot.goto(f"{site.url}/ladders/rungs/")
    foot.get_by_role("link", name="climber", exact=True).click()
    expect(foot.get_by_text("in one rated match")).to_be_visible()
    assert serious_violations(foot) == []
