"""The time and the partner that one side of a challenge offers."""

from datetime import datetime

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Refusal
from tournaments.circuit.models import Challenge, Climber, Ladder
from tournaments.players.models import Player
from tournaments.players.typed_times import WallClockField


class OfferForm(forms.Form):
    starts_at = WallClockField(label=_("When"), required=False)
    offer = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, ladder: Ladder, player: Player, about: Challenge | Climber
    ) -> None:
        """`about` is the challenge to answer, or the climber to challenge."""
        super().__init__(data)
        when = self.fields["starts_at"]
        assert isinstance(when, WallClockField)
        when.zone = player.time_zone or ladder.time_zone
        when.help_text = _("In %s time.") % when.zone.rpartition("/")[2].replace("_", " ")
        if isinstance(about, Climber):
            when.required = ladder.is_online
            taken, chosen = {about.player_id, player.pk}, None
        else:
            self.initial["offer"] = about.offers
            partners = [about.challenger_partner_id, about.defender_partner_id]
            chosen = partners.pop(about.defender.player_id == player.pk)
            taken = {about.challenger.player_id, about.defender.player_id, *filter(None, partners)}
        if ladder.takes_partners:
            others = ladder.climbers.standing().exclude(player__in=taken)
            choices = list(others.order_by("player__name").values_list("player", "player__name"))
            nobody = [] if chosen else [("", _("A bot") if ladder.is_online else _("Choose one"))]
            self.fields["partner"] = forms.TypedChoiceField(
                label=_("Your partner"),
                choices=[*nobody, *choices],
                coerce=int,
                initial=chosen,
                required=False,
            )

    @property
    def partner_id(self) -> int | None:
        return self.cleaned_data.get("partner") or None

    def moment(self) -> datetime | None:
        return self.cleaned_data["starts_at"]

    def show(self, refusal: Refusal) -> None:
        self.add_error(next((f for f in refusal.fields if f in self.fields), None), refusal.detail)
