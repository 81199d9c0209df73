"""Every tiebreak: its value for an entry among those it is level with, and its working."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tournaments.formats.ledger import Tally, game_points
from tournaments.formats.model import EntryId, GameScore
from tournaments.formats.opposition import Opposition, Term

Tied = Sequence[EntryId]
# An entry's terms, which add up to its value, or None when it has no value.
Terms = Callable[[Opposition, EntryId, Tied], list[Term] | None]


@dataclass(frozen=True, slots=True)
class Tiebreak:
    label: str
    help: str
    terms: Terms
    lower_wins: bool = False
    # The value depends on who else is level, so it is worked out again for any who stay level.
    among_tied: bool = False
    # Why an entry may have no value, in which case the tiebreak is skipped for all level with it.
    missing: str = ""

    def value(self, field: Opposition, entry: EntryId, tied: Tied) -> float | None:
        terms = self.terms(field, entry, tied)
        if terms is None:
            return None
        return round(sum(term.value for term in terms if not term.dropped), 6)


def _head_to_head(field: Opposition, entry: EntryId, tied: Tied) -> list[Term] | None:
    turns = field.ledger[entry].turns
    if not 1 < len(tied) <= 1 + sum(len(turn.against) for turn in turns):
        return None
    earned = defaultdict(list)
    for turn in turns:
        for other, share in turn.against:
            earned[other].append(turn.points if field.plan.table_sides == 2 else share)
    others = [other for other in tied if other != entry]
    if any(other not in earned for other in others):
        return None
    return [
        Term(
            sum(earned[other]) / len(earned[other]),
            opponents=(other,),
            note=f"mean of {len(earned[other])} meetings" if len(earned[other]) > 1 else "",
        )
        for other in others
    ]


def _by_game(measure: Callable[[GameScore, int, int | None], float | None]) -> Terms:
    """A tiebreak that adds up something about each game played."""

    def terms(field: Opposition, entry: EntryId, tied: Tied) -> list[Term] | None:
        found = []
        for turn in field.ledger[entry].turns:
            total = 0.0
            for game in turn.games:
                value = measure(game, turn.side, field.plan.margin_cap)
                if value is None:
                    return None
                total += value
            if turn.games:
                found.append(Term(total, turn.round, tuple(other for other, _ in turn.against)))
        return found

    return terms


def _by_score(measure: Callable[[Tally], float]) -> Terms:
    return _by_game(
        lambda game, side, cap: measure(tally) if (tally := game_points(game, side, cap)) else None
    )


def _game_won(game: GameScore, side: int, cap: int | None) -> int:
    return -1 if game.places[side] > 1 else int(game.places.count(1) == 1)


def _wins(field: Opposition, entry: EntryId, tied: Tied) -> list[Term]:
    return [Term(field.ledger[entry].wins, note="Matches won")]


def _buchholz(
    field: Opposition, entry: EntryId, tied: Tied, *, lowest: bool = False, highest: bool = False
) -> list[Term]:
    met = list(field.opponents(entry))
    terms = [opponent.term for opponent in met]
    kept = list(range(len(met)))
    if lowest and kept:
        kept.remove(min(kept, key=lambda index: (not met[index].by_choice, terms[index].value)))
    if highest and kept:
        kept.remove(max(kept, key=lambda index: terms[index].value))
    for index in set(range(len(met))).difference(kept):
        terms[index] = terms[index]._replace(dropped=True)
    return terms


def _sonneborn_berger(field: Opposition, entry: EntryId, tied: Tied) -> list[Term]:
    return [
        term._replace(value=term.value * share, factors=(term.value, share))
        for term, share, _ in field.opponents(entry)
    ]


def _seed(field: Opposition, entry: EntryId, tied: Tied) -> list[Term]:
    return [Term(field.ledger[entry].entrant.seed, note="Seed")]


def _lot(field: Opposition, entry: EntryId, tied: Tied) -> list[Term]:
    return [Term(field.lots[entry], note="Place in the draw of lots")]


NO_SCORES = "a game has no scores"
NO_SHEET = "a game has no score sheet"

TIEBREAKS: dict[str, Tiebreak] = {
    "head_to_head": Tiebreak(
        "Head to head",
        "Points from the matches among the tied entries, if they have all met.",
        _head_to_head,
        among_tied=True,
        missing="the tied entries have not all met",
    ),
    "wins": Tiebreak("Wins", "Matches won.", _wins),
    "game_difference": Tiebreak(
        "Game difference", "Games won less games lost.", _by_game(_game_won)
    ),
    "point_difference": Tiebreak(
        "Point difference",
        "Game points scored less game points conceded.",
        _by_score(lambda tally: tally.own - tally.theirs),
        missing=NO_SCORES,
    ),
    "points_for": Tiebreak(
        "Points for", "Game points scored.", _by_score(lambda tally: tally.own), missing=NO_SCORES
    ),
    "points_against": Tiebreak(
        "Points against",
        "Game points conceded; fewer is better.",
        _by_score(lambda tally: tally.theirs),
        lower_wins=True,
        missing=NO_SCORES,
    ),
    "fewest_sets": Tiebreak(
        "Fewest sets",
        "Contracts failed, from the score sheets.",
        _by_game(lambda game, side, cap: game.sets[side] if game.sets else None),
        lower_wins=True,
        missing=NO_SHEET,
    ),
    "fewest_bags": Tiebreak(
        "Fewest bags",
        "Bags taken, from the score sheets.",
        _by_game(lambda game, side, cap: game.bags[side] if game.bags else None),
        lower_wins=True,
        missing=NO_SHEET,
    ),
    "buchholz": Tiebreak("Buchholz", "The opponents' points, added up.", _buchholz),
    "buchholz_cut1": Tiebreak(
        "Buchholz cut 1", "Buchholz without the weakest opponent.", partial(_buchholz, lowest=True)
    ),
    "median_buchholz": Tiebreak(
        "Median Buchholz",
        "Buchholz without the weakest and the strongest opponent.",
        partial(_buchholz, lowest=True, highest=True),
    ),
    "sonneborn_berger": Tiebreak(
        "Sonneborn-Berger",
        "The points of the opponents beaten, and half those of the opponents drawn with.",
        _sonneborn_berger,
    ),
    "seed": Tiebreak("Seed", "The better seed.", _seed, lower_wins=True),
    "lot": Tiebreak("Lot", "A random order that never changes.", _lot, lower_wins=True),
}
