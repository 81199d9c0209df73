"""A fixture's page, where captains find a time, name line-ups, ask the pool and claim no-shows."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplay.refusals import NotFound, Refusal
from spades_site.pages.accounts import show_refusal
from spades_site.pages.league.frame import (
    action_on,
    find_league,
    posted_id,
    posted_ids,
    posted_text,
    render_league,
)
from spades_site.pages.league.times_form import TimesForm
from tournaments.leagues import line_ups, no_shows, pool, proposals
from tournaments.leagues.business import business_of
from tournaments.leagues.fixtures import Fixture, find_fixture
from tournaments.matches.models import Match
from tournaments.players.models import Player


def _find(request: HttpRequest, slug: str, pk: int) -> Fixture:
    try:
        return find_fixture(find_league(request, slug), pk)
    except NotFound:
        raise Http404 from None


@require_safe
@never_cache
def fixture(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    return _render(request, _find(request, slug, pk))


def _render(request: HttpRequest, found: Fixture, form: TimesForm | None = None) -> HttpResponse:
    visitor = request.user
    business, managed = business_of(found, visitor), found.managed_by(visitor)
    own = found.captained_by(visitor)
    claimed = {claim.team_id for claim in business.claims if claim.status == "pending"}
    claimable = not no_shows.why_not_claimable(found)
    is_ready = found.match.status == Match.Status.READY
    context = {
        "fixture": found,
        "card": found.card,
        "business": business,
        "managed": managed,
        "own_team": own,
        "plays": any(visitor in side.players for side in found.card.sides),
        "must_confirm": found.is_to_be_confirmed_by(visitor),
        "players": [player for side in found.card.sides for player in side.players],
        "benches": [
            (team, found.side_of(team).players, line_ups.candidates(found, team))
            for team in (managed if is_ready else [])
        ],
        "claimants": [
            (team, found.other_than(team))
            for team in managed
            if claimable and team.pk not in claimed
        ],
    }
    if business.proposals:
        answering = found.other_than(business.proposals[0].team)
        context["answering"] = answering if answering in managed else None
    if isinstance(visitor, Player):
        if own and found.takes_proposals:
            context["form"] = form or TimesForm(None, visitor)
        if any(not asked.taken_by for asked in business.seat_requests):
            context["in_pool"] = found.league.pool.filter(player=visitor).exists()
            context["ineligible"] = pool.why_ineligible(found).get(visitor.pk)
    return render_league(request, found.league, "fixture", context)


@require_POST
def propose(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    found, by = _find(request, slug, pk), request.user
    if not isinstance(by, Player):
        return redirect_to_login(found.get_absolute_url())
    form = TimesForm(request.POST, by)
    if form.is_valid():
        try:
            proposals.propose_times(fixture=found, times=form.times, by=by)
        except Refusal as refusal:
            if refusal.status != 400 or not found.captained_by(by):
                messages.error(request, refusal.detail)
                return redirect(found)
            show_refusal(form, refusal)
        else:
            messages.success(request, _("Sent. Until they accept, the present time stands."))
            return redirect(found)
    response = _render(request, found, form)
    response.status_code = 400
    return response


_action = action_on(_find)


@_action
def accept(request: HttpRequest, found: Fixture, by: Player) -> str:
    team, offer = posted_id(request, "team"), posted_id(request, "proposal")
    proposals.accept_time(fixture=found, proposal_id=offer, team_id=team, by=by)
    return _("Agreed. The players of both sides will be told.")


@_action
def decline(request: HttpRequest, found: Fixture, by: Player) -> str:
    proposals.withdraw_proposals(fixture=found, team_id=posted_id(request, "team"), by=by)
    return _("The present time stands.")


@_action
def line_up(request: HttpRequest, found: Fixture, by: Player) -> str:
    team, players = posted_id(request, "team"), posted_ids(request, "players")
    line_ups.name_line_up(fixture=found, player_ids=players, team_id=team, by=by)
    return _("The line-up is saved.")


@_action
def ask(request: HttpRequest, found: Fixture, by: Player) -> str:
    team, absent = posted_id(request, "team"), posted_id(request, "player")
    pool.ask_for_substitute(fixture=found, player_id=absent, team_id=team, by=by)
    if not pool.eligible_players(found).exists():
        return _("The seat is on offer, but nobody now in the pool can take it. Share this page.")
    return _("The pool has been asked. The first to accept has the seat.")


@_action
def cancel_seat(request: HttpRequest, found: Fixture, by: Player) -> str:
    pool.cancel_request(fixture=found, request_id=posted_id(request, "seat"), by=by)
    return _("The seat is no longer on offer.")


@_action
@transaction.atomic
def take_seat(request: HttpRequest, found: Fixture, by: Player) -> str:
    seat = posted_id(request, "seat")
    if "join" in request.POST:
        pool.join_pool(league=found.league, by=by)
    pool.accept_request(fixture=found, request_id=seat, by=by)
    return _("The seat is yours.")


@_action
def no_show(request: HttpRequest, found: Fixture, by: Player) -> str:
    team, note = posted_id(request, "team"), posted_text(request, "note")
    no_shows.claim_no_show(fixture=found, note=note, team_id=team, by=by)
    return _("The organizers have your claim, and will rule on it.")
