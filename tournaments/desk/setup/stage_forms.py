"""The form for a tournament's stages. Each format's own options come from its `Options` model."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gameplay.refusals import Refusal
from tournaments.desk.widgets import RankedField
from tournaments.events.models import Stage, Tournament
from tournaments.events.plans import MAX_STAGES, RANKING, StageSpec
from tournaments.formats import FORMATS, MAX_ENTRIES, TIEBREAKS
from tournaments.formats.model import CutTie, Points
from tournaments.formats.plans import MAX_GAMES
from tournaments.matches.claims import MAX_SCORE
from tournaments.matches.rulings import MAX_POINTS

RESULTS = {"win": _("Win"), "draw": _("Draw"), "loss": _("Loss"), "bye": _("Bye")}
# The part of a stage that a field sets, where it is not the field's name.
_PART_OF = {**dict.fromkeys(RESULTS, "points"), "by_place": "points"}


class OptionsForm(forms.Form):
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, name: str, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.name, self.format = name, FORMATS[name]
        for option, schema in self.format.Options.model_json_schema()["properties"].items():
            self.fields[option] = _option_field(schema)

    def chosen(self) -> dict[str, Any]:
        """What differs from the format's defaults."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "", self.fields[name].initial)
        }

    def usual_tiebreaks(self) -> str:
        return ", ".join(TIEBREAKS[name].label for name in self.format.default_tiebreaks)


class StageForm(forms.Form):
    """`saved` is the stage that this one began as, whose rules it keeps wherever it is moved."""

    format = forms.ChoiceField(
        label=_("Format"), choices=[(name, each.label) for name, each in FORMATS.items()]
    )
    best_of = forms.IntegerField(
        label=_("Games in a match"),
        help_text=_("3 means the best of three."),
        min_value=1,
        max_value=MAX_GAMES,
    )
    play_all_games = forms.BooleanField(
        label=_("Play every game"), help_text=_("Even once the match is decided."), required=False
    )
    advance = forms.IntegerField(
        label=_("How many go on"),
        help_text=_("From each group, if there are groups. Left empty, everyone goes on."),
        min_value=1,
        max_value=MAX_ENTRIES,
        required=False,
    )
    cut_tie = forms.ChoiceField(
        label=_("A tie at the cut"),
        help_text=_("When no tiebreak settles it."),
        choices=[(CutTie.LOT.value, _("Draw lots")), (CutTie.PLAYOFF.value, _("Play it off"))],
    )
    tiebreaks = RankedField(
        label=_("Tiebreaks, in order"),
        choices=[(name, tiebreak.label) for name, tiebreak in TIEBREAKS.items()],
        required=False,
    )
    margin_cap = forms.IntegerField(
        label=_("Most that one game's margin counts"),
        help_text=_("Stops one rout from deciding a tiebreak. Left empty, there is no cap."),
        min_value=1,
        max_value=MAX_SCORE,
        required=False,
    )
    by_place = forms.CharField(
        label=_("Points by place"),
        help_text=_("For tables of three or four sides, the highest first, such as “3 2 1 0”."),
        max_length=100,
        required=False,
    )

    def __init__(self, data: QueryDict | None, key: str, saved: Stage | None) -> None:
        self.key, self.saved = key, saved
        self.before = StageSpec.of(saved) if saved else StageSpec("single_elimination")
        points = {**asdict(Points()), **self.before.points}
        initial = asdict(self.before) | {name: _written(points[name]) for name in RESULTS}
        initial["by_place"] = " ".join(map(_written, points["by_place"]))
        super().__init__(data, prefix=key, initial=initial)
        for name, label in RESULTS.items():
            self.fields[name] = forms.FloatField(
                label=label, min_value=-MAX_POINTS, max_value=MAX_POINTS
            )
        self.started = bool(saved and saved.started_at)
        self.open_parts = set(asdict(self.before))
        chosen = data.get(self.add_prefix("format")) if data and not self.started else None
        self.options = {
            name: OptionsForm(
                data if name == chosen else None,
                name,
                prefix=f"{key}-{name}",
                initial=self.before.options if name == self.before.format else {},
            )
            for name in FORMATS
        }

    def lock(self, *, but: set[str]) -> None:
        self.open_parts = but
        for name, field in self.fields.items():
            field.disabled = _PART_OF.get(name, name) not in but
        for form in self.options.values():
            for field in form.fields.values():
                field.disabled = True

    def clean_by_place(self) -> list[float]:
        number = forms.FloatField(min_value=-MAX_POINTS, max_value=MAX_POINTS)
        words = self.cleaned_data["by_place"].replace(",", " ").split()
        return [number.clean(word) for word in words]

    def parts(self) -> list[forms.Form]:
        return [self, *(form for form in self.options.values() if form.is_bound)]

    def spec(self, *, last: bool) -> StageSpec:
        if not self.is_bound:
            return self.before
        given, usual = dict(self.cleaned_data), {**asdict(Points()), "by_place": []}
        points = {name: given.pop(name) for name in _PART_OF}
        if points != usual | dict(self.before.points):
            given["points"] = {name: v for name, v in points.items() if v != usual[name]}
        if not self.started:
            given["options"] = self.options[given["format"]].chosen()
        if last:
            given["advance"] = None
        return replace(self.before, **{k: v for k, v in given.items() if k in self.open_parts})

    def result_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RESULTS]

    def show(self, field: str, sentence: str) -> None:
        """Put a refusal by the field that the services call `field`."""
        part, _dot, option = field.partition(".")
        options = self.parts()[-1]
        if not self.is_bound:
            return
        if part == "options" and option in options.fields:
            options.add_error(option, sentence)
        elif part == "points" or part in self.fields:
            self.add_error("win" if part == "points" else part, sentence)


