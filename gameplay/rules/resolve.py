"""From a preset with overrides to a whole rule set, and back."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from .catalogue import SECTIONS, options
from .conflicts import conflicts
from .errors import RulesError, quoted
from .presets import PRESETS
from .ruleset import RuleSet

_OPTIONS = {option.key: option for option in options()}


def resolve_rules(spec: object = None) -> RuleSet:
    """Accepts `{"preset": ..., <overrides>}`, a whole stored set, or None for the standard game."""
    if isinstance(spec, RuleSet):
        spec = spec.to_json()
    if spec is None:
        spec = {}
    if not isinstance(spec, Mapping):
        raise RulesError({"rules": 'Rules must be an object, such as {"preset": "standard"}.'})
    try:
        rules = RuleSet.model_validate(_merge(spec))
    except ValidationError as error:
        keys = (".".join(map(str, problem["loc"][:2])) for problem in error.errors())
        raise RulesError({key: f"{key} must be {_OPTIONS[key].accepts}." for key in keys}) from None
    _refuse_conflicts(rules)
    return rules


def _merge(spec: Mapping[str, object]) -> dict[str, Any]:
    name = spec.get("preset", "standard")
    if not isinstance(name, str) or name not in PRESETS:
        known = ", ".join(PRESETS)
        raise RulesError({"preset": f"There is no preset {quoted(name)}. Choose from {known}."})
    whole = PRESETS[name].rules.to_json()
    for section, given in spec.items():
        if section == "preset":
            continue
        if section not in SECTIONS:
            raise _unknown(str(section))
        if section in _OPTIONS:
            whole[section] = given
            continue
        if not isinstance(given, Mapping):
            raise RulesError({section: f"{section} must be an object of options."})
        for option, value in given.items():
            if option not in whole[section]:
                raise _unknown(f"{section}.{option}")
            whole[section][option] = value
    return whole


def _unknown(key: str) -> RulesError:
    name = key.rpartition(".")[2]
    meant = next((f" Did you mean {o.key}?" for o in options() if o.name == name), "")
    # Escaped, because JSON can carry half of a surrogate pair and UTF-8 cannot.
    field = key[:60].encode(errors="backslashreplace").decode()
    return RulesError({field: f"There is no option {quoted(key)}.{meant}"})


def _refuse_conflicts(rules: RuleSet) -> None:
    fields: dict[str, str] = {}
    for first, second, reason in conflicts(rules):
        one, other = (f"“{_OPTIONS[key].label}” ({key})" for key in (first, second))
        sentence = f"{one} conflicts with {other}: {reason}."
        fields.setdefault(first, sentence)
        fields.setdefault(second, sentence)
    if fields:
        raise RulesError(fields)


def overrides(rules: RuleSet, preset: str | None = None) -> dict[str, Any]:
    """The smallest spec that resolves to `rules`: from `preset`, or else from the nearest one."""
    whole = rules.to_json()
    names = [preset] if preset else list(PRESETS)
    specs = [{"preset": name, **_changes(PRESETS[name].rules.to_json(), whole)} for name in names]
    return min(specs, key=_size)


def _changes(base: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(base[key], value) if isinstance(value, dict) else value
        for key, value in wanted.items()
        if value != base[key]
    }


def _size(spec: dict[str, Any]) -> int:
    return sum(len(value) if isinstance(value, dict) else 1 for value in spec.values())
