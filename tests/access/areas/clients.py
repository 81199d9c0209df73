"""The routes of tokens, webhooks and embeds."""

ADMIN = {}
API = {}
PAGES = {}


def furnish(world):
    pass


def value(world, route, key):
    return None


def body(world, route):
    return {}
