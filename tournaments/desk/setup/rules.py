"""The Rules tab: the tournament's rules, and how a stage or some of its rounds differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from gameplay.rules import RuleSet, describe
from tournaments.desk.rules_form import PlainWords, RulesForm
from tournaments.desk.setup.round_spans import RoundSpanForm, span_label
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.desk.stale import Edited
from tournaments.events.changes import lock_as_organizer
from tournaments.events.house_rules import differences, overlaid, stage_rules
from tournaments.events.models import HouseRules, Stage, Tournament
from tournaments.events.plans import StageSpec
from tournaments.events.saved_rules import save_house_rules
from tournaments.events.tournaments import update_tournament
from tournaments.players.models import NAME_LENGTH, Player

RULES = Edited(lambda tournament: tournament.rules)


class SaveAsForm(forms.Form):
    name = forms.CharField(
        label=_("Also keep these rules for the club, as"),
        help_text=_("Optional. A name such as “Friday night” offers them for later tournaments."),
        max_length=NAME_LENGTH,
        required=False,
    )


@dataclass(frozen=True)
class Override:
    where: str
    sentences: list[str]
    address: str


@tournament_page
def rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    data, by = request.POST or None, organizer(request)
    form = RulesForm(data, rules=tournament.rule_set, club=tournament.club)
    save_as = SaveAsForm(data)
    if form.is_valid() and save_as.is_valid():
        # A name that is taken is shown by its own field, and nothing is saved.
        with refusals_shown(request, form, save_as), RULES.unchanged(request, tournament):
            update_tournament(tournament=tournament, rules=form.rule_set.to_json(), by=by)
            if name := save_as.cleaned_data["name"]:
                house = HouseRules(club=tournament.club)
                save_house_rules(house=house, name=name, rules=form.rule_set, by=by)
            messages.success(request, _("Saved the rules."))
            return redirect("admin:desk_rules", tournament.pk)
    context = {
        "form": form,
        "save_as": save_as,
        "seen": RULES.seen(request, tournament),
        "words": PlainWords.of(tournament.rule_set),
        "stages": [(s, list(overrides_of(tournament, s))) for s in tournament.stages.all()],
    }
    template = "desk/setup/rules.html"
    return render_page(request, tournament, template, context, tab="rules", title=_("Rules"))


@tournament_page
def edit_stage_rules(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage, inherited = get_object_or_404(tournament.stages, number=number), tournament.rule_set
    form = _form(request, tournament, stage_rules(tournament, stage), inherited)
    if "remove" in request.POST or form.is_valid():
        with refusals_shown(request, *_bound(form)):
            changes = differences(inherited, form.rule_set) if form.is_bound else {}
            return _save(request, tournament, stage, rules=changes)
    context = {"form": form, "removable": bool(stage.rules)}
    return _render(request, tournament, stage, context)


@tournament_page
def edit_round_rules(
    request: HttpRequest, tournament: Tournament, number: int, index: int | None = None
) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    planned, inherited = list(stage.round_rules), stage_rules(tournament, stage)
    if index is not None and index >= len(planned):
        raise Http404
    at = len(planned) if index is None else index
    old = {} if index is None else planned[index]
    form = _form(request, tournament, overlaid(inherited, old.get("rules", {})), inherited)
    span = RoundSpanForm(_edits(request), stage=stage, initial=old)
    if "remove" in request.POST or (form.is_valid() and span.is_valid()):
        with refusals_shown(request, *_bound(form)):
            planned[at : at + 1] = (
                [{**span.cleaned_data, "rules": differences(inherited, form.rule_set)}]
                if form.is_bound
                else []
            )
            return _save(request, tournament, stage, round_rules=planned)
    context = {"form": form, "span": span, "removable": index is not None}
    return _render(request, tournament, stage, context)


def overrides_of(tournament: Tournament, stage: Stage) -> Iterator[Override]:
    own, route = stage_rules(tournament, stage), [tournament.pk, stage.number]
    if stage.rules:
        address = reverse("admin:desk_stage_rules", args=route)
        yield Override(str(_("The whole stage")), _news(tournament.rule_set, own), address)
    for index, planned in enumerate(stage.round_rules):
        yield Override(
            span_label(stage, planned["first"], planned["last"]),
            _news(own, overlaid(own, planned["rules"])),
            reverse("admin:desk_planned_round_rules", args=[*route, index]),
        )


def _news(before: RuleSet, after: RuleSet) -> list[str]:
    """What the plain words say now that they did not, or failing that what they no longer say."""
    old, new = ([line for part in describe(r) for line in part.sentences] for r in (before, after))
    dropped = [_("No longer: %s") % line for line in old if line not in new]
    return [line for line in new if line not in old] or dropped or [str(_("No difference."))]


def _edits(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.POST and "remove" not in request.POST else None


def _bound(form: RulesForm) -> list[RulesForm]:
    return [form] if form.is_bound else []


def _form(
    request: HttpRequest, tournament: Tournament, current: RuleSet, inherited: RuleSet
) -> RulesForm:
    return RulesForm(_edits(request), rules=current, club=tournament.club, inherited=inherited)


def _save(
    request: HttpRequest, tournament: Tournament, stage: Stage, **changes: Any
) -> HttpResponse:
    _change_stage(tournament, stage.number, organizer(request), changes)
    messages.success(request, _("Saved the rules of stage %d.") % stage.number)
    return redirect("admin:desk_rules", tournament.pk)


@transaction.atomic
def _change_stage(tournament: Tournament, number: int, by: Player, changes: dict[str, Any]) -> None:
    tournament = lock_as_organizer(tournament.pk, by)
    specs = [
        replace(StageSpec.of(stage), **(changes if stage.number == number else {}))
        for stage in tournament.stages.all()
    ]
    update_tournament(tournament=tournament, stages=specs, by=by)


def _render(
    request: HttpRequest, tournament: Tournament, stage: Stage, context: dict[str, Any]
) -> HttpResponse:
    template, title = "desk/setup/override.html", _("Rules of stage %d") % stage.number
    context = {**context, "stage": stage}
    return render_page(request, tournament, template, context, tab="rules", title=title)
