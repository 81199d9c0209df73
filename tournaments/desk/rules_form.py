"""The form for a rule set, generated from the engine's own options.

    form = RulesForm(request.POST or None, rules=current, club=club, inherited=from_the_stage)
    if form.is_valid():
        save(form.rule_set)

Include desk/rules/form.html, as `form`, inside a <form>. It brings its own script and styles.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.rules import (
    PRESETS,
    SECTIONS,
    Option,
    RulesError,
    RuleSet,
    RulesSection,
    describe,
    headline,
    options,
    overrides,
    resolve_rules,
)
from tournaments.desk.widgets import CardPicker, RankedField
from tournaments.events.models import HouseRules
from tournaments.players.models import Club


@dataclass(frozen=True)
class Start:
    """A rule set to start from."""

    group: str
    label: str
    summary: str
    rules: RuleSet


@dataclass(frozen=True)
class PlainWords:
    headline: str
    sections: tuple[RulesSection, ...]

    @classmethod
    def of(cls, rules: RuleSet) -> "PlainWords":
        return cls(headline(rules), describe(rules))


def starts(saved: list[HouseRules]) -> dict[str, Start]:
    """These saved sets, then every preset."""
    found = {}
    for house in saved:
        rules = resolve_rules(house.rules)
        group = _("Saved by %s") % house.club.name
        found[f"saved:{house.pk}"] = Start(group, house.name, headline(rules), rules)
    for name, preset in PRESETS.items():
        found[name] = Start(_("Presets"), preset.title, preset.summary, preset.rules)
    return found


def grouped(choices: dict[str, Start]) -> list[tuple[str, list[tuple[str, str]]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, start in choices.items():
        groups.setdefault(start.group, []).append((key, start.label))
    return list(groups.items())


class RulesForm(forms.Form):
    """With `inherited` it edits a stage's or a round's rules, which keep the same seating.

    Fields are named as the services name them in a refusal, such as `rules.ending.target`.
    """

    rule_set: RuleSet

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        rules: RuleSet,
        club: Club | None = None,
        inherited: RuleSet | None = None,
    ) -> None:
        super().__init__(data, initial=_values(rules))
        self.rules, self.club, self.inherited = rules, club, inherited
        for option in options():
            self.fields[_name(option)] = _field(option)
        if inherited:
            self.fields["rules.seating"].widget = forms.HiddenInput()

    def clean(self) -> None:
        if self.errors:
            return
        spec: dict[str, Any] = {}
        for option in options():
            value = self.cleaned_data[_name(option)]
            if option.key == option.section:
                spec[option.key] = value
            else:
                spec.setdefault(option.section, {})[option.name] = value
        try:
            self.rule_set = resolve_rules(spec)
        except RulesError as error:
            for key, sentence in error.fields.items():
                self.add_error(f"rules.{key}", _without_keys(sentence))

    @cached_property
    def starts(self) -> dict[str, Start]:
        found = starts(list(self.club.house_rules.all()) if self.club else [])
        if not self.inherited:
            return found
        same = Start(_("No change"), _("The rules otherwise in force"), "", self.inherited)
        seated = {k: s for k, s in found.items() if s.rules.seating is same.rules.seating}
        return {"inherited": same, **seated}

    def start_groups(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return grouped(self.starts)

    @cached_property
    def nearest_start(self) -> str:
        if self.inherited:
            return "inherited"
        same = (key for key, start in self.starts.items() if start.rules == self.rules)
        return next(same, None) or overrides(self.rules)["preset"]

    def start_values(self) -> dict[str, object]:
        """For the script that fills the form in."""
        return {
            key: {"summary": start.summary, "values": _values(start.rules)}
            for key, start in self.starts.items()
        }

    def common_fields(self) -> list[forms.BoundField]:
        return [self[_name(option)] for option in options() if option.common]

    def more_sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for section, title in SECTIONS.items():
            yield (
                title,
                [self[_name(o)] for o in options() if o.section == section and not o.common],
            )

    def plain_words(self) -> PlainWords | None:
        if not self.is_bound:
            return PlainWords.of(self.rules)
        return PlainWords.of(self.rule_set) if hasattr(self, "rule_set") else None

    def problems(self) -> list[str]:
        """What stands in the way, each said once, for where the plain words would be."""
        lines = (
            str(line) if option.label in line else f"{option.label}: {line}"
            for option in options()
            for line in self.errors.get(_name(option), ())
        )
        return list(dict.fromkeys(lines))


@require_POST
def preview_rules(request: HttpRequest) -> JsonResponse:
    form = RulesForm(request.POST, rules=resolve_rules())
    form.is_valid()
    html = render_to_string("desk/rules/result.html", {"form": form})
    return JsonResponse({"html": html, "errors": form.errors})


def _name(option: Option) -> str:
    return f"rules.{option.key}"


def _values(rules: RuleSet) -> dict[str, object]:
    whole = rules.to_json()
    return {
        _name(o): whole[o.key] if o.key == o.section else whole[o.section][o.name]
        for o in options()
    }


def _field(option: Option) -> forms.Field:
    texts: dict[str, Any] = {"label": option.label, "help_text": option.help}
    choices = [(str(choice.value), choice.label) for choice in option.choices]
    if option.range:
        low, high = option.range
        widget = forms.NumberInput({"placeholder": _("None")} if option.nullable else {})
        return forms.IntegerField(
            min_value=low, max_value=high, required=not option.nullable, widget=widget, **texts
        )
    match option.kind:
        case "bool":
            return forms.BooleanField(required=False, **texts)
        case "ordered":
            return RankedField(choices=choices, required=False, **texts)
        case "multiple":
            picker = CardPicker if option.key == "deck.removed" else forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(
                choices=choices, required=False, widget=picker, **texts
            )
    values = {str(choice.value): choice.value for choice in option.choices}
    return forms.TypedChoiceField(
        choices=[("", _("None")), *choices] if option.nullable else choices,
        coerce=values.__getitem__,
        empty_value=None,
        required=not option.nullable,
        **texts,
    )


def _without_keys(sentence: str) -> str:
    """The engine names each option for the API as well, which a form has no use for."""
    for option in options():
        sentence = sentence.replace(f" ({option.key})", "")
    return sentence
