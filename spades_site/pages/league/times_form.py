"""The times that a captain offers, typed on the wall in a zone of their choosing."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.players.models import Player
from tournaments.players.typed_times import WallClockField
from tournaments.players.zones import time_zone_names


class TimesForm(forms.Form):
    first = WallClockField(label=_("A time that suits you"))
    second = WallClockField(label=_("Another, if you like"), required=False)
    third = WallClockField(label=_("And another"), required=False)
    zone = forms.ChoiceField(
        label=_("These times are in"),
        choices=lambda: [(name, name.replace("_", " ")) for name in time_zone_names()],
    )

    def __init__(self, data: QueryDict | None, player: Player) -> None:
        super().__init__(data, initial={"zone": player.time_zone or "UTC"})
        if data is None and not player.time_zone:
            self.fields["zone"].widget.attrs["data-guess-zone"] = True
        chosen = data.get("zone") if data else None
        for field in self.fields.values():
            if isinstance(field, WallClockField) and chosen in time_zone_names():
                field.zone = str(chosen)

    @property
    def times(self) -> list[datetime]:
        given: dict[str, Any] = self.cleaned_data
        return [given[name] for name in ("first", "second", "third") if given[name]]
