"""The pool of substitutes: a team asks, and the first eligible player to accept has the seat."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tournaments.events.changes import touch
from tournaments.events.people import People, Who
from tournaments.leagues import fixtures
from tournaments.leagues.fixtures import APART, Fixture
from tournaments.leagues.leagues import lock_league, lock_to_organize
from tournaments.leagues.line_ups import due_elsewhere
from tournaments.leagues.models import League, PoolMember, SeatRequest, SquadMember
from tournaments.matches.models import Match
from tournaments.matches.substitutes import give_seat
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Membership, Player
from tournaments.players.sanctions import barred_from, require_good_standing

MAX_POOL = 500


@transaction.atomic
def join_pool(*, league: League, by: Player, who: Who | None = None) -> Player:
    """With `who`, an organizer puts someone else in it."""
    if who is None:
        league, player = lock_league(league.pk), by
        require_good_standing(by, league.club)
        Membership.objects.get_or_create(club=league.club, player=by)
    else:
        league = lock_to_organize(league.pk, by)
        people = People(league.club, recognise=True)
        player = people.find(who)
        people.save()
    if player.is_bot:
        raise Invalid(_("A bot cannot answer a call for a substitute."))
    if league.pool.exclude(player=player).count() >= MAX_POOL:
        raise Conflict(_("The pool is full, at %d players.") % MAX_POOL)
    PoolMember.objects.get_or_create(league=league, player=player)
    return player


def leave_pool(*, league: League, player_id: int, by: Player) -> None:
    """Seats that the player has taken stay theirs."""
    if player_id != by.pk:
        require_organizer(by, league.club_id)
    league.pool.filter(player__id=player_id).delete()


def open_requests() -> QuerySet[SeatRequest]:
    """The soonest first. A request lapses when its fixture begins, or is long past its time."""
    waiting = SeatRequest.objects.filter(taken_by=None, match__status=Match.Status.READY)
    timely = Q(match__starts_at=None) | Q(match__starts_at__gt=timezone.now() - APART)
    found = waiting.filter(timely).select_related("team__league", "replaced")
    return found.order_by("match__starts_at", "id")


def requests_for(player: Player) -> QuerySet[SeatRequest]:
    """Those of the player's pools that their own team does not rule out."""
    own_team = SquadMember.objects.playing().filter(
        player=player,
        team__seasons__division__season=OuterRef("match__tournament__division__season"),
        team__seasons__division__level__lte=OuterRef("match__tournament__division__level"),
    )
    theirs = open_requests().filter(team__league__pool__player=player)
    return theirs.exclude(Exists(own_team)).exclude(match__substitutions__player=player)


def why_ineligible(fixture: Fixture) -> dict[int, str]:
    """By player id, a sentence for each who may not take a seat in this fixture."""
    reasons = dict.fromkeys(
        (player.pk for player in due_elsewhere(fixture)),
        _("You are down for another fixture at about that time."),
    )
    rivals = SquadMember.objects.playing().filter(
        team__seasons__division__season=fixture.season,
        team__seasons__division__level__lte=fixture.division.level,
    )
    reasons |= dict.fromkeys(
        rivals.values_list("player", flat=True),
        _("You play for a team in this division or a higher one, so you cannot stand in here."),
    )
    here = (player.pk for side in fixture.card.sides for player in side.players)
    return reasons | dict.fromkeys(here, _("You are already playing in this fixture."))


@transaction.atomic
def ask_for_substitute(
    *, fixture: Fixture, player_id: int, by: Player, team_id: int | None = None
) -> SeatRequest:
    """`player_id` is whoever cannot come. They keep the seat until someone takes it."""
    tournament, fixture, team = fixtures.lock_for_team(fixture, by, team_id)
    fixtures.require_ready(fixture)
    if player_id not in [player.pk for player in fixture.side_of(team).players]:
        sentence = _("Choose one of those who are down to play for %s.") % team.name
        raise Invalid(sentence, fields={"player": sentence})
    request, made = fixture.match.seat_requests.get_or_create(
        replaced_id=player_id, taken_by=None, defaults={"team": team}
    )
    if not open_requests().filter(pk=request.pk).exists():
        raise Conflict(_("This fixture's time has passed. Ask the organizer to postpone it."))
    if made:
        facts = {"team": team.name, "fixture": fixture}
        notify(
            to=eligible_players(fixture),
            kind=Kind.SUBSTITUTE_WANTED,
            club=fixture.league.club,
            subject=_("%(team)s needs a substitute for %(fixture)s") % facts,
            body=_("The first to accept has the seat."),
            path=fixture.get_absolute_url(),
            at=fixture.match.starts_at,
            key=f"substitute-{fixture.id}-{player_id}",
        )
        touch(tournament, by, _("%(team)s asked for a substitute in %(fixture)s.") % facts)
    return request


def eligible_players(fixture: Fixture) -> QuerySet[Player]:
    barred = barred_from(fixture.league.club_id)
    pool = Player.objects.filter(pools__league=fixture.league)
    return pool.exclude(pk__in=why_ineligible(fixture)).exclude(pk__in=barred)


@transaction.atomic
def cancel_request(*, fixture: Fixture, request_id: int, by: Player) -> None:
    fixtures.require_a_side(fixture, by)
    tournament, fixture = fixtures.lock_fixture(fixture)
    request = _request(fixture, request_id)
    fixtures.acting_team(fixture, by, request.team_id)
    if request.taken_by:
        sentence = _("%s has taken the seat. To change that, name another line-up.")
        raise Conflict(sentence % request.taken_by.name, code="taken")
    request.delete()
    touch(tournament)


@transaction.atomic
def accept_request(*, fixture: Fixture, request_id: int, by: Player) -> None:
    """The league's lock lets one player in at a time, to this seat or to any other."""
    if not fixture.league.pool.filter(player=by).exists():
        raise Forbidden(_("Join the league's pool of substitutes first."))
    require_good_standing(by, fixture.league.club)
    tournament, fixture = fixtures.lock_fixture(fixture)
    request = _request(fixture, request_id)
    if request.taken_by == by:
        return
    if request.taken_by:
        raise Conflict(_("Someone else has taken that seat."), code="taken")
    down_to_play = [player for side in fixture.card.sides for player in side.players]
    if not open_requests().filter(pk=request.pk).exists() or request.replaced not in down_to_play:
        raise Conflict(_("That seat is no longer on offer."), code="stale")
    if reason := why_ineligible(fixture).get(by.pk):
        raise Conflict(reason, code="not_eligible")
    give_seat(tournament, fixture.match, request.replaced, by, by)
    request.taken_by = by
    request.save(update_fields=["taken_by"])
    team = next(team for team in fixture.teams if team and team.pk == request.team_id)
    facts = {"player": by.name, "replaced": request.replaced.name, "fixture": fixture}
    notify(
        to=[*fixtures.captains(team), *fixture.side_of(team).players],
        kind=Kind.SUBSTITUTE_WANTED,
        club=fixture.league.club,
        subject=_("%(player)s plays for %(replaced)s in %(fixture)s") % facts,
        path=fixture.get_absolute_url(),
        at=fixture.match.starts_at,
    )


def _request(fixture: Fixture, request_id: int) -> SeatRequest:
    request = fixture.match.seat_requests.filter(pk=request_id).first()
    if request is None:
        raise NotFound(_("That request for a substitute has been taken back."))
    return request
