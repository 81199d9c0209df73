"""Finding, joining and leaving a club."""

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden
from tournaments.community.calendar import NOT_OVER
from tournaments.community.signals import listener_changed, send_on_commit
from tournaments.events.models import Tournament
from tournaments.players.models import Club, Membership, Player, Role, Visitor
from tournaments.players.sanctions import require_good_standing


def clubs_seen_by(visitor: Visitor) -> QuerySet[Club]:
    """Every club opens by its address. Each has `members`, a count, and `joined`."""
    mine = Membership.objects.filter(club=OuterRef("pk"), player=visitor.pk or 0)
    clubs = Club.objects.annotate(members=Count("memberships"), joined=Exists(mine))
    return clubs.order_by("-joined", "-members", "name", "id")


def clubs_listed_for(visitor: Visitor) -> QuerySet[Club]:
    """The visitor's own clubs, then those with an event that they may find."""
    with_events = Tournament.objects.listed_for(visitor).values("club")
    return clubs_seen_by(visitor).filter(Q(joined=True) | Q(pk__in=with_events))


def belongs_to(player: Player, club: Club) -> bool:
    return player.is_superuser or club.memberships.filter(player=player).exists()


def require_member(player: Player, club: Club) -> None:
    require_good_standing(player, club)
    if not belongs_to(player, club):
        raise Forbidden(_("Join the club first."), code="not_a_member")


def join_club(*, club: Club, player: Player) -> None:
    require_good_standing(player, club)
    Membership.objects.get_or_create(club=club, player=player)
    send_on_commit(listener_changed, player_id=player.pk)


@transaction.atomic
def leave_club(*, club: Club, player: Player) -> None:
    """The club forgets the player's contact details. Results and sanctions stay."""
    membership = club.memberships.filter(player=player)
    if membership.exclude(role=Role.MEMBER).exists():
        raise Conflict(_("You help to run this club. Give up that role before you leave."))
    entered = Q(places__player=player, places__entry__status="active") | Q(waiting__player=player)
    events = Tournament.objects.visible_to(player).filter(entered, club=club, status__in=NOT_OVER)
    if event := events.first():
        raise Conflict(_("You are entered in %s. You can leave once it is over.") % event.name)
    membership.delete()
    club.wanted.filter(author=player, closed_at=None).update(closed_at=timezone.now())
    send_on_commit(listener_changed, player_id=player.pk)
