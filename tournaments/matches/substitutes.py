"""One player in place of another, for a match or for good. Played matches keep who played."""

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from gameplay.games.models import Game, Seat
from gameplay.games.services import replace_player
from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.entries import name_of, people_of, save_lineups
from tournaments.events.models import Entry, Tournament
from tournaments.events.people import Who
from tournaments.matches.appearances import expected_lineup
from tournaments.matches.models import Appearance, Handover, Match, MatchGame, Round, Substitution
from tournaments.matches.online import close_tables
from tournaments.matches.settling import settle
from tournaments.matches.state import STARTED_GAME
from tournaments.players.models import Player


@transaction.atomic
def substitute_for_match(*, match: Match, replaced: Player, who: Who, by: Player) -> Player:
    tournament = lock_as_organizer(match.tournament_id, by)
    require_running(tournament)
    settle(tournament)
    at_table = Appearance.objects.filter(side__match=match, live=True).select_related("player")
    seated = [each.player for each in at_table]
    if not seated:
        if not Match.objects.filter(pk=match.pk, status=Match.Status.READY).exists():
            raise Conflict(
                _("A substitute can come in when a match is ready, or is being played online.")
            )
        seated = [player for _side, players in expected_lineup(match.pk) for player in players]
    if replaced not in seated:
        raise Invalid(_("%s is not playing in this match.") % replaced.name)
    player = _find(tournament, who)
    bring_in(tournament, match, replaced, player, by)
    return player


def bring_in(
    tournament: Tournament, match: Match, replaced: Player, player: Player, by: Player
) -> None:
    """In a locked tournament. At an open table the others keep their seats, and play goes on."""
    if player == replaced:
        raise Conflict(_("%s already has that seat.") % player.name)
    if not match.substitutions.filter(player=replaced, replaced=player).exists():
        _require_free(tournament, player)
    give_seat(tournament, match, replaced, player, by)


def give_seat(
    tournament: Tournament, match: Match, replaced: Player, player: Player, by: Player
) -> None:
    """As `bring_in`, for a caller that has checked in its own way that the player is free."""
    earlier = match.substitutions.filter(player=replaced).first()
    original = earlier.replaced if earlier else replaced
    if player != original and rounds_with_cards_known_to(player).filter(pk=match.round_id).exists():
        sentence = _("%s has seen this round's cards, which every table plays.") % player.name
        raise Conflict(sentence, code="seen_the_cards")
    match.substitutions.filter(replaced=original).delete()
    if player != original:
        Substitution.objects.create(match=match, replaced=original, player=player)
    place = Appearance.objects.filter(side__match=match, player=replaced, live=True).first()
    if place:
        _hand_over(match, place, player, by)
    facts = {"player": player.name, "replaced": replaced.name, "match": match}
    record(tournament, by, _("%(player)s plays for %(replaced)s in %(match)s.") % facts)


def rounds_with_cards_known_to(player: Player) -> QuerySet[Round]:
    """The duplicate rounds in which they have had a seat, even if they were then replaced."""
    return Round.objects.filter(
        Q(pk__in=player.appearances.values("side__match__round"))
        | Q(pk__in=player.handovers.values("side__match__round")),
        deal_seed__isnull=False,
    )


def _hand_over(match: Match, place: Appearance, player: Player, by: Player) -> None:
    try:
        with transaction.atomic():
            Appearance.objects.filter(pk=place.pk).update(player=player)
    except IntegrityError as error:
        sentence = _("%s is at another table just now.") % player.name
        raise Conflict(sentence, code="at_another_table") from error
    kept = match.games.exclude(state=MatchGame.State.DROPPED)
    seats = Seat.objects.filter(game__match_game__in=kept, player=place.player_id)
    played = seats.filter(has_sat=True, game__status__in=STARTED_GAME).exists()
    if played and (last := kept.last()):
        last.handovers.create(side_id=place.side_id, player_id=place.player_id, successor=player)
    for seat in seats.filter(game__status__in=Game.OPEN).select_related("game"):
        replace_player(
            game=seat.game,
            seat=seat.index,
            player_id=player.pk,
            name=player.name,
            bot_level=player.bot_level or None,
            by=by,
        )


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


def handovers_in(match: Match) -> QuerySet[Handover]:
    """Who played in the match and was then replaced. Voided games leave no trace here."""
    kept = match.games.exclude(state=MatchGame.State.DROPPED)
    handovers = Handover.objects.filter(match_game__in=kept)
    return handovers.select_related("side", "player", "successor")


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
