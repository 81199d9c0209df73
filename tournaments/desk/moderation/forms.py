from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.players.models import REASON_LENGTH, Sanction

DAY = 24


class RulingForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What to do"),
        widget=forms.RadioSelect,
        initial=Sanction.Kind.MUTE,
        choices=[
            (Sanction.Kind.MUTE, _("Mute: may play, but not talk or post")),
            (Sanction.Kind.SUSPEND, _("Suspend: may not talk, enter events or sit at open tables")),
            (Sanction.Kind.BAN, _("Ban: a suspension with no end")),
        ],
    )
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        help_text=_("A ban always lasts until it is lifted."),
        required=False,
        coerce=int,
        empty_value=None,
        initial=DAY,
        choices=[
            (1, _("An hour")),
            (DAY, _("A day")),
            (7 * DAY, _("A week")),
            (30 * DAY, _("30 days")),
            (90 * DAY, _("90 days")),
            (365 * DAY, _("A year")),
            ("", _("Until it is lifted")),
        ],
    )
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("The player is shown this."),
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("kind") == Sanction.Kind.BAN:
            self.cleaned_data["hours"] = None
        return self.cleaned_data
