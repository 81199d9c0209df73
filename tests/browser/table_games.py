"""Sets up games with any rules for the table's tests, through the site's own pages and API."""

import secrets

from tests.browser.table_driver import read, remove_pauses
from tests.servers import wait_for

BOT = {"bot": "easy"}
OPEN = {}


class Guest:
    """A visitor with a browser, who got a guest's session by starting a practice game."""

    def __init__(self, site, page, name="Ada"):
        self.site, self.page = site, page
        page.goto(f"{site.url}/play/")
        page.locator("input[name=name]").fill(name)
        page.get_by_role("button", name="Open the table").locator("visible=true").first.click()
        remove_pauses(page)

    def post(self, route, body):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        headers = {"X-CSRFToken": cookies["csrftoken"]}
        answer = self.page.request.post(self._api(route), data=body, headers=headers)
        assert answer.ok, answer.text()
        return answer.json()

    def view(self, game=None):
        game = game or self.page.url.split("/")[-2]
        return self.page.request.get(self._api(f"games/{game}/")).json()

    def create(self, rules, seats, **clocks):
        return self.post("games/", {"rules": rules, "seats": seats, **clocks})["id"]

    def sit(self, game):
        self.post(f"games/{game}/sit/", {"nonce": secrets.token_hex(16)})

    def open(self, game):
        self.page.goto(f"{self.site.url}/games/{game}/")
        read(self.page)

    def play_bots(self, rules, *, players=4, first_turn=lambda view: True, **clocks):
        """Opens a game against bots, dealing new ones until `first_turn` likes the view."""
        for _ in range(200):
            game = self.create(rules, [OPEN] + [BOT] * (players - 1), **clocks)
            self.sit(game)
            if first_turn(self._my_turn(game)):
                self.open(game)
                return game
        raise AssertionError("no deal had the first turn that the test needs")

    def _my_turn(self, game):
        return wait_for(lambda: (view := self.view(game))["legal"] and view, what="my turn")

    def _api(self, route):
        return f"{self.site.url}/api/v1/{route}"
