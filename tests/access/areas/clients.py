"""The routes of tokens, webhooks and embeds."""

from tests.access.visitors import ANYONE, PLAYER, SIGNED_IN, STAFF
from tournaments.players.tokens import issue_token

ADMIN = {STAFF: "desk_embed"}
API = {PLAYER: "token", SIGNED_IN: "tokens"}
PAGES = {SIGNED_IN: "account-tokens", ANYONE: "embed-standings embed-draw"}


def furnish(world):
    world.api_token = issue_token(name="Scoreboard", can_write=False, by=world.player)[0]


def value(world, route, key):
    return world.api_token.public_id if route.name == "api:token" else None


def body(world, route):
    return {}
