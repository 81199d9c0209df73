"""Scoring a whole sheet. See docs/score-sheets.md."""

from .ending import LONGEST_GAME
from .errors import HandAfterTheEnd, RulesError, SheetError
from .ledger import Ledger
from .resolve import resolve_rules
from .sheet_checks import hand_faults
from .sheet_reading import read_hand, read_number, read_object, read_start


def score_sheet(json: object) -> Ledger:
    given = read_object(json, "a score sheet", ("rules", "start", "hands", "time_up"))
    hands = given.get("hands")
    if not isinstance(hands, list):
        raise SheetError("a score sheet needs a list of hands")
    if len(hands) > LONGEST_GAME:
        raise SheetError(f"a score sheet has at most {LONGEST_GAME} hands")
    try:
        rules = resolve_rules(given.get("rules"))
    except RulesError as error:
        raise SheetError(f"rules: {error}") from error
    ledger = Ledger.blank(rules)
    if "start" in given:
        ledger = Ledger(rules, read_start(rules, given["start"]))
    time_up = None
    if "time_up" in given:
        time_up = read_number(given["time_up"], "time_up", 1, LONGEST_GAME)
    bids_itself = rules.bidding.first_hand_bids_itself and "start" not in given
    for number, hand in enumerate(hands, 1):
        if ledger.verdict:
            raise HandAfterTheEnd(number - 1)
        try:
            late = time_up is not None and number >= time_up
            ledger = _add(ledger, hand, bids_itself=bids_itself and number == 1, time_up=late)
        except SheetError as error:
            raise SheetError(f"hand {number}: {error}") from None
    return ledger


def _add(ledger: Ledger, json: object, *, bids_itself: bool, time_up: bool) -> Ledger:
    entries = read_hand(ledger.rules, json)
    scores = [score for score, _ in ledger.scores]
    if fault := next(hand_faults(ledger.rules, entries, scores, bids_itself=bids_itself), None):
        raise SheetError(fault)
    return ledger.add(entries, time_up=time_up)
