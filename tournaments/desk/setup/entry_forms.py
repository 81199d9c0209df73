"""The ways of adding a team by hand. Each form gives the `teams` to enter."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gameplay.bots import LEVELS
from tournaments.events.entries import Team, bot_team
from tournaments.events.models import Tournament
from tournaments.events.people import Who
from tournaments.formats import MAX_ENTRIES
from tournaments.players.models import NAME_LENGTH


class AddingForm(forms.Form):
    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament

    def teams(self) -> list[Team]:
        raise NotImplementedError


class TeamForm(AddingForm):
    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        self.seats = [f"player_{number}" for number in range(1, tournament.team_size + 1)]
        for number, seat in enumerate(self.seats, start=1):
            self.fields[seat] = forms.CharField(
                label=_("Player %d") % number if len(self.seats) > 1 else _("Player"),
                max_length=NAME_LENGTH,
                widget=forms.TextInput({"placeholder": _("Name, or @username")}),
            )
        if len(self.seats) > 1:
            self.fields["name"] = forms.CharField(
                label=_("Team name"),
                max_length=NAME_LENGTH,
                required=False,
                widget=forms.TextInput({"placeholder": _("Optional")}),
            )

    def teams(self) -> list[Team]:
        typed = [self.cleaned_data[seat] for seat in self.seats]
        players = [
            Who(username=text[1:]) if text.startswith("@") else Who(name=text) for text in typed
        ]
        return [Team(players, self.cleaned_data.get("name", ""))]


class BotsForm(AddingForm):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_ENTRIES, initial=1)
    level = forms.ChoiceField(label=_("Strength"), choices=LEVELS.items(), initial="standard")

    def teams(self) -> list[Team]:
        return [bot_team(self.tournament, self.cleaned_data["level"])] * self.cleaned_data["count"]


class RenameForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("Left empty, the entry goes by its players' names."),
        required=False,
    )
