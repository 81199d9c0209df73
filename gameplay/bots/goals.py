"""Whether my side wants the next trick."""

from gameplay.rules import Side, View
from gameplay.rules.cards import SPADES
from gameplay.rules.choices import BEMO_TRICKS, FailedNilTricks

from .seat import is_last_hand, is_nil, my_side
from .stakes import bag_worth, overtricks_allowed
from .table import Table

# A set that costs no more bags than this is tried whatever cards I hold.
CHEAP_SET = 2


def tricks_needed(view: View, side: Side) -> int:
    """What a side lacks of its contract; less than nothing when it has overtricks."""
    nils_count = view.rules.scoring.failed_nil_tricks is FailedNilTricks.COUNT
    taken = sum(
        view.tricks_won[seat]
        for seat in view.order
        if view.sides[seat] == side and (nils_count or not is_nil(view, seat))
    )
    return (view.contracts[side] or 0) - taken


def wants_tricks(table: Table) -> bool:
    view = table.view
    side = my_side(view)
    contract = view.contracts[side]
    if contract is None or _bemo_is_on(view):
        return True
    needed, left = tricks_needed(view, side), len(table.hand)
    if is_nil(view, table.me) and view.rules.scoring.failed_nil_tricks is not FailedNilTricks.COUNT:
        # A failed nil's tricks would only be taken from the partner's contract.
        return needed <= 0 and _set_is_on(table, needed, None)
    allowed = overtricks_allowed(view.rules, contract, view.blind[side])
    if needed > left or (allowed is not None and -needed > allowed):
        return True  # Set already: bags no longer count, and the others may yet be set too.
    if needed > sure_tricks(table):
        return True
    if allowed is None and bag_worth(view) >= 0:
        return True
    return _set_is_on(table, needed, allowed)


def sure_tricks(table: Table) -> int:
    """Spades that will win whenever they are played, or once those above them are gone."""
    spades = enumerate(table.mine(SPADES), start=1)
    return max([0, *(held - table.higher(card) for held, card in spades)])


def likely_tricks(table: Table) -> float:
    spades = table.mine(SPADES)
    sure = sure_tricks(table)
    tops = sum(table.suit[card] != SPADES and not table.higher(card) for card in table.hand)
    return sure + 0.45 * (len(spades) - sure) + 0.55 * tops


def _bemo_is_on(view: View) -> bool:
    """Whether any side still has a run of first tricks to complete, which all must fight for."""
    return any(
        len(view.tricks) < BEMO_TRICKS.get(made.call, 0)
        and all(view.sides[trick.winner] == view.sides[made.seat] for trick in view.tricks)
        for made in view.calls
    )


def _set_is_on(table: Table, needed: int, allowed: int | None) -> bool:
    view = table.view
    mine, left = my_side(view), len(table.hand)
    theirs = {
        side: lacking
        for side, contract in enumerate(view.contracts)
        if side != mine and contract and 0 < (lacking := tricks_needed(view, side)) <= left
    }
    if not theirs:
        return False
    to_set = left - sum(theirs.values()) + 1
    overtricks = to_set - needed
    if allowed is not None and overtricks > allowed:
        return False
    if any(_about_to_win(view, side) for side in theirs):
        return True
    # With several rivals, setting one helps the rest as much as me, while the bags are mine alone.
    if len(view.scores) > 2 and view.rules.scoring.bag_points < 0:
        return overtricks <= 1 and needed > 0
    if overtricks <= CHEAP_SET:
        return True
    partners = 0.0
    if table.partner is not None and table.partner not in table.nils:
        partners = (left - likely_tricks(table)) / len(view.order)
    return likely_tricks(table) + partners >= to_set - 0.5


def _about_to_win(view: View, side: Side) -> bool:
    def projected(one: Side) -> int:
        return view.scores[one].score + 10 * (view.contracts[one] or 0)

    target = view.rules.ending.target
    ends = is_last_hand(view) or (target is not None and projected(side) >= target)
    return ends and projected(side) > projected(my_side(view))
