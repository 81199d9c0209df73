"""Empty seats that are offered to a club's members, and taking one."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from gameplay.games.models import Game
from gameplay.refusals import Conflict, NotFound
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.matches.models import Appearance, MatchGame, SeatOffer
from tournaments.matches.substitutes import bring_in, rounds_with_cards_known_to
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.models import Club, Player, Sanction, Visitor
from tournaments.players.sanctions import barred_from, require_good_standing


def offers_for(visitor: Visitor) -> QuerySet[SeatOffer]:
    """The seats that this visitor could take now."""
    if not isinstance(visitor, Player):
        return SeatOffer.objects.none()
    barred = Sanction.objects.in_force().filter(player=visitor).exclude(kind=Sanction.Kind.MUTE)
    playing = Appearance.objects.filter(player=visitor, live=True)
    clubs = Club.objects.filter(
        ~Exists(playing),
        ~Exists(barred.filter(Q(club=None) | Q(club=OuterRef("pk")))),
        memberships__player=visitor,
    )
    return (
        _open_offers()
        .filter(match_game__match__tournament__club__in=clubs)
        .exclude(match_game__match__tournament__in=visitor.places.values("tournament"))
        .exclude(match_game__match__round__in=rounds_with_cards_known_to(visitor))
        .select_related("absent", "match_game__game", "match_game__match__tournament__club")
    )


def possible_substitutes(tournament: Tournament) -> list[int]:
    """The members to tell, while one of this tournament's seats is offered."""
    if not _open_offers().filter(match_game__match__tournament=tournament).exists():
        return []
    members = (
        tournament.club.memberships.exclude(player__in=tournament.places.values("player"))
        .exclude(player__in=barred_from(tournament.club_id))
        .exclude(player__in=Appearance.objects.filter(live=True).values("player"))
    )
    return list(members.values_list("player", flat=True))


@transaction.atomic
def take_seat(*, offer_id: int, by: Player) -> MatchGame:
    """The first to accept plays the rest of the match. They have still to sit at its table."""
    ours = SeatOffer.objects.filter(match_game__match__tournament__club__memberships__player=by)
    offer = ours.select_related("absent", "match_game__match").filter(pk=offer_id).first()
    if offer is None:
        raise NotFound(_("No such seat is offered in your clubs."))
    link = offer.match_game
    tournament = lock_tournament(link.match.tournament_id)
    require_good_standing(by, tournament.club)
    if not _open_offers().filter(pk=offer.pk).exists():
        raise Conflict(_("That seat has been filled. Thank you for offering."), code="taken")
    if not offers_for(by).filter(pk=offer.pk).exists():
        sentence = _("You cannot substitute while you play in this event, or at another table.")
        raise Conflict(sentence, code="playing")
    bring_in(tournament, link.match, offer.absent, by, by)
    notify(
        to=[offer.absent],
        kind=Kind.MATCH_SET,
        club=tournament.club,
        subject=_("A substitute has your seat in %s") % tournament.name,
        body=_("You had not sat down in time, so %(name)s plays %(match)s. That is for one match.")
        % {"name": by.name, "match": link.match},
        path=tournament.get_absolute_url(),
    )
    return link


def _open_offers() -> QuerySet[SeatOffer]:
    return SeatOffer.objects.filter(
        match_game__state=MatchGame.State.OPEN,
        match_game__game__status=Game.Status.WAITING,
        match_game__game__seats__player=F("absent"),
        match_game__game__seats__has_sat=False,
        match_game__game__seats__has_stand_in=False,
    )
