"""The choices on the Play page. Every one has a default, so an empty form is a standard game."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from gameplay import bots
from gameplay.games.models import Game
from gameplay.games.services import SeatPlan
from gameplay.refusals import Invalid
from gameplay.rules import PRESETS, Preset, RuleSet
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.players.names import clean_name

_DEFAULTS = {"kind": Game.Kind.PRACTICE.value, "preset": "standard", "level": "standard"}
_TABLES = {preset.rules.seating.value: preset.rules for preset in PRESETS.values()}


class PresetGroup(NamedTuple):
    title: str
    presets: list[Preset]


class OtherSeat(NamedTuple):
    value: str
    place: str
    is_partner: bool


def _seat_value(rules: RuleSet, index: int) -> str:
    return f"{rules.seating.value}-{index}"


def _other_seats(rules: RuleSet) -> list[OtherSeat]:
    """The host has seat 0, and seats count clockwise, so seat 1 is on their left."""
    places = {
        2: gettext("Second on your left"),
        rules.seats - 2: gettext("Second on your right"),
        1: gettext("On your left"),
        rules.seats - 1: gettext("On your right"),
    }
    if rules.seats % 2 == 0:
        places[rules.seats // 2] = gettext("Across from you")
    return [
        OtherSeat(_seat_value(rules, index), places[index], index in rules.side_seats[0])
        for index in range(1, rules.seats)
    ]


class PlayForm(forms.Form):
    kind = forms.ChoiceField(
        required=False,
        choices=[(kind.value, kind.label) for kind in (Game.Kind.PRACTICE, Game.Kind.FRIENDLY)],
    )
    preset = forms.ChoiceField(required=False, choices=[(name, name) for name in PRESETS])
    level = forms.ChoiceField(
        label=gettext_lazy("How well the bots play"),
        required=False,
        choices=list(bots.LEVELS.items()),
    )
    # The page has a set of boxes for each seating, and shows the one that fits the preset.
    bots = forms.MultipleChoiceField(
        required=False,
        choices=[
            (_seat_value(rules, index), index)
            for rules in _TABLES.values()
            for index in range(1, rules.seats)
        ],
    )
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        required=False,
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname", "placeholder": gettext_lazy("Guest")}),
    )

    def __init__(self, data: QueryDict | None, *, preset: str | None = None) -> None:
        chosen = {"preset": preset} if preset in PRESETS else {}
        super().__init__(data, initial={**_DEFAULTS, **chosen})

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"] or gettext("Guest"))
        except Invalid as refusal:
            raise forms.ValidationError(refusal.detail) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data.update({name: data.get(name) or default for name, default in _DEFAULTS.items()})
        if not self.errors and data["kind"] == Game.Kind.FRIENDLY and all(self._bot_seats()):
            raise forms.ValidationError(
                gettext("Leave a seat for a friend, or choose to play against bots.")
            )
        return data

    def seats(self, host: Player) -> list[SeatPlan]:
        bot = SeatPlan(bot_level=self.cleaned_data["level"])
        others = (bot if is_bot else SeatPlan() for is_bot in self._bot_seats())
        return [SeatPlan(host.name, host.pk), *others]

    def _bot_seats(self) -> list[bool]:
        data = self.cleaned_data
        rules = PRESETS[data["preset"]].rules
        practice = data["kind"] == Game.Kind.PRACTICE
        return [practice or seat.value in data["bots"] for seat in _other_seats(rules)]

    @property
    def preset_groups(self) -> list[PresetGroup]:
        presets = list(PRESETS.values())
        usual = PRESETS["standard"].rules.seating
        return [
            PresetGroup(
                gettext("Four players, in partnerships"),
                [preset for preset in presets if preset.rules.seating is usual],
            ),
            PresetGroup(
                gettext("Other tables"),
                [preset for preset in presets if preset.rules.seating is not usual],
            ),
        ]

    @property
    def seatings(self) -> dict[str, list[OtherSeat]]:
        return {seating: _other_seats(rules) for seating, rules in _TABLES.items()}
