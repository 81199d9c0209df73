"""Bids, announcements, team contracts and raises: the one with the best average is chosen."""

from gameplay.rules import BLIND_NIL, NIL, Action, View
from gameplay.rules.actions import Announce, Bid, ComeOut, Continue, Raise
from gameplay.rules.choices import Constraint, Seating

from .calls import replacing_call
from .card_choices import after_shedding
from .evaluation import appraiser
from .nil_odds import nil_chance
from .outlook import CAUTION, Outlook, outlook
from .seat import is_nil, my_hand, my_partner, my_side, offered
from .stakes import Stakes, stakes_for

# How often a partner who is made to bid nil, whatever the cards, brings it home.
FORCED_NIL = 0.35
# What playing for a nil costs in tricks given up, over what the contract's odds show.
COVERING = 8
# Changing a contract must gain this many points, or it only second-guesses the partner.
WORTH_A_CHANGE = 5


def bid(view: View) -> Action:
    if call := replacing_call(view):
        return call
    hopes, stakes = outlook(view), stakes_for(view)
    if view.rules.seating is Seating.DUMMY:
        return _bid_for_dummy(view, hopes, stakes)
    promised = _partners_bid(view, hopes)

    def worth(action: Bid) -> float:
        if not isinstance(action.bid, int):
            return _nil_worth(view, hopes, stakes, promised)
        if action.bid == 0 and view.rules.scoring.wong_bonuses:
            return 110 * _my_nil_chance(view) - 10 * max(1.0, hopes.mine)
        return _number_worth(view, hopes, stakes, action.bid, promised)

    return max(_near(offered(view, Bid), hopes.mine), key=worth)


def announce(view: View) -> Action:
    if call := replacing_call(view):
        return call
    hopes = outlook(view)
    options = offered(view, Announce)
    if Bid(NIL) in view.legal and (not options or _prefers_nil(view, hopes)):
        return Bid(NIL)
    # The partner adds up both hands, so this is my cards alone, whatever else was said.
    expected = appraiser(view.rules).expected(my_hand(view))
    sure = max(0, int(expected - 0.25))
    return min(
        options,
        key=lambda said: (abs(said.sure - sure), abs(said.sure + said.possible / 2 - expected)),
    )


def name_contract(view: View) -> Action:
    if call := replacing_call(view):
        return call
    hopes, stakes = outlook(view), stakes_for(view)
    side = my_side(view)
    said = [a for seat, a in enumerate(view.announcements) if a and view.sides[seat] == side]
    sure, possible = sum(a.sure for a in said), sum(a.possible for a in said)
    expected = hopes.total
    if is_nil(view, view.seat):
        expected = hopes.partners

    def rating(action: Bid) -> tuple[int, float]:
        contract = action.bid if isinstance(action.bid, int) else 0
        # A partner's sure tricks are taken at their word, and none are invented.
        outside = max(0, sure - contract, contract - sure - possible - 1)
        return -outside, stakes.average(contract, expected, hopes.spread)

    return max(_near(offered(view, Bid), expected), key=rating)


def second_round(view: View) -> Action:
    hopes, stakes = outlook(view), stakes_for(view)
    side = my_side(view)
    expected = hopes.partners if is_nil(view, view.seat) else hopes.total

    def worth(contract: int) -> float:
        return stakes.average(contract, expected, hopes.spread, blind=view.blind[side])

    best = max(offered(view, Raise), key=lambda action: worth(action.to))
    return (
        best if worth(best.to) > worth(view.contracts[side] or 0) + WORTH_A_CHANGE else Continue()
    )


def come_out(view: View) -> Action:
    hopes, stakes = outlook(view), stakes_for(view)
    # The partner's hand is a blank here, so the total is far less certain than usual.
    expected, spread = hopes.total, hopes.spread * 1.5
    staying = stakes.average(view.contracts[my_side(view)] or 0, expected, spread, blind=True)
    better = stakes.average(10, expected, spread) > staying + WORTH_A_CHANGE
    return ComeOut() if better else Continue()


