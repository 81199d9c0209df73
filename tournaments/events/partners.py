"""Making entries of those who came alone, and lone players of an entry that breaks up."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, record, require_running, require_set_up
from tournaments.events.check_in import party_of
from tournaments.events.entries import free_name, name_of, names_taken, people_of, save_lineups
from tournaments.events.models import Entry, Tournament, WaitingPlayer
from tournaments.events.people import Who
from tournaments.events.waitlist import move_up
from tournaments.players.models import NAME_LENGTH, Player, new_link_token


@transaction.atomic
def pair_at_random(*, tournament: Tournament, by: Player, present: bool = False) -> list[Entry]:
    """Pair those who have a place and expect no partner; with `present`, only if checked in."""
    tournament = lock_as_organizer(tournament.pk, by)
    require_set_up(tournament, _("Pair them by hand, as late entries."))
    alone = tournament.waiting.filter(status=Entry.Status.ACTIVE, invitation=None)
    alone = alone.exclude(checked_in_at=None) if present else alone
    paired = pair_off(tournament, list(alone.select_related("player")), by)
    if not paired:
        raise Conflict(_("Too few players are waiting to make a team."))
    move_up(tournament)
    return paired


def add_waiting_player(tournament: Tournament, who: Who, by: Player) -> Player:
    """To a locked tournament. A name is taken to mean the club's member of that name."""
    if not tournament.is_being_set_up:
        require_running(tournament)
    people = people_of(tournament, recognise=True)
    player = people.find(who)
    people.save()
    if party_of(tournament, player):
        sentence = _("%s is already registered.") % player.name
        raise Invalid(sentence, fields={"players": sentence})
    WaitingPlayer.objects.create(tournament=tournament, player=player)
    record(tournament, by, _("Entered %s, who needs a partner.") % player.name)
    return player


def pair_off(
    tournament: Tournament, alone: Sequence[WaitingPlayer], by: Player | None
) -> list[Entry]:
    """Draw partners by lot in a locked tournament. Of an odd number, the last to come is left."""
    size = tournament.team_size
    queue = sorted(alone, key=lambda line: (line.registered_at, line.pk))
    drawn = queue[: len(queue) - len(queue) % size]
    secrets.SystemRandom().shuffle(drawn)
    taken = names_taken(tournament)
    lineups = []
    for at in range(0, len(drawn), size):
        players = [line.player for line in drawn[at : at + size]]
        name = free_name(name_of("", players), taken)
        lineups.append((Entry(tournament=tournament, name=name), players))
    if lineups:
        save_lineups(tournament, lineups)
        record(tournament, by, *(_("Paired %s.") % entry.name for entry, _players in lineups))
    return [entry for entry, _players in lineups]


def break_up(tournament: Tournament, entry: Entry, leaving: Player, *, invite: bool) -> None:
    """Delete an entry that has not played. The partner stays, with its place or its turn.

    With `invite` the partner gets a link, and keeps the whole place for someone new.
    """
    chosen_name = entry.name if entry.name != name_of("", entry.players) else ""
    staying = entry.places.exclude(player=leaving).filter(player__bot_level="")
    WaitingPlayer.objects.bulk_create(
        WaitingPlayer(
            tournament=tournament,
            player_id=place.player_id,
            status=entry.status,
            invitation=new_link_token() if invite else None,
            team_name=chosen_name[:NAME_LENGTH],
            registered_at=entry.registered_at,
            rules_accepted_at=place.rules_accepted_at,
            checked_in_at=entry.checked_in_at,
            paid=entry.paid,
        )
        for place in staying
    )
    entry.delete()