class StagesForm:
    """The stages in the order posted. A stage's key is its saved number, or else "new" and more."""

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        self.saved = {str(stage.number): stage for stage in tournament.stages.all()}
        keys = list(self.saved) if data is None else data.getlist("stage")[:MAX_STAGES]
        self.stages = [StageForm(data, key, self.saved.get(key)) for key in dict.fromkeys(keys)]
        started = [form for form in self.stages if form.started]
        self.started_count = len(started)
        for form in started:
            playing = form is started[-1] and tournament.status == Tournament.Status.RUNNING
            form.lock(but=RANKING if playing else set())

    def rearrange(self, action: str) -> None:
        """Carry out "add", or "remove", "up" or "down" with a colon and a stage's position."""
        verb, _colon, place = action.partition(":")
        positions = {str(index): index for index in range(len(self.stages))}
        if verb == "add" and self.has_room():
            taken = {form.key for form in self.stages}
            key = next(key for n in range(MAX_STAGES) if (key := f"new{n}") not in taken)
            self.stages.append(StageForm(None, key, None))
        elif place in positions and verb in ("remove", "up", "down"):
            at = positions[place]
            form = self.stages.pop(at)
            if verb != "remove":
                self.stages.insert(max(0, at - 1) if verb == "up" else at + 1, form)

    def has_room(self) -> bool:
        return len(self.stages) < MAX_STAGES

    def errors(self) -> dict[str, list[str]]:
        return {
            part.add_prefix(name): [str(error) for error in errors]
            for form in self.stages
            for part in form.parts()
            for name, errors in part.errors.items()
        }

    def specs(self) -> list[StageSpec]:
        """Only when there are no errors."""
        return [form.spec(last=form is self.stages[-1]) for form in self.stages]

    def show(self, refusal: Refusal) -> None:
        for index, form in enumerate(self.stages):
            for name, sentence in refusal.fields.items():
                if name.startswith(prefix := f"stages.{index}."):
                    form.show(name.removeprefix(prefix), str(sentence))


def _written(points: float) -> str:
    return str(points).removesuffix(".0")


def _option_field(schema: Mapping[str, Any]) -> forms.Field:
    kind = schema.get("anyOf", [schema])[0]
    common = {
        "label": schema["title"],
        "help_text": schema["description"],
        "initial": schema["default"],
        "required": False,
    }
    if "enum" in kind:
        return forms.ChoiceField(choices=[(v, v.capitalize()) for v in kind["enum"]], **common)
    if kind["type"] == "boolean":
        return forms.BooleanField(**common)
    return forms.IntegerField(min_value=kind["minimum"], max_value=kind["maximum"], **common)
