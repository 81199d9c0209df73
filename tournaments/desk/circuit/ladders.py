"""A ladder's page, and its settings."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.rules import headline
from tournaments.circuit.ladders import board, joining, managing
from tournaments.circuit.ladders.challenges import call_off_challenge
from tournaments.circuit.models import Challenge, Climber, Ladder
from tournaments.desk.circuit import editing
from tournaments.desk.circuit.links import links_of, replace_posted_link
from tournaments.desk.rules_form import Start, grouped, starts
from tournaments.desk.shell import organizer, render_admin
from tournaments.events.people import Who
from tournaments.leagues.models import League
from tournaments.players.models import NAME_LENGTH, Player

CHALLENGES_SHOWN = 30
ABOUT = _("Players join by themselves, challenge those above them, and play when it suits them.")


class LadderForm(editing.SettingsForm[Ladder]):
    order = (
        *("name", "slug", "kind", "venue", "rules", "best_of", "movement", "reach"),
        *("answer_days", "play_days", "idle_days", "idle_rungs", "league", "time_zone"),
        "description",
    )
    league = forms.ModelChoiceField(
        League.objects.none(),
        label=_("Shown on the page of the league"),
        required=False,
        empty_label=_("None"),
    )

    def __init__(self, request: HttpRequest, row: Ladder) -> None:
        super().__init__(request, row)
        self.offer("league", League.objects.all())
        self.starts = starts(list(row.club.house_rules.select_related("club")))
        same = (key for key, start in self.starts.items() if start.rules == row.rule_set)
        self.initial["rules"] = next(same, "own")
        if self.initial["rules"] == "own":
            self.starts["own"] = Start(str(_("As now")), headline(row.rule_set), "", row.rule_set)
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"),
            help_text=_("For rules of your own, save a rule set first."),
            choices=grouped(self.starts),
        )

    def save(self, by: Player) -> Ladder:
        rules = self.starts[self.cleaned_data["rules"]].rules.to_json()
        settings: dict[str, Any] = self.cleaned_data | {"rules": rules}
        if self.row.pk:
            return managing.update_ladder(ladder=self.row, by=by, **settings)
        return managing.create_ladder(club=self.row.club, by=by, **settings)


def add(request: HttpRequest, slug: str) -> HttpResponse:
    form = LadderForm(request, editing.new_row(Ladder, request, slug))
    return editing.settings_page(request, form, title=_("New ladder"), about=ABOUT)


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    form = LadderForm(request, editing.find_own(Ladder, request, pk))
    about = _("New terms apply from now. What has happened stays as it was.")
    return editing.settings_page(request, form, title=form.row.name, about=about)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    ladder, by = editing.find_own(Ladder, request, pk), organizer(request)
    if request.method == "POST":
        return _act(request, ladder, by)
    unsettled = ladder.challenges.open()
    settled = ladder.challenges.exclude(pk__in=unsettled.values("pk"))
    context = {
        "row": ladder,
        "rungs": board.rungs_of(ladder, by),
        "cards": board.challenge_cards(
            [*unsettled.in_full(), *settled.in_full()[:CHALLENGES_SHOWN]]
        ),
        "members": ladder.club.memberships.order_by("player__name").values_list(
            "player__name", flat=True
        )[: joining.MAX_CLIMBERS],
    }
    with timezone.override(ladder.zone):
        return render_admin(request, "desk/circuit/ladder.html", context, title=ladder.name)


def links(request: HttpRequest, pk: int) -> HttpResponse:
    ladder = editing.find_own(Ladder, request, pk)
    if request.method == "POST":
        return replace_posted_link(request, ladder.club)
    climbers = ladder.climbers.standing().select_related("player", "partner").order_by("rung")
    people = [(player, each.team_name) for each in climbers for player in each.players]
    context = {"row": ladder, "on_links": True, **links_of(request, ladder.club, people)}
    return render_admin(request, "desk/circuit/ladder_links.html", context, title=ladder.name)


def _act(request: HttpRequest, ladder: Ladder, by: Player) -> HttpResponse:
    def climber() -> Climber:
        field = forms.ModelChoiceField(ladder.climbers.standing(), label=_("Who"))
        return editing.posted(request, "climber", field)

    def challenge() -> Challenge:
        field = forms.ModelChoiceField(ladder.challenges.all(), label=_("Challenge"))
        return editing.posted(request, "challenge", field)

    def rung() -> int:
        return editing.posted(request, "rung", forms.IntegerField(label=_("Rung")))

    def text(name: str) -> str:
        field = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, required=False)
        return editing.posted(request, name, field)

    def put_on() -> None:
        typed = filter(None, map(text, ("player", "partner")))
        players = [Who(username=t[1:]) if t.startswith("@") else Who(name=t) for t in typed]
        joining.add_climber(ladder=ladder, players=players, name=text("name"), by=by)

    actions = {
        "add": put_on,
        "move": lambda: joining.place_climber(climber=climber(), rung=rung(), by=by),
        "remove": lambda: joining.leave_ladder(climber=climber(), by=by),
        "call-off": lambda: call_off_challenge(challenge=challenge(), by=by),
        "close": lambda: managing.update_ladder(ladder=ladder, by=by, closed=True),
        "reopen": lambda: managing.update_ladder(ladder=ladder, by=by, closed=False),
        "delete": lambda: managing.delete_ladder(ladder=ladder, by=by),
    }
    return editing.carry_out(request, ladder, actions)
