"""Turning those who registered into the field, at the start. The tournament is already locked."""

from django.utils.translation import gettext as _

from tournaments.events.changes import record
from tournaments.events.check_in import absentees, check_in_is_open, drop_absentees
from tournaments.events.entries import free_name, name_of, names_taken, people_of, save_lineups
from tournaments.events.models import Entry, Party, Tournament
from tournaments.events.partners import pair_off
from tournaments.events.people import Who
from tournaments.events.waitlist import move_up, parties, set_status, wait_list
from tournaments.players.models import Player
from tournaments.players.sanctions import barred_from


def expected_field(tournament: Tournament) -> int:
    """How many entries a start would draw. Until check-in opens, everyone is taken to come."""
    coming = parties(tournament, *Entry.EXPECTED)
    if check_in_is_open(tournament):
        absent = set(absentees(tournament))
        coming = [party for party in coming if party not in absent]

    def entries_of(*statuses: str) -> int:
        kinds = [isinstance(party, Entry) for party in coming if party.status in statuses]
        alone = kinds.count(False) if pairs_at_the_start(tournament) else 0
        return kinds.count(True) + alone // tournament.team_size

    everyone = entries_of(*Entry.EXPECTED)
    return max(entries_of(Entry.Status.ACTIVE), min(everyone, tournament.max_entries or everyone))


def pairs_at_the_start(tournament: Tournament) -> bool:
    """Where the organizer enters everyone and starts by hand, the organizer pairs too."""
    return tournament.takes_registration or tournament.auto_start


def close_field(tournament: Tournament, by: Player | None, *, bot_partner: bool = False) -> None:
    """Drop the absent, give their places to the wait-list, and pair those who are alone."""
    if tournament.check_in_minutes is not None:
        drop_absentees(tournament, by)
    if not pairs_at_the_start(tournament):
        move_up(tournament)
        return
    tournament.waiting.update(invitation=None)
    move_up(tournament)
    alone = tournament.waiting.filter(status=Entry.Status.ACTIVE).select_related("player")
    pair_off(tournament, list(alone.all()), by)
    odd = alone.first()
    if odd and bot_partner:
        _add_bots(tournament, [[odd.player]])
    elif odd:
        set_status([odd], Entry.Status.WAITLISTED)
        record(tournament, by, _("No partner was left for %s.") % odd.name)
        move_up(tournament, [party for party in wait_list(tournament) if isinstance(party, Entry)])


def drop_sanctioned(tournament: Tournament) -> None:
    """A suspension or a ban that came after registering still keeps a player out."""
    barred = barred_from(tournament.club_id)
    entries = tournament.entries.filter(status__in=Entry.EXPECTED, places__player__in=barred)
    alone = tournament.waiting.filter(status__in=Entry.EXPECTED, player__in=barred)
    out: list[Party] = [*entries.distinct(), *alone]
    if out:
        set_status(out, Entry.Status.WITHDRAWN)
        sentence = _("Withdrew %s, because of a suspension or a ban.")
        record(tournament, None, *(sentence % party.name for party in out))


def fill_with_bots(tournament: Tournament, size: int) -> None:
    missing = size - tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    if missing > 0:
        _add_bots(tournament, [[] for _team in range(missing)])


def _add_bots(tournament: Tournament, teams: list[list[Player]]) -> None:
    """Enter each team, with bots in its empty seats."""
    people, taken = people_of(tournament, recognise=False), names_taken(tournament)
    lineups = []
    for team in teams:
        empty = range(tournament.team_size - len(team))
        players = [*team, *(people.find(Who(bot=tournament.fill_level)) for _seat in empty)]
        name = free_name(name_of("", players), taken)
        lineups.append((Entry(tournament=tournament, name=name), players))
    people.save()
    save_lineups(tournament, lineups)
    sentence = _("Filled up with bots: %s.")
    record(tournament, None, *(sentence % entry.name for entry, _players in lineups))
