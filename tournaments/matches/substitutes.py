"""One player in place of another, for a match or for good. Played matches keep who played."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.entries import name_of, people_of, save_lineups
from tournaments.events.models import Entry, Tournament
from tournaments.events.people import Who
from tournaments.matches.appearances import expected_lineup
from tournaments.matches.models import Match, Substitution
from tournaments.matches.online import close_tables
from tournaments.matches.settling import settle
from tournaments.players.models import Player


@transaction.atomic
def substitute_for_match(*, match: Match, replaced: Player, who: Who, by: Player) -> Player:
    tournament = lock_as_organizer(match.tournament_id, by)
    require_running(tournament)
    settle(tournament)
    if not Match.objects.filter(pk=match.pk, status=Match.Status.READY).exists():
        raise Conflict(_("A substitute can come in only when a match is ready and has not begun."))
    seated = [player for _side, players in expected_lineup(match.pk) for player in players]
    if replaced not in seated:
        raise Invalid(_("%s is not playing in this match.") % replaced.name)
    player = _find(tournament, who)
    earlier = match.substitutions.filter(player=replaced).first()
    original = earlier.replaced if earlier else replaced
    if player != original:
        _require_free(tournament, player)
    match.substitutions.filter(replaced=original).delete()
    if player != original:
        Substitution.objects.create(match=match, replaced=original, player=player)
    close_tables([match.pk])
    facts = {"player": player.name, "replaced": replaced.name, "match": match}
    record(tournament, by, _("%(player)s plays for %(replaced)s in %(match)s.") % facts)
    return player


@transaction.atomic
def substitute_for_good(*, entry: Entry, replaced: Player, who: Who, by: Player) -> Player:
    """From the entry's next match on. A match under way is finished by those who began it."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    if not tournament.is_being_set_up:
        require_running(tournament)
        settle(tournament)
    entry = Entry.objects.get(pk=entry.pk)
    if replaced not in entry.players:
        raise Invalid(_("%(player)s is not in %(name)s.") % {"player": replaced, "name": entry})
    player = _find(tournament, who)
    unplayed = Match.objects.filter(sides__entries=entry, pinned=False)
    Substitution.objects.filter(match__in=unplayed, replaced=replaced).delete()
    _require_free(tournament, player)
    players = [player if each == replaced else each for each in entry.players]
    if entry.name == name_of("", entry.players):
        entry.name = name_of("", players)
    save_lineups(tournament, [(entry, players)])
    close_tables(list(unplayed.filter(called=True).values_list("pk", flat=True)))
    facts = {"player": player.name, "replaced": replaced.name, "name": entry.name}
    record(tournament, by, _("%(player)s replaces %(replaced)s in %(name)s.") % facts)
    return player


def _find(tournament: Tournament, who: Who) -> Player:
    people = people_of(tournament, recognise=True)
    player = people.find(who)
    people.save()
    return player


def _require_free(tournament: Tournament, player: Player) -> None:
    """Nobody is in two matches at once."""
    unplayed = tournament.matches.filter(status__in=Match.OPEN)
    if unplayed.filter(substitutions__player=player).exists():
        raise Conflict(_("%s is already a substitute in an unfinished match.") % player.name)
    if unplayed.filter(sides__entries__places__player=player).exists():
        raise Conflict(_("%s still has a match of their own to play.") % player.name)
