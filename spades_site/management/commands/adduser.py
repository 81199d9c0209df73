from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.urls import reverse

from gameplay.refusals import Refusal
from spades_site import startup
from tournaments.players.accounts import create_account
from tournaments.players.clubs import add_organizer, find_or_found_club
from tournaments.players.links import link_for
from tournaments.players.models import Player
from tournaments.players.tokens import create_token


class Command(BaseCommand):
    help = "Create a user, or give an existing one a club or an API token."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the username")
        parser.add_argument("--organizer-of", metavar="CLUB", help="a club, created if it is new")
        parser.add_argument("--token", action="store_true", help="print a read-and-write API token")

    def handle(
        self, *args: Any, name: str, organizer_of: str | None, token: bool, **options: Any
    ) -> None:
        startup.migrate()
        try:
            lines = _add_user(name, organizer_of, token)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
        self.stdout.write("\n".join(lines))


@transaction.atomic
def _add_user(username: str, club_name: str | None, token: bool) -> list[str]:
    player = Player.objects.named(username).first()
    lines = [f"{username} already exists." if player else f"Created {username}."]
    player = player or create_account(username=username)
    if club_name is not None:
        club = find_or_found_club(name=club_name)
        add_organizer(club=club, player=player)
        lines.append(f"{player.username} organizes {club.name} ({club.slug}).")
    if not player.has_usable_password():
        path = reverse("link", args=[link_for(player).token])
        lines.append(f"To sign in and choose a password, open this path on the site: {path}")
    if token:
        lines.append(create_token(player=player, name="adduser", can_write=True))
    return lines
