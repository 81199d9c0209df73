"""Entering teams, and changing them before the start."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

from django.db import transaction
from django.db.models import Prefetch
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.refusals import Invalid
from tournaments.events.changes import lock_as_organizer, record, require_set_up
from tournaments.events.models import ENTRY_NAME_LENGTH, Entry, Place, Tournament, WaitingPlayer
from tournaments.events.people import People, Who
from tournaments.events.waitlist import move_up
from tournaments.formats import MAX_ENTRIES
from tournaments.players.models import Player
from tournaments.players.name_keys import name_key
from tournaments.players.names import clean_name


@dataclass(frozen=True)
class Team:
    """An entry to be made. With no name it is called by its players' names."""

    players: Sequence[Who]
    name: str = ""
    seed: int | None = None


class Repeated(Invalid):
    """A name, seed or player that is taken. `index` is the offender's among those being saved."""

    def __init__(self, sentence: str, field: str, index: int) -> None:
        super().__init__(sentence, fields={field: sentence})
        self.index = index


def with_players() -> "Prefetch[str]":
    """To prefetch with entries, for their `players`."""
    return Prefetch("places", Place.objects.select_related("player"))


def bot_team(tournament: Tournament, level: str = "standard") -> Team:
    return Team([Who(bot=level)] * tournament.team_size)


def people_of(tournament: Tournament, *, recognise: bool) -> People:
    bots = tournament.places.exclude(player__bot_level="").count()
    return People(tournament.club, recognise=recognise, bots_so_far=bots)


def name_of(given: str, players: Sequence[Player]) -> str:
    return clean_name(given) if given.strip() else " & ".join(player.name for player in players)


def names_taken(tournament: Tournament, but: Entry | None = None) -> set[str]:
    others = tournament.entries.exclude(pk=but.pk) if but else tournament.entries.all()
    return {name_key(name) for name in others.values_list("name", flat=True)}


def free_name(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken, for when nobody is there to choose. Adds to `taken`."""
    numbered = (f"{name[: ENTRY_NAME_LENGTH - 7]} ({number})" for number in count(2))
    free = next(each for each in chain([name], numbered) if name_key(each) not in taken)
    taken.add(name_key(free))
    return free


def create_entries(
    tournament: Tournament, teams: Sequence[Team], *, recognise: bool = False
) -> list[Entry]:
    """Add teams to a locked tournament. `matches.field.enter_teams` is the service for it."""
    people = people_of(tournament, recognise=recognise)
    lineups = []
    for team in teams:
        if len(team.players) != tournament.team_size:
            sentence = (
                ngettext(
                    "An entry in this tournament has %d player.",
                    "An entry in this tournament has %d players.",
                    tournament.team_size,
                )
                % tournament.team_size
            )
            raise Invalid(sentence, fields={"players": sentence})
        players = [people.find(who) for who in team.players]
        entry = Entry(tournament=tournament, name=name_of(team.name, players), seed=team.seed)
        lineups.append((entry, players))
    people.save()
    save_lineups(tournament, lineups)
    return [entry for entry, _players in lineups]


def save_lineups(tournament: Tournament, lineups: Sequence[tuple[Entry, list[Player]]]) -> None:
    """Save new or changed entries with their players, refusing anything entered twice."""
    changed = [entry.pk for entry, _players in lineups if entry.pk]
    others = tournament.entries.exclude(pk__in=changed)
    _refuse_repeats(list(others.prefetch_related("places")), lineups)
    alone = {line.player_id: line for line in tournament.waiting.all()}
    held = {place.player_id: place for place in Place.objects.filter(entry__in=changed)}
    accepted = {pk: line.rules_accepted_at for pk, line in alone.items()}
    accepted |= {pk: place.rules_accepted_at for pk, place in held.items()}
    for entry, players in lineups:
        if not entry.pk:
            _carry_over(entry, [alone[player.pk] for player in players if player.pk in alone])
    Place.objects.filter(entry__in=changed).delete()
    Entry.objects.bulk_update([entry for entry, _players in lineups if entry.pk], ["name", "seed"])
    Entry.objects.bulk_create([entry for entry, _players in lineups if not entry.pk])
    Place.objects.bulk_create(
        Place(
            entry=entry,
            tournament=tournament,
            player=player,
            position=position,
            rules_accepted_at=accepted.get(player.pk),
            named_by_partner=player.pk in held and held[player.pk].named_by_partner,
        )
        for entry, players in lineups
        for position, player in enumerate(players)
    )
    tournament.waiting.filter(player__places__tournament=tournament).delete()


@transaction.atomic
def rename_entry(*, entry: Entry, name: str, by: Player) -> Entry:
    tournament = lock_as_organizer(entry.tournament_id, by)
    entry.refresh_from_db()
    old, entry.name = entry.name, name_of(name, entry.players)
    if entry.name != old:
        save_lineups(tournament, [(entry, entry.players)])
        record(tournament, by, _("Renamed %(old)s to %(new)s.") % {"old": old, "new": entry.name})
    return entry


@transaction.atomic
def remove_entry(*, entry: Entry, by: Player) -> None:
    tournament = lock_as_organizer(entry.tournament_id, by)
    require_set_up(tournament, _("Withdraw the entry instead."))
    entry.delete()
    record(tournament, by, _("Removed %s.") % entry.name)
    move_up(tournament)


@transaction.atomic
def remove_waiting_player(*, tournament: Tournament, player: Player, by: Player) -> None:
    tournament = lock_as_organizer(tournament.pk, by)
    if tournament.waiting.filter(player=player).delete()[0]:
        record(tournament, by, _("Removed %s, who was waiting for a partner.") % player.name)
        move_up(tournament)


def _carry_over(entry: Entry, alone: list[WaitingPlayer]) -> None:
    """A new entry keeps what its players had while they waited for a partner."""
    if alone:
        entry.registered_at = min(line.registered_at for line in alone)
        arrivals = [line.checked_in_at for line in alone if line.checked_in_at]
        entry.checked_in_at = min(arrivals, default=None)
        entry.paid = all(line.paid for line in alone)


def _refuse_repeats(others: list[Entry], lineups: Sequence[tuple[Entry, list[Player]]]) -> None:
    if len(others) + len(lineups) > MAX_ENTRIES:
        raise Invalid(_("A tournament has at most %s entries.") % f"{MAX_ENTRIES:,}")
    names = {name_key(entry.name) for entry in others}
    seeds = {entry.seed: entry.name for entry in others}
    teams = {place.player_id: entry.name for entry in others for place in entry.places.all()}
    for index, (entry, players) in enumerate(lineups):
        if name_key(entry.name) in names:
            sentence = _("There is already an entry called “%s”.") % entry.name
            raise Repeated(sentence, "name", index)
        if entry.seed is not None and entry.seed in seeds:
            sentence = _("Seed %(seed)d already belongs to %(name)s.")
            sentence %= {"seed": entry.seed, "name": seeds[entry.seed]}
            raise Repeated(sentence, "seed", index)
        names.add(name_key(entry.name))
        seeds[entry.seed] = entry.name
        for player in players:
            if player.pk in teams:
                sentence = _("%(player)s is already entered, in %(name)s.")
                sentence %= {"player": player.name, "name": teams[player.pk]}
                raise Repeated(sentence, "players", index)
            teams[player.pk] = entry.name
