"""A match's result as an organizer types it."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplay.rules.choices import Tie
from tournaments.formats import FORMATS, places_from_scores
from tournaments.matches.cards import MatchCard, SideCard
from tournaments.matches.claims import MAX_SCORE, Claim, GameClaim

# Rows beyond a knock-out series' length, for when it is level after all its games.
_DECIDERS = 2


class GameRow(NamedTuple):
    number: int
    scores: list[forms.BoundField]
    # One choice of winner for two sides, and otherwise a place for each side.
    places: list[forms.BoundField]


def sides_seen(card: MatchCard) -> str:
    """Sent back with a result, so that scores typed for one pairing never land on another."""
    return "v".join("+".join(map(str, side.entries)) for side in card.sides)


class ResultForm(forms.Form):
    """Games, or when the `forfeiting` button sent it, the sides that forfeit."""

    replaces = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    sides = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, card: MatchCard) -> None:
        super().__init__(data)
        self.card = card
        result = card.result
        self.initial = {"replaces": result.version if result else 0, "sides": sides_seen(card)}
        self.fields["forfeit"] = forms.TypedMultipleChoiceField(
            label=_("Who forfeits"),
            choices=[(side.index, side.name) for side in card.sides],
            coerce=int,
            initial=result.forfeits if result else [],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        played = result.games if result else []
        self.games = [
            self._add_game(number, played[number - 1] if number <= len(played) else {})
            for number in range(1, _game_rows(card, len(played)) + 1)
        ]

    @property
    def is_forfeit(self) -> bool:
        return "forfeiting" in self.data

    def clean_sides(self) -> str:
        if self.cleaned_data["sides"] != sides_seen(self.card):
            raise forms.ValidationError(
                _("The sides of this match have changed since you looked. Nothing was saved.")
            )
        return self.cleaned_data["sides"]

    def clean(self) -> None:
        if self.errors:
            return
        if self.is_forfeit:
            self.claim = Claim(forfeit=self.cleaned_data["forfeit"])
            nothing_given = _("Tick each side that forfeits.")
        else:
            self.claim = Claim([game for row in self.games if (game := self._game(row))])
            nothing_given = _("Give the scores, or at least who won.")
        if not (self.claim.games or self.claim.forfeit):
            raise forms.ValidationError(nothing_given)

    def problems(self) -> list[str]:
        return list(dict.fromkeys(str(line) for lines in self.errors.values() for line in lines))

    def _game(self, row: GameRow) -> GameClaim | None:
        scores, places = (
            _whole([self.cleaned_data[field.name] for field in fields], row.number)
            for fields in (row.scores, row.places)
        )
        if places and len(places) == 1:
            places = [int(place) for place in places[0].split()]
        return GameClaim(scores, places) if scores or places else None

    def _add_game(self, number: int, played: dict[str, Any]) -> GameRow:
        sides, scores, places = self.card.sides, played.get("scores"), played.get("places")
        if scores and tuple(places or ()) == places_from_scores(scores):
            places = None
        row = GameRow(number, [], [])
        for side in sides:
            score = _score_field(side, scores[side.index] if scores else None)
            row.scores.append(self._add(f"score_{number}_{side.index}", score))
            if len(sides) > 2:
                place = _place_field(side, len(sides), places[side.index] if places else None)
                row.places.append(self._add(f"place_{number}_{side.index}", place))
        if len(sides) == 2:
            row.places.append(self._add(f"winner_{number}", _winner_field(self.card, places)))
        return row

    def _add(self, name: str, field: forms.Field) -> forms.BoundField:
        self.fields[name] = field
        return self[name]


def _game_rows(card: MatchCard, played: int) -> int:
    stage = card.match.round.stage
    shape = FORMATS[stage.format]
    if shape.same_deals:
        # Duplicate is scored deal by deal, which only an online table can do.
        return 0
    may_end_level = stage.best_of > 1 and (len(card.sides) > 2 or _allows_draws(card))
    return max(played, stage.best_of + _DECIDERS * (shape.elimination and may_end_level))


def _allows_draws(card: MatchCard) -> bool:
    return card.match.round.rule_set.ending.tie is Tie.DRAW


def _whole(values: list[Any], number: int) -> list[Any] | None:
    given = [value for value in values if value not in (None, "")]
    if given and len(given) < len(values):
        raise forms.ValidationError(_("Game %d needs a figure for every side.") % number)
    return given or None


def _score_field(side: SideCard, initial: int | None) -> forms.Field:
    return forms.IntegerField(
        label=side.name,
        initial=initial,
        min_value=-MAX_SCORE,
        max_value=MAX_SCORE,
        required=False,
        error_messages={"invalid": _("A score is a whole number, such as 512 or -40.")},
        widget=forms.NumberInput({"placeholder": _("Score")}),
    )


def _place_field(side: SideCard, sides: int, initial: int | None) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Place of %s") % side.name,
        choices=[("", _("By score")), *((n, str(n)) for n in range(1, sides + 1))],
        coerce=int,
        initial=initial,
        required=False,
    )


def _winner_field(card: MatchCard, places: list[int] | None) -> forms.Field:
    choices = [
        ("", _("By score")),
        ("1 2", card.sides[0].name),
        ("2 1", card.sides[1].name),
    ]
    return forms.ChoiceField(
        label=_("Winner"),
        choices=choices + [("1 1", _("A draw"))] * _allows_draws(card),
        initial=" ".join(map(str, places or ())),
        required=False,
    )
