"""Pairing, brackets, movements and ranking, as pure functions of the facts in `model`.

Each format is one file that meets `interface.Format`, and one line in `registry`. The rest of
the product uses the names below and the values in `model`.
"""

from tournaments.formats.corrections import (
    admits_late_entry,
    affected_by,
    check_swap,
    open_byes,
    take_bye,
)
from tournaments.formats.cuts import qualifiers
from tournaments.formats.derived import DealResult, Estimate, Lineup, Row, Slot, State, TableResult
from tournaments.formats.drawing import draw, is_complete, pair_by_hand, resolve
from tournaments.formats.errors import (
    FormatError,
    PairingError,
    PlanError,
    ResultError,
    WrongMomentError,
)
from tournaments.formats.interface import Format
from tournaments.formats.outcomes import (
    forfeit_outcome,
    match_outcome,
    needs_another_game,
    places_from_scores,
)
from tournaments.formats.plans import MAX_ENTRIES, check_plans, estimate
from tournaments.formats.ready_plans import READY_PLANS, ReadyPlan
from tournaments.formats.registry import FORMATS, options_of
from tournaments.formats.standings import champion, deal_results, overall, rank
from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.formats.titles import (
    fixture_titles,
    match_numbers,
    round_names,
    source_labels,
)

__all__ = [
    "FORMATS",
    "MAX_ENTRIES",
    "READY_PLANS",
    "TIEBREAKS",
    "DealResult",
    "Estimate",
    "Format",
    "FormatError",
    "Lineup",
    "PairingError",
    "PlanError",
    "ReadyPlan",
    "ResultError",
    "Row",
    "Slot",
    "State",
    "TableResult",
    "WrongMomentError",
    "admits_late_entry",
    "affected_by",
    "champion",
    "check_plans",
    "check_swap",
    "deal_results",
    "draw",
    "estimate",
    "fixture_titles",
    "forfeit_outcome",
    "is_complete",
    "match_numbers",
    "match_outcome",
    "needs_another_game",
    "open_byes",
    "options_of",
    "overall",
    "pair_by_hand",
    "places_from_scores",
    "qualifiers",
    "rank",
    "resolve",
    "round_names",
    "source_labels",
    "take_bye",
]
