"""The routes of the operator's pages."""

ADMIN = {}
API = {}
PAGES = {}


def furnish(world):
    pass


def value(world, route, key):
    return None


def body(world, route):
    return {}
