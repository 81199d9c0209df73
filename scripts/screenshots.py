"""Remake the pictures in docs/images from the demo. Needs Chromium and the development packages.

python -m scripts.screenshots
"""

import tempfile
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import launch
from tests.browser.table_driver import play_until, take_seat
from tests.servers import ROOT, Site

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
TALL = {"viewport": {"width": 1280, "height": 1000}}
PHONE = {"viewport": {"width": 390, "height": 720}}


def signed_in(browser: Browser, site: Site, name: str, **options: Any) -> Page:
    page = browser.new_page(reduced_motion="reduce", base_url=site.url, **options)
    page.goto(site.printed_link(name))
    page.locator("main button").first.click()
    page.wait_for_url(lambda url: "/link/" not in url)
    return page


def scenes(browser: Browser, site: Site) -> Iterator[tuple[str, Page]]:
    organizer = signed_in(browser, site, "Demo Organizer", **TALL)
    for name, path in [
        ("bracket", "/t/saturday-knock-out/draw/"),
        ("league", "/leagues/demo-league/"),
    ]:
        organizer.goto(path)
        yield name, organizer
    organizer.goto("/admin/")
    organizer.get_by_role("link", name="Hall Night Swiss").first.click()
    organizer.wait_for_url("**/desk/")
    yield "desk", organizer

    cards = organizer.request.get("/api/v1/tournaments/hall-night-swiss/table-cards/").json()
    phone = browser.new_page(reduced_motion="reduce", base_url=site.url, **PHONE)
    phone.goto(cards["results"][-1]["path"])
    phone.get_by_role("button", name="We are").first.click()
    phone.locator(".stepper").first.wait_for()
    yield "scorecard", phone

    player = signed_in(browser, site, "Demo Player", **LAPTOP)
    game = player.request.get("/api/v1/me/table/").json()
    player.goto(f"/games/{game['table']['game']}/")
    take_seat(player)
    trick = player.locator("#trick [data-card]")
    play_until(player, lambda table: table.my_turn and table.tricks >= 2 and trick.count() >= 2)
    player.mouse.move(0, 0)
    yield "table", player


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as tool:
        site.start("--demo")
        for name, page in scenes(launch(tool), site):
            page.wait_for_load_state()
            page.screenshot(path=(path := ROOT / "docs" / "images" / f"{name}.png"))
            print(path.relative_to(ROOT))


if __name__ == "__main__":
    main()
