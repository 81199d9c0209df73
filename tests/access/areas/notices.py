"""The routes of notices, mail and calendar feeds."""

from tests.access.visitors import (
    ANY_DIRECTOR,
    ANYONE,
    DIRECTORS,
    NOBODY,
    OWNER,
    PLAYER,
    SIGNED_IN,
)
from tournaments.community.announcing import announce
from tournaments.notices import addresses
from tournaments.notices.choosing import replace_feed
from tournaments.notices.unsubscribing import unsubscribe_token
from tournaments.players.models import Player

ADMIN = {
    NOBODY: "mail_outbox.post",
    DIRECTORS: "desk_announce",
    ANY_DIRECTOR: "mail_outbox mail_announcements",
}
API = {
    ANYONE: "password-reset",
    OWNER: "invite-to-staff",
    PLAYER: "invite-to-game",
    DIRECTORS: "announcements club-announcements announcement",
    SIGNED_IN: "notices notices-read notice-choices own-email own-calendar invite-partner",
}
PAGES = {
    SIGNED_IN: "inbox invite notice-choices account-email account-calendar",
    ANYONE: "unsubscribe confirm-address forgot-password new-password player-calendar",
}


def furnish(world):
    world.announcement = announce(club=world.club, subject="Bring a pencil", by=world.owner)


def value(world, route, key):
    """A link is made only when it is asked for, and after the sign-ins that would end one."""
    if route.name == "api:announcement":
        return world.announcement.pk
    if route.name == "api:invite-partner":
        return world.coming.tournament.slug
    if key != "token":
        return None
    player = Player.objects.get(pk=world.player.pk)
    if route.name == "player-calendar":
        return replace_feed(player=player).token
    player.mail.all().delete()
    if route.name == "new-password":
        Player.objects.filter(pk=player.pk).update(email="old@example.org")
        addresses.send_password_link(address="old@example.org")
    else:
        addresses.propose_address(player=player, address="n@example.org", password="a good secret")
    mail = player.mail.get()
    return unsubscribe_token(mail) if route.name == "unsubscribe" else mail.path.split("/")[-2]


def body(world, route):
    if route.name == "api:password-reset":
        return {"address": "nobody@example.org"}
    return {"username": world.other.username} if route.name.startswith("api:invite") else {}
