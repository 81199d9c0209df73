"""A player's leagues, when they are renamed, erased, or merged into another player."""

from django.db.models import Q
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.entries import free_name, name_of
from tournaments.events.models import ENTRY_NAME_LENGTH
from tournaments.leagues.leagues import lock_league
from tournaments.leagues.models import (
    Arrangement,
    League,
    NoShowClaim,
    SquadMember,
    Team,
)
from tournaments.leagues.teams import with_squad
from tournaments.players.models import Club, Player
from tournaments.players.name_keys import name_key
from tournaments.privacy.copies import Redaction, other_names

Role = SquadMember.Role
_BEST_FIRST: list[str] = [Role.REGULAR, Role.RESERVE, Role.INVITED]


def lock_leagues_of(player: Player) -> None:
    """Before any tournament's lock."""
    theirs = Q(pk__in=player.squads.values("team__league")) | Q(
        pk__in=player.pools.values("league")
    )
    for pk in sorted(League.objects.filter(theirs).values_list("pk", flat=True)):
        lock_league(pk)


def rename_teams(player: Player, name: str) -> None:
    """Those that are called after their regulars."""
    for team in Team.objects.filter(squad__player=player).prefetch_related(with_squad()):
        if team.name == name_of("", team.regulars):
            _call(team, " & ".join(name if p == player else p.name for p in team.regulars))


def prepare_merge(keep: Player, duplicate: Player) -> None:
    """In one squad, the better of their two roles is kept, and the captaincy."""
    lock_leagues_of(duplicate)
    rename_teams(duplicate, keep.name)
    duplicate.pools.filter(league__in=keep.pools.values("league")).delete()
    for spare in duplicate.squads.select_related("team"):
        _require_no_rival(keep, spare)
        if kept := keep.squads.filter(team=spare.team).first():
            if kept.role == spare.role == Role.REGULAR:
                sentence = _("Both are regulars of %s, so they are two people.")
                raise Conflict(sentence % spare.team.name)
            better, worse = sorted((kept, spare), key=lambda each: _BEST_FIRST.index(each.role))
            worse.delete()
            better.is_captain = better.is_captain or worse.is_captain
            better.save(update_fields=["is_captain"])


def redact_leagues(redaction: Redaction, club: Club) -> None:
    """Before the player leaves their squads."""
    spared = other_names(redaction, club.pk)
    teams = Team.objects.filter(league__club=club, name__contains=redaction.name)
    for team in teams.prefetch_related(with_squad()):
        # A team can keep the name of someone who has left it.
        has_namesake = any(player.name == redaction.name for player in team.players)
        outlived = redaction.name in team.name.split(" & ") and not has_namesake
        if redaction.player in team.players or outlived:
            _call(team, redaction.of(team.name, spared))
    claims = NoShowClaim.objects.filter(team__league__club=club)
    redaction.in_rows(claims, "note", spared)
    redaction.in_rows(claims, "ruling", spared)
    redaction.in_rows(Arrangement.objects.filter(match__tournament__club=club), "reason", spared)


def leave_leagues(player: Player) -> None:
    """A team that they captained passes to another of its squad, with an account if it can."""
    captained = list(player.squads.filter(is_captain=True).values_list("team", flat=True))
    player.squads.all().delete()
    for team in Team.objects.filter(pk__in=captained).prefetch_related(with_squad()):
        if heir := min(team.players, key=lambda each: not each.username, default=None):
            team.squad.filter(player=heir).update(is_captain=True)
    player.pools.all().delete()
    NoShowClaim.objects.filter(claimed_by=player).update(note="")


def _require_no_rival(keep: Player, spare: SquadMember) -> None:
    if spare.role == Role.INVITED or spare.team.quit_at:
        return
    places = keep.squads.filter(team__league=spare.team.league_id, team__quit_at=None)
    if rival := places.exclude(role=Role.INVITED).exclude(team=spare.team).first():
        sentence = _("One plays for %(one)s and one for %(other)s. Take one off a squad first.")
        raise Conflict(sentence % {"one": rival.team.name, "other": spare.team.name})


def _call(team: Team, name: str) -> None:
    others = Team.objects.filter(league=team.league_id).exclude(pk=team.pk)
    taken = set(map(name_key, others.values_list("name", flat=True)))
    team.name = free_name(name[:ENTRY_NAME_LENGTH], taken)
    team.save(update_fields=["name"])
