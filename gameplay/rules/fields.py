"""How an option is declared: one line gives its validation, its JSON Schema and its form field."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from .cards import Card, card_name
from .choices import Labelled

Kind: TypeAlias = Literal["bool", "int", "choice", "multiple", "ordered"]
T = TypeVar("T")


@dataclass(frozen=True)
class Choice:
    value: str | int
    label: str


@dataclass(frozen=True)
class Control:
    """What a form needs beyond pydantic's own title and description."""

    kind: Kind
    common: bool
    choices: tuple[Choice, ...] = ()
    range: tuple[int, int] | None = None


def _declare(default: T, label: str, text: str, control: Control, **limits: Any) -> T:
    field = Field(default, title=label, description=text, **limits)
    field.metadata.append(control)
    return cast(T, field)


def _choices(values: type[Labelled] | Mapping[Any, str]) -> tuple[Choice, ...]:
    if isinstance(values, Mapping):
        return tuple(Choice(value, label) for value, label in values.items())
    return tuple(Choice(member.value, member.label) for member in values)


def card_labels(*cards: Card) -> dict[str, str]:
    return {card: card_name(card).capitalize() for card in cards}


def switch(default: bool, label: str, text: str, *, common: bool = False) -> bool:
    return _declare(default, label, text, Control("bool", common), strict=True)


def number(default: T, low: int, high: int, label: str, text: str, *, common: bool = False) -> T:
    control = Control("int", common, range=(low, high))
    return _declare(default, label, text, control, strict=True, ge=low, le=high)


def one_of(
    default: T,
    values: type[Labelled] | Mapping[Any, str],
    label: str,
    text: str,
    *,
    common: bool = False,
) -> T:
    return _declare(default, label, text, Control("choice", common, _choices(values)))


def any_of(
    values: type[Labelled] | Mapping[Any, str],
    label: str,
    text: str,
    *,
    ordered: bool = False,
    common: bool = False,
) -> tuple[()]:
    control = Control("ordered" if ordered else "multiple", common, _choices(values))
    return _declare((), label, text, control)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def control(cls, name: str) -> Control | None:
        return next((m for m in cls.model_fields[name].metadata if isinstance(m, Control)), None)

    @field_validator("*", mode="before")
    @classmethod
    def _among_the_choices(cls, value: object, info: ValidationInfo) -> object:
        control = cls.control(info.field_name or "")
        if control is None or not control.choices or value is None:
            return value
        allowed = [choice.value for choice in control.choices]
        given = [value] if control.kind == "choice" else value
        if not isinstance(given, list | tuple) or len(given) > len(allowed):
            raise ValueError("not a list of the choices")
        # True == 1 == 1.0, so membership alone would let the wrong types through.
        if any(isinstance(item, bool | float) or item not in allowed for item in given):
            raise ValueError("not among the choices")
        if len(set(given)) < len(given):
            raise ValueError("a choice is repeated")
        # One order for unordered lists, so that equal rules compare and hash equal.
        return sorted(given, key=allowed.index) if control.kind == "multiple" else value
