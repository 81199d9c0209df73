"""The rules of Spades, in pure Python: rule sets, the game, a seat's view, and the scorer.

Rule sets  resolve_rules, overrides, options, describe, headline, PRESETS, standalone
A game     new_game, legal, apply, replay, view, time_up, sheet, hand_records, commitment
Scoring    score_sheet, deal_points

Action classes are in `actions`, option values in `choices`, and the parts of a view in `public`.
"""

from .actions import BLIND_NIL, NIL, Action, parse_action
from .cards import Card, Seat, Side, card_name
from .catalogue import SECTIONS, Option, options
from .errors import IllegalAction, RulesError, SheetError
from .pack import Pack, pack_for
from .presets import PRESETS, Preset
from .public import Phase, View
from .resolve import overrides, resolve_rules
from .ruleset import RuleSet

__all__ = [
    "BLIND_NIL",
    "NIL",
    "PRESETS",
    "SECTIONS",
    "Action",
    "Card",
    "IllegalAction",
    "Option",
    "Pack",
    "Phase",
    "Preset",
    "RuleSet",
    "RulesError",
    "Seat",
    "SheetError",
    "Side",
    "View",
    "card_name",
    "options",
    "overrides",
    "pack_for",
    "parse_action",
    "resolve_rules",
]
