"""The list of options, for building forms and reference pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import get_args

from .fields import Choice, Kind, Section
from .ruleset import RuleSet

SECTIONS = {name: field.title or name for name, field in RuleSet.model_fields.items()}


@dataclass(frozen=True)
class Option:
    key: str
    """The dotted name, such as `ending.target`. Seating has no parts, so its key is `seating`."""
    section: str
    name: str
    label: str
    help: str
    kind: Kind
    choices: tuple[Choice, ...]
    range: tuple[int, int] | None
    nullable: bool
    common: bool

    def value(self, rules: RuleSet) -> object:
        """This option's setting in `rules`, as JSON."""
        section = rules.to_json()[self.section]
        return section if self.key == self.section else section[self.name]

    @property
    def accepts(self) -> str:
        """The values allowed, worded to follow "must be"."""
        values = [str(choice.value) for choice in self.choices]
        listed = ", ".join(values if len(values) <= 20 else [*values[:3], "…", values[-1]])
        if self.range:
            text = f"a whole number from {self.range[0]} to {self.range[1]}"
        elif self.kind == "bool":
            text = "true or false"
        elif self.kind == "choice":
            text = f"one of {listed}"
        else:
            text = f"a list, without repeats, from {listed}"
        return f"{text}, or null" if self.nullable else text


def _options_of(model: type[Section], section: str = "") -> Iterator[Option]:
    for name, field in model.model_fields.items():
        control = model.control(name)
        if control is None:
            yield from _options_of(type(field.default), name)
            continue
        yield Option(
            key=f"{section}.{name}" if section else name,
            section=section or name,
            name=name,
            label=field.title or name,
            help=field.description or "",
            kind=control.kind,
            choices=control.choices,
            range=control.range,
            nullable=type(None) in get_args(field.annotation),
            common=control.common,
        )


@cache
def options() -> tuple[Option, ...]:
    return tuple(_options_of(RuleSet))
