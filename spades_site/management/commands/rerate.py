from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tournaments.players.models import Club
from tournaments.ratings.updating import forget_club, update_club


class Command(BaseCommand):
    help = "Count a club's ratings and its players' figures afresh from its results."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("club", help="the club's short name")

    def handle(self, *args: Any, club: str, **options: Any) -> None:
        found = Club.objects.filter(slug=club).first()
        if found is None:
            raise CommandError(f"No club has the short name {club!r}.")
        forget_club(found)
        update_club(found.pk)
        self.stdout.write(f"Players rated: {found.ratings.count()}.")
