"""Changing the name that a player is shown by."""

import re
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.changes import record
from tournaments.events.entries import free_name, name_of, names_taken
from tournaments.events.models import Tournament
from tournaments.events.references import lock_all, tournaments_of
from tournaments.players.club_log import log_change
from tournaments.players.models import Player
from tournaments.players.names import clean_name
from tournaments.players.sanctions import require_good_standing
from tournaments.privacy.squads import lock_leagues_of, rename_teams

CHANGES_A_DAY = 3


@transaction.atomic
def rename_player(*, player: Player, name: str) -> None:
    """A team that is called after its players follows, but not in a tournament that is over."""
    name, now = clean_name(name), timezone.now()
    if name == player.name:
        return
    require_good_standing(player, None)
    if player.known_names.filter(since__gt=now - timedelta(days=1)).count() >= CHANGES_A_DAY:
        raise Conflict(_("A name can be changed %d times a day.") % CHANGES_A_DAY)
    sentence = _("%(old)s is now called %(new)s.") % {"old": player.name, "new": name}
    lock_leagues_of(player)
    rename_teams(player, name)
    over = (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
    for tournament in lock_all(tournaments_of(player).exclude(status__in=over)):
        _rename_entry(tournament, player, name)
        record(tournament, player, sentence)
    for club_id in player.memberships.values_list("club", flat=True):
        log_change(club_id, player, sentence)
    if not player.known_names.filter(name=player.name).exists():
        player.known_names.create(name=player.name)
    player.known_names.create(name=name, since=now)
    player.name = name
    player.save(update_fields=["name"])


def _rename_entry(tournament: Tournament, player: Player, name: str) -> None:
    entry = tournament.entries.filter(places__player=player).first()
    if entry and re.fullmatch(rf"{re.escape(name_of('', entry.players))}( \(\d+\))?", entry.name):
        players = [Player(name=name) if each == player else each for each in entry.players]
        entry.name = free_name(name_of("", players), names_taken(tournament, but=entry))
        entry.save(update_fields=["name"])
