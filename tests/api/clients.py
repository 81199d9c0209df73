"""Callers of the API, and an event that is run through it alone."""

from rest_framework.test import APIClient

from tests.events import make_organizer, work
from tournaments.players.tokens import create_token


class Caller:
    """Someone with a token, or with no player a stranger. Paths are relative to /api/v1/."""

    def __init__(self, player=None, can_write=True):
        key = player and create_token(player=player, name="test", can_write=can_write)
        self.client = APIClient(headers={"Authorization": f"Token {key}"} if key else {})

    def send(self, method, path, body=None, **options):
        return getattr(self.client, method)(f"/api/v1/{path}", body, **options)

    def ok(self, method, path, body=None, **options):
        answer = self.send(method, path, body, **options)
        assert answer.status_code in (200, 201, 204), answer.content
        if method != "get":
            work()
        return answer.json() if answer.content else None

    def get(self, path, **query):
        return self.ok("get", path, query)

    def all(self, path, **query):
        return self.get(path, page_size=500, **query)["results"]

    def refused(self, status, method, path, body=None, **options):
        answer = self.send(method, path, body, **options)
        assert answer.status_code == status, answer.content
        assert answer.json().keys() >= {"code", "detail", "fields"}
        return answer.json()


class ApiEvent(Caller):
    """An in-person tournament, as its organizer calls it. Entries are seeded as they are named."""

    def __init__(self, stages, names="ABCD", *, start=True, slug="open", **settings):
        self.organizer = make_organizer()
        super().__init__(self.organizer)
        stages = {"format": stages} if isinstance(stages, str) else stages
        body = {"club": self.organizer.club.slug, "slug": slug, "name": "The Open"}
        body |= {"venue": "in_person", "stages": stages if isinstance(stages, list) else [stages]}
        self.size = self.ok("post", "tournaments/", body | settings)["team_size"]
        self.path = f"tournaments/{slug}/"
        self.ids = {}
        for name in names:
            self.enter(name)
        if start:
            self.do("start/")

    def enter(self, name, players=None):
        players = players or [{"name": f"{name} {n + 1}"} for n in range(self.size)]
        entry = self.do("entries/", {"name": name, "players": players})
        self.ids[name] = entry["id"]
        return entry

    def do(self, action, body=None):
        return self.ok("post", self.path + action, body)

    def entry(self, name):
        return f"entries/{self.ids[name]}/"

    def matches(self, **filters):
        return self.all(f"{self.path}matches/", **filters)

    def pairs(self, **filters):
        return [set(names_in(match)) for match in self.matches(**filters)]

    def match(self, *names):
        """The first undecided match of these sides, or else their last."""
        found = [match for match in self.matches() if set(names) <= set(names_in(match))]
        return next((match for match in found if not match["result"]), found[-1])

    def win_for(self, winner, loser, score=(500, 300)):
        """The path and the body of this result."""
        match = self.match(winner, loser)
        scores = list(score if names_in(match)[0] == winner else reversed(score))
        return f"matches/{match['id']}/result/", {"games": [{"scores": scores}]}

    def beat(self, winner, loser, score=(500, 300), **more):
        path, body = self.win_for(winner, loser, score)
        return self.ok("put", path, body | more)

    def play_out(self):
        """The name that sorts first wins each match."""
        while ready := self.matches(status="ready", called=True):
            self.beat(*sorted(names_in(ready[0])))

    def standings(self, **query):
        return self.get(f"{self.path}standings/", **query)

    def rows(self):
        return {row["entry"]["name"]: row for row in self.standings()["rows"]}


def names_in(match):
    return [side["name"] for side in match["sides"]]
