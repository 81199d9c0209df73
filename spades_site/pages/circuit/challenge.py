"""Making a challenge, and answering one."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from gameplay.refusals import Refusal
from spades_site.pages.circuit.ladder import find_ladder, render_ladder
from spades_site.pages.circuit.offer_form import OfferForm
from tournaments.circuit.ladders import challenges
from tournaments.circuit.models import Challenge
from tournaments.players.models import Player


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    ladder, player = find_ladder(slug), request.user
    if not isinstance(player, Player):
        return redirect_to_login(request.path)
    defender = get_object_or_404(ladder.climbers.standing(), pk=pk)
    form = OfferForm(request.POST if request.method == "POST" else None, ladder, player, defender)
    if form.is_valid():
        try:
            challenges.make_challenge(
                ladder=ladder,
                defender_id=defender.pk,
                by=player,
                starts_at=form.moment(),
                partner_id=form.partner_id,
            )
        except Refusal as refusal:
            form.show(refusal)
        else:
            messages.success(request, _("You have challenged %s.") % defender.name)
            return redirect(ladder)
    context = {"row": ladder, "defender": defender, "form": form}
    return render(request, "pages/circuit/challenge.html", context)


@require_POST
def answer(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    ladder, player = find_ladder(slug), request.user
    if not isinstance(player, Player):
        return redirect_to_login(ladder.get_absolute_url())
    found = get_object_or_404(ladder.challenges, pk=pk)
    form = OfferForm(request.POST, ladder, player, found)
    if not form.is_valid():
        return render_ladder(request, ladder, status=400, form=form)
    try:
        messages.success(request, _carry_out(request.POST.get("do", ""), found, player, form))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        form.show(refusal)
        return render_ladder(request, ladder, status=refusal.status, form=form)
    return redirect(ladder)


def _carry_out(asked: str, found: Challenge, player: Player, form: OfferForm) -> str:
    if asked == "withdraw":
        challenges.withdraw_challenge(challenge=found, by=player)
        return _("You have withdrawn the challenge.")
    if asked == "decline":
        challenges.decline_challenge(challenge=found, by=player)
        return _("You have declined the challenge.")
    partner_id, offer = form.partner_id, form.cleaned_data["offer"]
    if asked == "accept":
        challenges.accept_challenge(challenge=found, by=player, partner_id=partner_id, offer=offer)
        return _("The match is set.")
    challenges.offer_time(
        challenge=found, starts_at=form.moment(), by=player, partner_id=partner_id, offer=offer
    )
    return _("You have offered another time.")
