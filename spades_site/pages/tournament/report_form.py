"""A player's report of a match at a real table: each game's final scores."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments import formats
from tournaments.formats.model import Plan
from tournaments.matches.cards import MatchCard
from tournaments.matches.claims import Claim, GameClaim

HIGHEST_SCORE = 99_999
# Room to play on where a knock-out match is still level after its last game.
DECIDING_GAMES = 2


class ReportForm(forms.Form):
    replaces = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def __init__(self, posted: QueryDict | None, *, card: MatchCard, plan: Plan) -> None:
        super().__init__(posted)
        # The page always sends the version that it shows, also when it comes back with an error.
        self.version = card.report.version if card.report else 0
        plays_on = plan.draws_possible and formats.FORMATS[plan.format].elimination
        count = plan.best_of + DECIDING_GAMES * plays_on
        self._names = [[f"game{n}_side{s.index}" for s in card.sides] for n in range(1, count + 1)]
        for names in self._names:
            for name, side in zip(names, card.sides, strict=True):
                self.fields[name] = forms.IntegerField(
                    label=side.name,
                    required=names is self._names[0],
                    min_value=-HIGHEST_SCORE,
                    max_value=HIGHEST_SCORE,
                )

    @property
    def games(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in names] for names in self._names]

    def clean(self) -> dict[str, Any]:
        for names in self._played():
            for name in names:
                if name not in self.errors and self.cleaned_data.get(name) is None:
                    self.add_error(name, _("Give this side's score too."))
        return self.cleaned_data

    def claim(self) -> Claim:
        return Claim([GameClaim([self.cleaned_data[n] for n in names]) for names in self._played()])

    def _played(self) -> list[Sequence[str]]:
        return [
            names
            for names in self._names
            if any(self.cleaned_data.get(name) is not None for name in names)
        ]


class AnswerForm(forms.Form):
    version = forms.IntegerField(min_value=1, max_value=32_767)
    answer = forms.ChoiceField(choices=[("confirm", "confirm"), ("dispute", "dispute")])
