"""Who is in a team's squad, who of them are its regulars, and who is its captain."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.events.changes import lock_tournament, record
from tournaments.events.entries import save_lineups
from tournaments.events.people import People, Who
from tournaments.leagues.leagues import lock_league, log
from tournaments.leagues.models import SeatRequest, SquadMember, Team
from tournaments.leagues.teams import MAX_SQUAD, current_entries, lock_to_captain
from tournaments.matches.models import Match, Substitution
from tournaments.matches.online import close_tables
from tournaments.matches.settling import settle
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.clubs import organizes
from tournaments.players.models import Membership, Player
from tournaments.players.sanctions import require_good_standing

Role = SquadMember.Role


@transaction.atomic
def add_to_squad(*, team: Team, who: Who, by: Player) -> SquadMember:
    """An organizer adds a reserve. A captain invites one by username, who must then accept."""
    team = lock_to_captain(team, by)
    league = team.league
    at_once = organizes(by, league.club_id)
    if at_once:
        people = People(league.club, recognise=True)
        player = people.find(who)
        people.save()
    else:
        player = _account(who)
    if team.squad.count() >= MAX_SQUAD:
        raise Conflict(_("A squad has at most %d players.") % MAX_SQUAD)
    if team.squad.filter(player=player).exists():
        raise Conflict(_("%s is already in the squad, or invited to it.") % player.name)
    _require_no_team(team, player)
    facts = {"player": player.name, "team": team.name, "by": by.name, "league": league.name}
    if at_once:
        log(league, by, _("%(player)s joined %(team)s.") % facts)
    else:
        notify(
            to=[player],
            kind=Kind.INVITATION,
            club=league.club,
            subject=_("%(by)s invites you to play for %(team)s in %(league)s") % facts,
            path=team.get_absolute_url(),
            key=f"squad-{team.pk}",
        )
    return team.squad.create(player=player, role=Role.RESERVE if at_once else Role.INVITED)


@transaction.atomic
def join_squad(*, team: Team, by: Player) -> None:
    league = lock_league(team.league_id)
    invitation = team.squad.filter(player=by, role=Role.INVITED)
    if not invitation.exists():
        raise Forbidden(_("You have no invitation to this team. Ask its captain for one."))
    require_good_standing(by, league.club)
    _require_no_team(team, by)
    invitation.update(role=Role.RESERVE)
    Membership.objects.get_or_create(club=league.club, player=by)
    log(league, by, _("%(player)s joined %(team)s.") % {"player": by.name, "team": team.name})


@transaction.atomic
def remove_from_squad(*, team: Team, player_id: int, by: Player) -> None:
    """A reserve may leave, and someone who is invited may decline."""
    league = lock_league(team.league_id)
    if player_id != by.pk or not team.squad.filter(player=by).exists():
        team = lock_to_captain(team, by)
    member = _member(team, player_id, invited_too=True)
    if member.role == Role.REGULAR or member.is_captain:
        sentence = _("%s is a regular or the captain. Choose another in their place first.")
        raise Conflict(sentence % member.player.name)
    member.delete()
    if member.role == Role.INVITED:
        return
    facts = {"player": member.player.name, "team": team.name}
    sentence = _("%(player)s left %(team)s.") % facts
    for entry in current_entries().filter(team_season__team=team, tournament__status="running"):
        tournament = lock_tournament(entry.tournament_id)
        settle(tournament)
        unplayed = Match.objects.filter(sides__entries=entry, pinned=False)
        named = unplayed.filter(substitutions__player=player_id)
        close_tables(list(named.filter(called=True).values_list("pk", flat=True)))
        Substitution.objects.filter(match__in=unplayed, player=player_id).delete()
        record(tournament, by, sentence)
    log(league, by, sentence)


@transaction.atomic
def set_captain(*, team: Team, player_id: int, by: Player) -> None:
    team = lock_to_captain(team, by)
    member = _member(team, player_id)
    if member.is_captain:
        return
    team.squad.update(is_captain=False)
    team.squad.filter(pk=member.pk).update(is_captain=True)
    facts = {"player": member.player.name, "team": team.name}
    log(team.league, by, _("%(player)s is now the captain of %(team)s.") % facts)


@transaction.atomic
def set_regulars(*, team: Team, player_ids: Sequence[int], by: Player) -> None:
    """From the team's next fixture on. Line-ups that were named for its fixtures are dropped."""
    team = lock_to_captain(team, by)
    players = chosen_from(team.players, player_ids, team.league.team_size, field="regulars")
    if set(players) == set(team.regulars):
        return
    squad = team.squad.exclude(role=Role.INVITED)
    squad.update(role=Role.RESERVE)
    squad.filter(player__in=players).update(role=Role.REGULAR)
    facts = {"team": team.name, "players": ", ".join(player.name for player in players)}
    sentence = _("The regulars of %(team)s are now %(players)s.") % facts
    for entry in current_entries().filter(team_season__team=team):
        tournament = lock_tournament(entry.tournament_id)
        if not tournament.is_being_set_up:
            settle(tournament)
        unplayed = Match.objects.filter(sides__entries=entry, pinned=False)
        dropped = Q(player__in=team.players) | Q(replaced__in=set(entry.players) - set(players))
        Substitution.objects.filter(dropped, match__in=unplayed).delete()
        asked = SeatRequest.objects.filter(team=team, match__in=unplayed)
        asked.exclude(replaced__in=players).delete()
        save_lineups(tournament, [(entry, players)])
        close_tables(list(unplayed.filter(called=True).values_list("pk", flat=True)))
        record(tournament, by, sentence)
    log(team.league, by, sentence)


def chosen_from(
    players: Sequence[Player], ids: Sequence[int], size: int, *, field: str
) -> list[Player]:
    known = {player.pk: player for player in players}
    if len(ids) != size or len(known.keys() & set(ids)) != size:
        sentence = _("Choose %d of the squad's players.") % size
        raise Invalid(sentence, fields={field: sentence})
    return [known[pk] for pk in ids]


def _account(who: Who) -> Player:
    if not who.username:
        raise Forbidden(_("A captain invites players by username. An organizer can add others."))
    player = Player.objects.named(who.username).first()
    if player is None:
        sentence = _("Nobody has the username “%s”.") % who.username
        raise Invalid(sentence, fields={"username": sentence})
    return player


def _member(team: Team, player_id: int, *, invited_too: bool = False) -> SquadMember:
    member = next((each for each in team.squad.all() if each.player_id == player_id), None)
    if member is None or (member.role == Role.INVITED and not invited_too):
        raise Invalid(_("That player is not in the squad of %s.") % team.name)
    return member


def _require_no_team(team: Team, player: Player) -> None:
    places = SquadMember.objects.playing().filter(player=player, team__league=team.league_id)
    if other := places.first():
        facts = {"player": player.name, "team": other.team.name}
        raise Conflict(_("%(player)s already plays for %(team)s.") % facts)
