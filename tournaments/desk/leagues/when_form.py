"""A new time for a fixture or a night, typed on the wall in the season's zone."""

from datetime import datetime

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.leagues.models import Season
from tournaments.players.models import REASON_LENGTH
from tournaments.players.typed_times import WallClockField, as_typed


class WhenForm(forms.Form):
    starts_at = WallClockField(label=_("New date and time"))

    def __init__(self, data: QueryDict | None, season: Season, now_at: datetime | None) -> None:
        super().__init__(data, initial={"starts_at": as_typed(now_at, season.time_zone)})
        field = self.fields["starts_at"]
        assert isinstance(field, WallClockField)
        field.zone = season.time_zone
        field.help_text = _("In %s time.") % season.time_zone.replace("_", " ")


class PostponeForm(WhenForm):
    reason = forms.CharField(
        label=_("Why, if you want to say"),
        help_text=_("It is shown on the fixture's public page."),
        max_length=REASON_LENGTH,
        required=False,
    )
