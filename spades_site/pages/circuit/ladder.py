"""A ladder's page, and joining and leaving it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplay.refusals import Refusal
from gameplay.rules import headline
from spades_site.pages.circuit.offer_form import OfferForm
from tournaments.circuit.ladders import board, joining
from tournaments.circuit.ladders.challenges import MAX_OFFERS, time_has_passed
from tournaments.circuit.models import Ladder
from tournaments.circuit.schedules.listing import schedules_listed_for
from tournaments.leagues.models import League
from tournaments.players.clubs import organizes
from tournaments.players.models import Player

CHALLENGES_SHOWN, MOVES_SHOWN = 10, 6


def find_ladder(slug: str) -> Ladder:
    return get_object_or_404(Ladder.objects.select_related("club"), slug=slug)


@require_safe
@never_cache
def ladder(request: HttpRequest, slug: str) -> HttpResponse:
    return render_ladder(request, find_ladder(slug))


def render_ladder(
    request: HttpRequest, found: Ladder, *, status: int = 200, form: OfferForm | None = None
) -> HttpResponse:
    visitor = request.user
    rungs = board.rungs_of(found, visitor)
    own = next((rung.climber for rung in rungs if rung.own), None)
    unsettled = found.challenges.open()
    settled = found.challenges.exclude(pk__in=unsettled.values("pk"))
    cards = board.challenge_cards([*unsettled.in_full(), *settled.in_full()[:CHALLENGES_SHOWN]])
    context: dict[str, object] = {
        "row": found,
        "organizes": organizes(visitor, found.club_id),
        "rungs": rungs,
        "own": own,
        "cards": cards,
        "moves": board.moves_of(found)[:MOVES_SHOWN],
        "terms": board.in_plain_words(found),
        "rules": headline(found.rule_set),
        "schedules": schedules_listed_for(visitor).filter(ladder=found),
        "league": League.objects.listed_for(visitor).filter(pk=found.league_id or 0).first(),
    }
    if isinstance(visitor, Player):
        context["invitations"] = (
            found.climbers.invited().of(visitor).select_related("player", "partner")
        )
        for each in (card.challenge for card in cards):
            if own in (each.challenger, each.defender) and (each.is_waiting or each.is_in_play):
                context |= {
                    "mine": next(card for card in cards if card.challenge == each),
                    "form": form or OfferForm(None, found, visitor, each),
                    "too_late": time_has_passed(each),
                    "may_offer": each.offers < MAX_OFFERS,
                }
    return render(request, "pages/circuit/ladder.html", context, status=status)


def ladder_action(act: Callable[..., str]) -> Callable[..., HttpResponse]:
    """Turn `act(request, ladder, player, ...)`, which gives what to say, into a view."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        found = find_ladder(slug)
        if not isinstance(request.user, Player):
            return redirect_to_login(found.get_absolute_url())
        try:
            messages.success(request, act(request, found, request.user, **kwargs))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return render_ladder(request, found, status=refusal.status)
        return redirect(found)

    return view


@ladder_action
def join(request: HttpRequest, found: Ladder, player: Player) -> str:
    # PostgreSQL refuses a NUL in a query.
    typed = {name: request.POST.get(name, "").replace("\0", "") for name in ("partner", "name")}
    climber = joining.join_ladder(ladder=found, by=player, **typed)
    if climber.joined_at is None:
        return _("Your partner has been asked. You are on the ladder once they accept.")
    return _("You are on the ladder, at rung %d.") % climber.rung


@ladder_action
def accept_partner(request: HttpRequest, found: Ladder, player: Player, pk: int) -> str:
    climber = joining.accept_partner(climber=get_object_or_404(found.climbers, pk=pk), by=player)
    return _("You are on the ladder, at rung %d.") % climber.rung


@ladder_action
def leave(request: HttpRequest, found: Ladder, player: Player, pk: int) -> str:
    climber = get_object_or_404(found.climbers, pk=pk)
    joining.leave_ladder(climber=climber, by=player)
    return (
        _("%s has left the ladder.") % climber if climber.joined_at else _("The invitation is off.")
    )
