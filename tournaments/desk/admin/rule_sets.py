from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from gameplay.rules import headline, resolve_rules
from tournaments.desk.admin.listing import Listing
from tournaments.desk.rules_form import RulesForm
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.events.models import HouseRules
from tournaments.events.saved_rules import delete_house_rules, save_house_rules
from tournaments.players.models import NAME_LENGTH, Club


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)


@admin.register(HouseRules)
class HouseRulesAdmin(Listing):
    list_display = ["name", "in_brief", "club"]
    list_select_related = ["club"]
    search_fields = ["name"]
    when_empty = _("Save your house rules under a name, and every new tournament offers them.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[HouseRules]:
        return HouseRules.objects.filter(club__in=Club.objects.organized_by(organizer(request)))

    def add_page(self, request: HttpRequest) -> HttpResponse:
        clubs = Club.objects.offered_to(organizer(request))
        if not clubs:
            return redirect("admin:players_club_add")
        naming = NameForm(request.POST or None)
        if len(clubs) > 1:
            naming.fields["club"] = forms.ModelChoiceField(clubs, label=_("Club"), empty_label=None)
        club = naming.cleaned_data.get("club") if naming.is_valid() else None
        return _edit(request, HouseRules(club=club or clubs[0]), naming)

    def change_page(self, request: HttpRequest, found: HouseRules) -> HttpResponse:
        if "delete" not in request.POST:
            return _edit(
                request, found, NameForm(request.POST or None, initial={"name": found.name})
            )
        delete_house_rules(house=found, by=organizer(request))
        messages.success(request, _("Deleted %s.") % found.name)
        return redirect("admin:events_houserules_changelist")

    @admin.display(description=_("rules"))
    def in_brief(self, house: HouseRules) -> str:
        return headline(resolve_rules(house.rules))


def _edit(request: HttpRequest, house: HouseRules, naming: NameForm) -> HttpResponse:
    title = house.name or _("New rule set")
    form = RulesForm(request.POST or None, rules=resolve_rules(house.rules), club=house.club)
    if form.is_valid() and naming.is_valid():
        with refusals_shown(request, naming):
            name = naming.cleaned_data["name"]
            save_house_rules(house=house, name=name, rules=form.rule_set, by=organizer(request))
            messages.success(request, _("Saved %s.") % house.name)
            return redirect("admin:events_houserules_changelist")
    context = {"form": form, "naming": naming, "house": house}
    return render_admin(request, "desk/admin/rule_set.html", context, title=title)
