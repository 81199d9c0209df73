"""The routes of hints and reviews."""

from tests.access.visitors import ANYONE, SIGNED_IN

ADMIN = {}
API = {SIGNED_IN: "game-review", ANYONE: "game-review.get"}
PAGES = {}


def furnish(world):
    pass


def value(world, route, key):
    return None


def body(world, route):
    return {}
