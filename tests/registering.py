"""Builders for tests of registration."""

from datetime import timedelta

from django.utils import timezone

from tests.events import Event
from tournaments.events.registration import Partner, accept_invitation, register
from tournaments.events.tournaments import update_tournament
from tournaments.players.accounts import create_account
from tournaments.players.models import Player


def person(name):
    """An account with no password, which spares the hashing."""
    return Player.objects.named(name).first() or create_account(username=name, name=name.title())


class OpenEvent(Event):
    """Online, open for registration, and starting in a day. People go by their usernames."""

    def __init__(self, stages="single_elimination", entries=0, **settings):
        usual = {
            "venue": "online",
            "status": "open",
            "takes_registration": True,
            "starts_at": timezone.now() + timedelta(days=1),
        }
        super().__init__(stages, entries, start=False, **usual | settings)

    def alone(self, name, **options):
        return register(tournament=self.tournament, who=person(name), accept_rules=True, **options)

    def invite(self, name, team_name=""):
        return self.alone(name, partner=Partner.INVITE, team_name=team_name).invitation

    def accept(self, token, name):
        return accept_invitation(
            tournament=self.tournament, token=token, who=person(name), accept_rules=True
        )

    def teams(self, *names):
        """Team A is a1 and a2."""
        return [self.accept(self.invite(f"{name}1", name), f"{name}2") for name in names]

    def change(self, **settings):
        update_tournament(tournament=self.tournament, by=self.organizer, **settings)

    def having(self, status):
        entries = self.tournament.entries.filter(status=status)
        return sorted(entries.values_list("name", flat=True))

    def history(self):
        return "\n".join(self.tournament.history.values_list("summary", flat=True))
