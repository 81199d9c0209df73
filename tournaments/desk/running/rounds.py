"""One round: its time and its rules."""

from django.contrib import messages
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.desk.rules_form import PlainWords, RulesForm
from tournaments.desk.running.actions import Action, WallClockField, offer
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.house_rules import differences, stage_rules
from tournaments.events.models import Tournament
from tournaments.matches import arranging
from tournaments.matches.models import Match, Round
from tournaments.players.models import Player

_NOT_BEGUN = (Match.Status.WAITING, Match.Status.READY)


class SetRoundTime(Action[Round]):
    key, title, button = "time", _("Set the time"), _("Set the time")
    explanation = _("For each of the round's matches that has not begun.")

    @classmethod
    def is_offered(cls, subject: Round) -> bool:
        return subject.matches.filter(status__in=_NOT_BEGUN).exists()

    def prepare(self) -> None:
        self.fields["starts_at"] = WallClockField()
        to_come = self.subject.matches.filter(status__in=_NOT_BEGUN)
        self.initial.update(to_come.aggregate(starts_at=Min("starts_at")))

    def carry_out(self, by: Player) -> StrOrPromise:
        arranging.schedule_round(round=self.subject, by=by, **self.cleaned_data)
        return _("Changed the time.")


@tournament_page
def one_round(request: HttpRequest, tournament: Tournament, round_pk: int) -> HttpResponse:
    rounds = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    found = get_object_or_404(rounds, pk=round_pk)
    here = redirect("admin:desk_round", tournament.pk, found.pk)
    actions = offer(request, [SetRoundTime], found)
    if actions is None:
        return here
    inherited = stage_rules(tournament, found.stage)
    data = None if "action" in request.POST else request.POST or None
    form = RulesForm(data, rules=found.rule_set, club=tournament.club, inherited=inherited)
    if form.is_valid():
        with refusals_shown(request, form):
            changes = differences(inherited, form.rule_set)
            arranging.set_round_rules(round=found, rules=changes, by=organizer(request))
            messages.success(request, _("Saved the rules of %s.") % found.name)
            return here
    unbegun = bool(actions) and not found.matches.filter(pinned=True).exists()
    context = {
        "round": found,
        "actions": actions,
        "form": form if unbegun or form.is_bound else None,
        "words": PlainWords.of(found.rule_set),
    }
    template = "desk/running/round.html"
    return render_page(request, tournament, template, context, tab="matches", title=found.name)
