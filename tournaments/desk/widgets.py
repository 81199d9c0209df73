"""Controls that Django lacks: choices in order, cards from a pack, choices with a summary."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.players.name_keys import sort_key
from tournaments.players.zones import time_zone_names

_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def by_name(entries: QuerySet[Any]) -> list[tuple[int, str]]:
    """Choices in a reader's alphabetical order, which a database's is not."""
    return sorted(entries.values_list("pk", "name"), key=lambda choice: sort_key(choice[1]))


class _DeskTemplate(forms.Widget):
    """Django's form renderer does not look in the site's templates folder."""

    template_name: str
    use_fieldset = True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return SafeString(
            render_to_string(self.template_name, self.get_context(name, value, attrs))
        )


class RankedSelects(_DeskTemplate, forms.SelectMultiple):
    """A select for each place, first to last. The stylesheet shows one empty place at a time."""

    template_name = "desk/widgets/ranked.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        choices = list(self.choices)
        places = [*(value or ()), *[""] * len(choices)][: len(choices)]
        return {**context, "choices": choices, "places": places}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [value for value in super().value_from_datadict(data, files, name) or () if value]


class RankedField(forms.MultipleChoiceField):
    widget = RankedSelects

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(set(value)) < len(value):
            raise forms.ValidationError(_("Choose each only once."))


class CardPicker(_DeskTemplate, forms.CheckboxSelectMultiple):
    """The deuces in view, since they are what tables take out, and the rest folded away."""

    template_name = "desk/widgets/cards.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        cards = [options[0] for _group, options, _index in context["widget"]["optgroups"]]
        for card in cards:
            rank, card["suit"] = card["value"]
            card["face"] = rank.replace("T", "10") + _SUIT_SIGNS[card["suit"]]
        others = [card for card in cards if card["value"][0] != "2"]
        return {
            **context,
            "deuces": [card for card in cards if card["value"][0] == "2"],
            "others": others,
            "unfolded": any(card["selected"] for card in others),
        }


class ExplainedRadios(_DeskTemplate, forms.RadioSelect):
    template_name = "desk/widgets/explained.html"

    def __init__(self, summaries: Mapping[str, object]) -> None:
        super().__init__()
        self.summaries = summaries

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        return {**option, "summary": self.summaries[value]}


def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zone_names()]
