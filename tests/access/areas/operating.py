"""The routes of the operator's pages."""

from tests.access.visitors import NOBODY

ADMIN = {NOBODY: "site_status"}
API = {}
PAGES = {}


def furnish(world):
    pass


def value(world, route, key):
    return None


def body(world, route):
    return {}
