"""The Format tab: the stages, what they come to, and the ready plans."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid, Refusal
from tournaments.desk.setup.outlook import expect, likely_field, outlook_of
from tournaments.desk.setup.rules import overrides_of
from tournaments.desk.setup.sketches import sketch_of
from tournaments.desk.setup.stage_forms import StagesForm
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.desk.stale import Edited
from tournaments.events.fitting import problem_with, ready_stages
from tournaments.events.models import Tournament
from tournaments.events.plans import StageSpec, check_stages, unsaved_stages
from tournaments.events.tournaments import update_tournament
from tournaments.formats import MAX_ENTRIES, READY_PLANS, TIEBREAKS

RULES_PAGES = {
    "stage_rules": "admin:desk_stage_rules",
    "round_rules": "admin:desk_planned_round_rules",
}
PLAN = Edited(lambda tournament: [StageSpec.of(stage) for stage in tournament.stages.all()])


class FieldForm(forms.Form):
    field_size = forms.IntegerField(
        label=_("Entries to plan for"), min_value=2, max_value=MAX_ENTRIES
    )

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        likely = likely_field(request, tournament)
        super().__init__(request.POST or None, initial={"field_size": likely})
        if not tournament.is_being_set_up:
            first = tournament.stages.all()[0]
            self.initial["field_size"] = first.starters.count() or likely
            self.fields["field_size"].disabled = True

    def size(self) -> int:
        if self.is_bound and not self.is_valid():
            raise Invalid(gettext("Plan for 2 to %s entries.") % f"{MAX_ENTRIES:,}")
        return (self.cleaned_data if self.is_bound else self.initial)["field_size"]


@tournament_page
def stages(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, field = StagesForm(tournament, request.POST or None), FieldForm(request, tournament)
    action = request.POST.get("action", "save")
    form.rearrange(action)
    result = _result(tournament, form, field)
    verb, _colon, number = action.partition(":")
    if request.POST and (verb == "save" or verb in RULES_PAGES):
        with refusals_shown(request), PLAN.unchanged(request, tournament):
            if "problem" in result:
                raise Invalid(gettext("Not saved. %s") % result["problem"])
            update_tournament(tournament=tournament, stages=form.specs(), by=organizer(request))
            expect(request, tournament, field.size())
            messages.success(request, _("Saved the format."))
            if verb in RULES_PAGES and number.isascii() and number.isdigit():
                return redirect(RULES_PAGES[verb], tournament.pk, number)
            return redirect("admin:desk_format", tournament.pk)
    context = {
        **result,
        "form": form,
        "field": field,
        "seen": PLAN.seen(request, tournament),
        "cards": [
            (each, list(overrides_of(tournament, each.saved)) if each.saved else [])
            for each in form.stages
        ],
        "unsaved": bool(request.POST),
        "ready_plans": READY_PLANS,
        "tiebreaks": TIEBREAKS.values(),
        "has_overrides": any(stage.rules or stage.round_rules for stage in form.saved.values()),
        "many_sides": tournament.rule_set.sides > 2,
        "over": tournament.status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED),
    }
    template = "desk/setup/format.html"
    return render_page(request, tournament, template, context, tab="format", title=_("Format"))


@tournament_page
@require_POST
def preview_stages(request: HttpRequest, tournament: Tournament) -> JsonResponse:
    form = StagesForm(tournament, request.POST)
    result = _result(tournament, form, FieldForm(request, tournament))
    html = render_to_string("desk/setup/format/outlook.html", result)
    picture = render_to_string("desk/setup/format/pictures.html", result)
    return JsonResponse({"html": html, "picture": picture, "errors": form.errors()})


@tournament_page
@require_POST
def use_ready_plan(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request), PLAN.unchanged(request, tournament):
        name, size = request.POST.get("plan", ""), FieldForm(request, tournament).size()
        if name not in READY_PLANS:
            raise Invalid(gettext("Choose one of the ready plans."))
        specs = ready_stages(name, size)
        if problem := problem_with(tournament, specs, size):
            raise Invalid(problem)
        update_tournament(tournament=tournament, stages=specs, by=organizer(request))
        expect(request, tournament, size)
        messages.success(request, _("The plan is now “%s”.") % READY_PLANS[name].label)
    return redirect("admin:desk_format", tournament.pk)


def _result(tournament: Tournament, form: StagesForm, field: FieldForm) -> dict[str, object]:
    """What the stages come to, or the `problem` with them, which is also put by its field."""
    if form.errors():
        return {"problem": _("Mend the fields that are marked.")}
    planned = unsaved_stages(tournament, form.specs())
    try:
        check_stages(tournament, planned, field.size())
    except Refusal as refusal:
        form.show(refusal)
        return {"problem": refusal.detail}
    outlook = outlook_of(tournament, planned, field.size())
    return {"outlook": outlook, "sketches": list(filter(None, map(sketch_of, outlook.stages)))}
