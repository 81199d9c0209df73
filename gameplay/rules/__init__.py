"""The rules of Spades, in pure Python: rule sets, the game, a seat's view, and the scorer.

Rule sets  resolve_rules, overrides, options, describe, headline, PRESETS, standalone
A game     new_game, legal, apply, replay, view, time_up, more_time, sheet, hand_records, commitment
Scoring    score_sheet, deal_points

Action classes are in `actions`, option values in `choices`, and the parts of a view in `public`.
"""

from .actions import BLIND_NIL, NIL, Action, parse_action
from .cards import Card, Seat, Side, card_name
from .catalogue import SECTIONS, Option, options
from .describing import RulesSection, describe, headline
from .duplicate import deal_points, standalone
from .errors import HandAfterTheEnd, IllegalAction, RulesError, SheetError
from .game import ENGINE_VERSION, State, apply, legal, more_time, new_game, replay, time_up
from .ledger import Ledger, SideTotal
from .pack import Pack, pack_for
from .presets import PRESETS, Preset
from .public import Phase, View
from .record import hand_records, sheet
from .resolve import overrides, resolve_rules
from .ruleset import RuleSet
from .sheets import score_sheet
from .shuffle import commitment
from .viewing import view

__all__ = [
    "BLIND_NIL",
    "ENGINE_VERSION",
    "NIL",
    "PRESETS",
    "SECTIONS",
    "Action",
    "Card",
    "HandAfterTheEnd",
    "IllegalAction",
    "Ledger",
    "Option",
    "Pack",
    "Phase",
    "Preset",
    "RuleSet",
    "RulesError",
    "RulesSection",
    "Seat",
    "SheetError",
    "Side",
    "SideTotal",
    "State",
    "View",
    "apply",
    "card_name",
    "commitment",
    "deal_points",
    "describe",
    "hand_records",
    "headline",
    "legal",
    "more_time",
    "new_game",
    "options",
    "overrides",
    "pack_for",
    "parse_action",
    "replay",
    "resolve_rules",
    "score_sheet",
    "sheet",
    "standalone",
    "time_up",
    "view",
]
