"""The standings in words: why one row is above the next, and each tiebreak's working."""

from collections.abc import Mapping

from tournaments.formats.model import EntryId
from tournaments.formats.opposition import Term
from tournaments.formats.ranking import Ranking
from tournaments.formats.tiebreaks import TIEBREAKS

Names = Mapping[EntryId, str]


def name_of(names: Names, entry: EntryId) -> str:
    return names.get(entry) or f"Entry {entry}"


def reason(ranking: Ranking, names: Names, upper: EntryId, lower: EntryId, *, level: bool) -> str:
    other = name_of(names, lower)
    ours, theirs = ranking.standings[upper], ranking.standings[lower]
    if level:
        return f"Level with {other}: nothing separates them."
    if ours.counted != theirs.counted:
        disqualified = ranking.ledger[lower].entrant.disqualified
        why = "who was disqualified" if disqualified else "whose results were annulled"
        return f"Above {other}, {why}."
    if ours.merit != theirs.merit:
        if ranking.format.elimination:
            return f"Above {other}, having got further."
        measure = "wins" if ranking.format.ranks_by_wins else "points"
        measure = "percentage" if ranking.format.same_deals else measure
        return f"Above {other} on {measure}, {_versus(ours.merit[0], theirs.merit[0])}."
    for own, their in zip(ours.steps, theirs.steps, strict=False):
        if own.value is not None and their.value is not None and own.value != their.value:
            label = TIEBREAKS[own.name].label
            return f"Above {other} on a tiebreak: {label}, {_versus(own.value, their.value)}."
    return f"Above {other} after a play-off."


def working(ranking: Ranking, names: Names, entry: EntryId, name: str) -> tuple[str, ...]:
    tiebreak = TIEBREAKS[name]
    steps = [step for step in ranking.standings[entry].steps if step.name == name]
    if tiebreak.among_tied and not steps:
        return ("Not needed.",)
    lines = []
    for index, tied in enumerate([step.tied for step in steps] or [(entry,)]):
        skipped = bool(steps) and steps[index].value is None
        terms = tiebreak.terms(ranking.field, entry, tied)
        if index:
            lines.append(f"Again, among the {len(tied)} still level:")
        if terms is not None and not (skipped and tiebreak.among_tied):
            lines += [_line(term, names) for term in terms]
            if len(terms) != 1:
                lines.append(f"Total: {_number(sum(t.value for t in terms if not t.dropped))}")
        if skipped or terms is None:
            lines.append(f"Skipped, because {tiebreak.missing}.")
    return tuple(lines)


def _line(term: Term, names: Names) -> str:
    opponents = " and ".join(name_of(names, entry) for entry in term.opponents)
    parts = [f"Round {term.round}" if term.round else "", opponents, term.note]
    value = _number(term.value)
    if term.factors:
        value = f"{' × '.join(map(_number, term.factors))} = {value}"
    return f"{', '.join(filter(None, parts))}: {value}{' (left out)' if term.dropped else ''}"


def _versus(ours: float, theirs: float) -> str:
    digits = 2 if _number(ours) != _number(theirs) else 6
    return f"{_number(ours, digits)} to {_number(theirs, digits)}"


def _number(value: float, digits: int = 2) -> str:
    return f"{value + 0:.{digits}f}".rstrip("0").rstrip(".")
