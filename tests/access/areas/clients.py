"""The routes of tokens, webhooks and embeds."""

from tests.access.visitors import ANY_DIRECTOR, ANYONE, DIRECTORS, PLAYER, SIGNED_IN, STAFF
from tournaments.players.tokens import issue_token
from tournaments.webhooks.managing import add_webhook

ADMIN = {STAFF: "desk_embed", DIRECTORS: "webhook", ANY_DIRECTOR: "webhooks"}
API = {
    PLAYER: "token",
    DIRECTORS: "webhooks webhook webhook-secret webhook-ping webhook-deliveries webhook-again",
    SIGNED_IN: "tokens",
}
PAGES = {SIGNED_IN: "account-tokens", ANYONE: "embed-standings embed-draw"}


def furnish(world):
    world.api_token = issue_token(name="Scoreboard", can_write=False, by=world.player)[0]
    # Paused, so that nothing is ever sent.
    world.webhook = add_webhook(
        club=world.club, url="https://hooks.invalid/", is_active=False, by=world.owner
    )
    world.delivery = world.webhook.deliveries.create(status="failed")


def value(world, route, key):
    if "webhook" in route.name and key != "slug":
        return (world.delivery if key == "delivery" else world.webhook).pk
    return world.api_token.public_id if route.name == "api:token" else None


def body(world, route):
    return {}
