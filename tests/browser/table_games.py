"""Sets up games with any rules for the table's tests, through the site's own pages and API."""

import secrets

from tests.browser.table_driver import read
from tests.servers import wait_for

BOT = {"bot": "easy"}
OPEN = {}
NO_PAUSES = """localStorage["spadework.table"] ??= JSON.stringify({speed: "instant"})"""


class Guest:
    """A visitor with a browser, who got a guest's session by opening a table."""

    def __init__(self, site, page, name="Ada"):
        self.site, self.page = site, page
        page.add_init_script(NO_PAUSES)
        page.request.get(f"{site.url}/play/")
        form = {"name": name, "kind": "friendly", "preset": "standard", "level": "easy"}
        answer = page.request.post(
            f"{site.url}/play/", form=form, headers=self._csrf(), max_redirects=0
        )
        assert answer.status == 302, answer.text()

    def post(self, route, body):
        answer = self.page.request.post(self._api(route), data=body, headers=self._csrf())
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

    def practise(self):
        self.page.goto(f"{self.site.url}/play/")
        self.page.get_by_role("button", name="Open the table").locator("visible=true").first.click()
        read(self.page)

    def _my_turn(self, game):
        return wait_for(lambda: (view := self.view(game))["legal"] and view, what="my turn")

    def _csrf(self):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        return {"X-CSRFToken": cookies["csrftoken"]}

    def _api(self, route):
        return f"{self.site.url}/api/v1/{route}"
