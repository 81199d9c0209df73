"""Getting on a ladder, and off it. Newcomers start at the foot."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, NotFound
from tournaments.circuit.ladders.counting import recount
from tournaments.circuit.ladders.deadlines import lock_open, lock_up_to_date
from tournaments.circuit.ladders.endings import call_off_all
from tournaments.circuit.models import Climber, Ladder
from tournaments.circuit.saving import refuse
from tournaments.events.people import People, Who
from tournaments.events.registration import is_known
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.club_log import log_change
from tournaments.players.clubs import organizes, require_organizer
from tournaments.players.models import Membership, Player
from tournaments.players.name_keys import name_key
from tournaments.players.names import clean_name
from tournaments.players.sanctions import require_good_standing

MAX_CLIMBERS = 1000


@transaction.atomic
def join_ladder(*, ladder: Ladder, by: Player, partner: str = "", name: str = "") -> Climber:
    """A pair is on the ladder once `partner`, a club member's username, has joined with `by` too.

    Until then it is an invitation, which replaces any earlier one of the same player's.
    """
    ladder = lock_open(ladder.pk)
    _welcome(ladder, by)
    if not ladder.of_pairs:
        if partner or name:
            refuse("partner", _("Players are on this ladder alone, under their own names."))
        return _step_on(Climber(ladder=ladder, player=by))
    members = Player.objects.named(partner).filter(memberships__club=ladder.club_id)
    other = members.exclude(pk=by.pk).first()
    if other is None:
        sentence = _("Give the username of another member of %s. Your partner must join it first.")
        refuse("partner", sentence % ladder.club.name)
    if invitation := ladder.climbers.invited().filter(player=other, partner=by).first():
        return _step_on(invitation)
    climber = Climber(ladder=ladder, player=by, partner=other, team_name=name and clean_name(name))
    _require_room(climber)
    ladder.climbers.invited().filter(player=by).delete()
    climber.save()
    facts = {"name": by.name, "ladder": ladder.name}
    notify(
        to=[other],
        kind=Kind.INVITATION,
        club=ladder.club,
        subject=_("%(name)s asks you to be their partner on %(ladder)s") % facts,
        path=ladder.get_absolute_url(),
        key=f"ladder:{ladder.pk}:{by.pk}:{timezone.localdate()}",
    )
    return climber


@transaction.atomic
def accept_partner(*, climber: Climber, by: Player) -> Climber:
    if by.pk != climber.partner_id:
        raise Forbidden(_("Only the partner who was asked can accept."))
    ladder = lock_open(climber.ladder_id)
    invitation = ladder.climbers.invited().filter(pk=climber.pk).first()
    if invitation is None:
        raise Conflict(_("That invitation has been answered or taken back."))
    _welcome(ladder, by)
    return _step_on(invitation)


@transaction.atomic
def add_climber(*, ladder: Ladder, players: Sequence[Who], by: Player, name: str = "") -> Climber:
    """For an organizer. A name is taken to mean the club's member of that name, if there is one."""
    require_organizer(by, ladder.club_id)
    ladder = lock_open(ladder.pk)
    people = People(ladder.club, recognise=True)
    found = [people.find(who) for who in players if not who.bot]
    people.save()
    if not len(players) == len(set(found)) == (2 if ladder.of_pairs else 1):
        wanted = _("Give two different people.") if ladder.of_pairs else _("Give one person.")
        refuse("players", wanted)
    climber = Climber(ladder=ladder, player=found[0])
    if ladder.of_pairs:
        climber.partner, climber.team_name = found[1], name and clean_name(name)
    _step_on(climber)
    _log(climber, by, _("Put %(name)s on the ladder %(ladder)s."))
    return climber


@transaction.atomic
def place_climber(*, climber: Climber, rung: int, by: Player) -> Climber:
    require_organizer(by, climber.ladder.club_id)
    ladder = lock_open(climber.ladder_id)
    standing = ladder.climbers.standing()
    if not standing.contains(climber):
        raise Conflict(_("%s is not on the ladder.") % climber.name)
    if not 1 <= rung <= standing.count():
        refuse("rung", _("Choose a rung from 1 to %d.") % standing.count())
    climber.placements.create(rung=rung, at=timezone.now())
    recount(ladder)
    _log(climber, by, _("Moved %(name)s to rung %(rung)d of the ladder %(ladder)s."), rung=rung)
    return standing.get(pk=climber.pk)


@transaction.atomic
def leave_ladder(*, climber: Climber, by: Player) -> None:
    """For either of its players, or an organizer. It also declines or takes back an invitation."""
    in_charge = organizes(by, climber.ladder.club_id)
    if by not in climber.players and not in_charge:
        raise Forbidden(_("Only its own players and the organizers can take it off the ladder."))
    ladder = lock_open(climber.ladder_id)
    found = ladder.climbers.filter(pk=climber.pk, left_at=None).first()
    if found is None:
        raise NotFound(_("%s is no longer on the ladder.") % climber.name)
    if not in_charge and any(each.is_in_play for each in ladder.challenges.open().of(found)):
        raise Conflict(_("You have a match to play first. An organizer can call it off."))
    _step_off(found, by)
    recount(ladder)
    if by not in climber.players:
        _log(climber, by, _("Took %(name)s off the ladder %(ladder)s."))


def forget_player(player: Player) -> None:
    """For an erasure: off every ladder, and out of the names that their pairs chose."""
    stays = Climber.objects.of(player)
    for pk in sorted(set(stays.values_list("ladder", flat=True))):
        ladder = lock_up_to_date(pk)
        if not ladder.closed:
            for climber in stays.filter(ladder=ladder, left_at=None):
                _step_off(climber, player)
            recount(ladder)
    stays.update(team_name="")


def _welcome(ladder: Ladder, player: Player) -> None:
    require_good_standing(player, ladder.club)
    if not is_known(player):
        raise Forbidden(_("Choose a username on your account page first."))
    Membership.objects.get_or_create(club=ladder.club, player=player)


def _require_room(climber: Climber) -> None:
    standing = climber.ladder.climbers.standing()
    for player in climber.players:
        if standing.of(player).exists():
            raise Conflict(_("%s is already on the ladder.") % player.name, code="already_on")
    names = standing.values_list("team_name", flat=True)
    if len(names) >= MAX_CLIMBERS:
        raise Conflict(_("The ladder is full, at %d rungs.") % MAX_CLIMBERS, code="full")
    if climber.team_name and name_key(climber.team_name) in map(name_key, names):
        refuse("name", _("There is already a pair called “%s”.") % climber.team_name)


def _step_on(climber: Climber) -> Climber:
    _require_room(climber)
    climber.joined_at = timezone.now()
    climber.save()
    climber.ladder.climbers.invited().of(*climber.players).delete()
    recount(climber.ladder)
    climber.refresh_from_db()
    return climber


def _step_off(climber: Climber, by: Player) -> None:
    if climber.joined_at is None:
        climber.delete()
        return
    why = _("One side has left the ladder.")
    call_off_all(climber.ladder.challenges.open().of(climber), by, why)
    climber.left_at = timezone.now()
    climber.save(update_fields=["left_at"])


def _log(climber: Climber, by: Player, sentence: str, **facts: object) -> None:
    facts |= {"name": climber.name, "ladder": climber.ladder.name}
    log_change(climber.ladder.club_id, by, sentence % facts)
