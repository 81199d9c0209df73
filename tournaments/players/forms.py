from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Invalid
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.players.names import clean_name
from tournaments.players.zones import time_zone_names


class ClubForm(forms.Form):
    name = forms.CharField(label=_("The club's name"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("New tournaments start with this."),
        choices=lambda: [(name, name.replace("_", " ")) for name in time_zone_names()],
        initial="UTC",
    )


class NameForm(forms.Form):
    """A player's shown name; also what allauth adds to its sign-up form."""

    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        help_text=_("As other players will see it."),
        widget=forms.TextInput(attrs={"autocomplete": "name"}),
    )

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"])
        except Invalid as refusal:
            raise forms.ValidationError(refusal.detail) from refusal

    def signup(self, request: HttpRequest, user: Player) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])