def _near(bids: list[Bid], expected: float) -> list[Bid]:
    """Nil, and the numbers close enough to be worth working out."""
    numbers = [(abs(b.bid - expected), b.bid) for b in bids if isinstance(b.bid, int)]
    closest = {number for _, number in sorted(numbers)[:5]}
    return [b for b in bids if b.bid in closest or not isinstance(b.bid, int)]


def _partners_bid(view: View, hopes: Outlook) -> int:
    """What the partner adds to the contract, or is likely to."""
    partner = my_partner(view)
    if partner is None or is_nil(view, partner):
        return 0
    made = view.bids[partner]
    return made if isinstance(made, int) else max(1, round(hopes.partners - CAUTION))


def _number_worth(view: View, hopes: Outlook, stakes: Stakes, number: int, promised: int) -> float:
    partner, scoring = my_partner(view), view.rules.scoring
    if partner is not None and is_nil(view, partner):
        blind = view.bids[partner] == BLIND_NIL
        bonus = scoring.blind_nil_win if blind else scoring.nil_win
        return stakes.average(number, hopes.mine, hopes.spread, extra=bonus)
    expected = hopes.total
    if partner is not None and view.bids[partner] is None:
        if view.rules.bidding.constraint is Constraint.SUICIDE:
            alone = stakes.average(number, hopes.mine + 1, hopes.spread)
            return alone + FORCED_NIL * scoring.nil_win - (1 - FORCED_NIL) * scoring.nil_loss
        # The partner will bid what they hold, so only my own hand is mine to judge.
        expected = hopes.mine + promised + CAUTION
    return stakes.average(promised + number, expected, hopes.spread)


def _my_nil_chance(view: View) -> float:
    judge, partner = appraiser(view.rules), my_partner(view)
    covered = partner is not None and not is_nil(view, partner)
    hand = my_hand(view)
    if covered:
        hand = after_shedding(view, view.rules.bidding.nil_exchange)
    return nil_chance(judge, hand, covered=covered)


def _nil_worth(view: View, hopes: Outlook, stakes: Stakes, promised: int) -> float:
    scoring, partner = view.rules.scoring, my_partner(view)
    chance = _my_nil_chance(view)
    if partner is not None and is_nil(view, partner):
        # A second nil also leaves the first without cover.
        return chance * scoring.nil_win - (1 - chance) * scoring.nil_loss + scoring.nil_win / 4
    contract = max(promised, view.rules.bidding.min_contract) if partner is not None else 0
    expected = hopes.partners + hopes.mine / 3 if partner is not None else 0
    made, failed = (
        stakes.average(contract, expected, hopes.spread, extra=extra)
        for extra in (scoring.nil_win, -scoring.nil_loss)
    )
    return chance * made + (1 - chance) * (failed + 1.5 * stakes.bag) - COVERING


def _prefers_nil(view: View, hopes: Outlook) -> bool:
    stakes = stakes_for(view)
    promised = _partners_bid(view, hopes)
    least = max(0, view.rules.bidding.min_contract - promised)
    number = max(least, round(hopes.mine - CAUTION))
    playing = _number_worth(view, hopes, stakes, number, promised)
    return _nil_worth(view, hopes, stakes, promised) > playing


def _bid_for_dummy(view: View, hopes: Outlook, stakes: Stakes) -> Action:
    highest = max((made for made in view.bids if isinstance(made, int)), default=0)
    # A bid that wins tends to be one that overrated its hand, so it is shaded.
    together = hopes.mine + (view.tricks_in_hand - hopes.mine) / 3 - 0.3
    numbers = [action.bid for action in offered(view, Bid) if isinstance(action.bid, int)]
    still_to_bid = sum(made is None for made in view.bids[: view.rules.seats]) - 1

    def worth(number: int) -> float:
        defending = 10 * hopes.mine
        if number <= highest:
            return defending
        outbid = 1 - min(1.0, number / 7) ** (2 * still_to_bid)
        declaring = stakes.average(number, together, hopes.spread * 1.6)
        return outbid * defending + (1 - outbid) * declaring

    return Bid(max(numbers, key=lambda number: (worth(number), -abs(number - together))))
