"""A new tournament, from a few questions."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Invalid
from tournaments.desk.rules_form import grouped, starts
from tournaments.desk.setup.outlook import USUAL_FIELD, expect
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.desk.widgets import ExplainedRadios
from tournaments.events.fitting import problem_with, ready_stages
from tournaments.events.models import HouseRules, Tournament
from tournaments.events.tournaments import create_tournament
from tournaments.formats import MAX_ENTRIES, READY_PLANS
from tournaments.players.models import NAME_LENGTH, Club, Player
from tournaments.players.typed_times import WallClockInput, read_typed

VENUES = {
    "online": _("Players meet at this site's card table, and results record themselves."),
    "in_person": _("Players use real cards, and the scores are entered here."),
}
RUNS_ITSELF = {
    "status": Tournament.Status.OPEN,
    "takes_registration": True,
    "check_in_minutes": 15,
    "auto_start": True,
}


class NewTournamentForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True})
    )
    venue = forms.ChoiceField(
        label=_("Where is it played?"),
        choices=Tournament.Venue.choices,
        initial=Tournament.Venue.ONLINE,
        widget=ExplainedRadios(VENUES),
    )
    approve_cuts = forms.BooleanField(
        label=_("Wait for me before each next stage"),
        help_text=_("Suggested for real tables, so that you can check the scores before a cut."),
        initial=True,
        required=False,
    )
    starts_at = forms.CharField(
        label=_("Let it run itself, starting at"),
        help_text=_(
            "In %(zone)s. It opens now for players to register, and starts by itself "
            "with those who check in. Leave this empty to enter the teams and start it yourself."
        ),
        required=False,
        widget=WallClockInput(),
    )
    fill = forms.BooleanField(
        label=_("If it runs itself, fill up with bots to the number I expect"), required=False
    )
    expected = forms.IntegerField(
        label=_("How many teams do you expect?"),
        help_text=_(
            "Or players, if they enter alone. "
            "A guess will do, since the plan can be refitted once the entries are in."
        ),
        min_value=2,
        max_value=MAX_ENTRIES,
        initial=USUAL_FIELD,
    )
    plan = forms.ChoiceField(
        label=_("Plan"),
        help_text=_("You can change any of it afterwards, on the Format tab."),
        choices=[(name, plan.label) for name, plan in READY_PLANS.items()],
        initial=next(iter(READY_PLANS)),
        widget=ExplainedRadios({name: plan.summary for name, plan in READY_PLANS.items()}),
    )

    def __init__(self, data: QueryDict | None, *, clubs: list[Club]) -> None:
        super().__init__(data)
        self.clubs = {str(club.pk): club for club in clubs}
        self.starts = starts(list(HouseRules.objects.filter(club__in=clubs).select_related("club")))
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"),
            help_text=_("You can change any rule afterwards, on the Rules tab."),
            choices=grouped(self.starts),
            initial="standard",
        )
        zones = {club.time_zone for club in clubs}
        start = self.fields["starts_at"]
        start.help_text %= {"zone": zones.pop() if len(zones) == 1 else _("the club's time zone")}
        if len(clubs) > 1:
            choices = [(key, club.name) for key, club in self.clubs.items()]
            self.fields["club"] = forms.ChoiceField(label=_("Club"), choices=choices)

    @property
    def club(self) -> Club:
        return self.clubs[self.cleaned_data.get("club") or next(iter(self.clubs))]

    def clean(self) -> None:
        online = self.cleaned_data.get("venue") == Tournament.Venue.ONLINE
        typed = self.cleaned_data.get("starts_at", "") if online else ""
        try:
            self.cleaned_data["starts_at"] = read_typed(
                typed, self.club.time_zone, widget=self.fields["starts_at"].widget
            )
        except forms.ValidationError as error:
            self.add_error("starts_at", error)

    def save(self, by: Player) -> Tournament:
        given = self.cleaned_data
        settings = {"venue": given["venue"], "rules": self.starts[given["rules"]].rules.to_json()}
        stages = ready_stages(given["plan"], given["expected"])
        if problem := problem_with(Tournament(**settings), stages, given["expected"]):
            raise Invalid(problem, fields={"plan": problem})
        if given["starts_at"]:
            settings |= RUNS_ITSELF | {"starts_at": given["starts_at"]}
            settings["fill_to"] = given["expected"] if given["fill"] else None
        return create_tournament(
            club=self.club,
            stages=stages,
            by=by,
            name=given["name"],
            approve_cuts=given["approve_cuts"] and given["venue"] == Tournament.Venue.IN_PERSON,
            **settings,
        )


def new_tournament(request: HttpRequest) -> HttpResponse:
    clubs = list(Club.objects.offered_to(organizer(request)))
    if not clubs:
        messages.info(request, _("A tournament belongs to a club, so add one first."))
        return redirect("admin:players_club_add")
    form = NewTournamentForm(request.POST or None, clubs=clubs)
    if form.is_valid():
        with refusals_shown(request, form):
            tournament = form.save(organizer(request))
            expect(request, tournament, form.cleaned_data["expected"])
            tab = "admin:desk_registration" if tournament.auto_start else "admin:desk_entries"
            return redirect(tab, tournament.pk)
    return render_admin(request, "desk/setup/new.html", {"form": form}, title=_("New tournament"))
