"""What someone is asked when they register or accept an invitation."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from spades_site.pages.accounts import CredentialsForm
from tournaments.events.models import Tournament
from tournaments.events.people import Who
from tournaments.events.registration import Partner
from tournaments.players.forms import NameForm
from tournaments.players.models import NAME_LENGTH, Player

PARTNERS = {
    Partner.INVITE: _("I have a partner, and will send them a link"),
    Partner.NAMED: _("I have a partner, and will give their name"),
    Partner.ANYONE: _("Find me a partner"),
}


class GuestAccountForm(CredentialsForm, NameForm):
    def __init__(self, data: QueryDict | None, guest: Player) -> None:
        named = {} if guest.name == gettext("Guest") else {"name": guest.name}
        super().__init__(data, initial=named)


class JoiningForm(NameForm):
    """Only a guest, who has no `player`, is asked who they are."""

    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    phone = forms.CharField(
        label=_("Phone (optional)"),
        required=False,
        max_length=40,
        help_text=_("Only the club's staff see your email and phone."),
        widget=forms.TextInput({"autocomplete": "tel", "type": "tel"}),
    )
    accept_rules = forms.BooleanField(
        label=_("I accept the rules"),
        error_messages={"required": _("Accept the rules to register.")},
    )

    def __init__(self, data: QueryDict | None, player: Player | None) -> None:
        super().__init__(data)
        self.player = player
        if player:
            del self.fields["name"], self.fields["email"], self.fields["phone"]

    def who(self) -> Player | Who:
        given = self.cleaned_data
        return self.player or Who(name=given["name"], email=given["email"], phone=given["phone"])


class RegistrationForm(JoiningForm):
    def __init__(
        self, data: QueryDict | None, player: Player | None, tournament: Tournament
    ) -> None:
        super().__init__(data, player)
        if tournament.team_size == 1:
            return
        ways = [way for way in PARTNERS if way is not Partner.NAMED or not tournament.is_online]
        self.fields["partner"] = forms.TypedChoiceField(
            label=_("Who will you play with?"),
            choices=[(way.value, PARTNERS[way]) for way in ways],
            coerce=Partner,
            initial=Partner.INVITE.value,
            widget=forms.RadioSelect,
        )
        self.fields["partner_name"] = forms.CharField(
            label=_("Your partner's name"), max_length=NAME_LENGTH, required=False
        )
        self.fields["team_name"] = forms.CharField(
            label=_("Team name (optional)"), max_length=NAME_LENGTH, required=False
        )
