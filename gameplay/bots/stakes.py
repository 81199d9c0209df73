"""What a contract is worth, on average, to a side that expects so many tricks."""

from dataclasses import dataclass
from math import exp

from gameplay.rules import RuleSet, View
from gameplay.rules.choices import BlindLoss, SetPenalty

from .seat import is_last_hand, my_side

# The share of its spare tricks that a side fails to duck once its contract is safe.
UNDUCKED = 0.7
# A side that is short of its contract finds a little more than it would have taken anyway.
EFFORT = 0.3
# What winning the game on this hand, or losing it by a set, is worth beside the points.
GAME = 80


@dataclass(frozen=True, slots=True)
class Stakes:
    rules: RuleSet
    tricks: int
    bag: float
    """What one overtrick is worth, with its share of the penalty to come."""
    to_win: float
    """The points that would probably win the game on this hand."""
    set_loses_game: bool

    def average(
        self, contract: int, expected: float, spread: float, *, extra: int = 0, blind: bool = False
    ) -> float:
        """`extra` is what the side scores beside the contract, as for a nil."""
        won, lost = self._value(contract, blind)
        expected += EFFORT
        middle = round(expected)
        total = weights = 0.0
        for tricks in range(max(0, middle - 4), min(self.tricks, middle + 4) + 1):
            weight = exp(-(((tricks - expected) / spread) ** 2) / 2)
            over = tricks - contract
            if over < 0:
                points = extra - self._loss(contract, -over, lost, blind)
            elif self._sets(contract, round(over * UNDUCKED), blind):
                points = extra - self._loss(contract, contract, lost, blind)
            else:
                points = extra + won + over * UNDUCKED * self.bag
                points += GAME * (extra + won >= self.to_win)
            total += weight * points
            weights += weight
        return total / weights

    def _value(self, contract: int, blind: bool) -> tuple[int, int]:
        scoring = self.rules.scoring
        won = lost = 10 * contract
        if scoring.ten_bid and contract >= 10:
            won = scoring.ten_bid
            lost = won if scoring.ten_bid_loss is None else scoring.ten_bid_loss
        if scoring.wong_bonuses:
            won += {1: 50, 2: 20}.get(contract, 10 * max(0, contract - 6))
        if blind:
            return 2 * won, lost * (2 if scoring.blind_loss is BlindLoss.DOUBLE else 1)
        return won, lost

    def _loss(self, contract: int, short: int, lost: int, blind: bool) -> float:
        by_shortfall = self.rules.scoring.set_penalty is SetPenalty.SHORTFALL
        if by_shortfall and not _is_special(self.rules, contract, blind):
            lost = 10 * short
        return lost + GAME * self.set_loses_game

    def _sets(self, contract: int, overtricks: int, blind: bool) -> bool:
        allowed = overtricks_allowed(self.rules, contract, blind)
        return allowed is not None and overtricks > allowed


def stakes_for(view: View) -> Stakes:
    return Stakes(view.rules, view.tricks_in_hand, bag_worth(view), _to_win(view), _last_life(view))


def overtricks_allowed(rules: RuleSet, contract: int, blind: bool) -> int | None:
    """The most overtricks that do not set the side, or None if there is no such rule."""
    limits = []
    if rules.scoring.set_at_overtricks and not _is_special(rules, contract, blind):
        limits.append(rules.scoring.set_at_overtricks - 1)
    if rules.scoring.set_at_double and contract:
        limits.append(contract - 1)
    return min(limits, default=None)


def bag_worth(view: View) -> float:
    """A bag's own points, less its share of a penalty that the game may end too soon to bring."""
    scoring, ending = view.rules.scoring, view.rules.ending
    if not scoring.bag_limit:
        return scoring.bag_points
    hands_left = 20.0
    if ending.target:
        hands_left = (ending.target - max(total.score for total in view.scores)) / 50
    if ending.max_hands:
        hands_left = min(hands_left, ending.max_hands - view.hand_number + 1)
    room = scoring.bag_limit - view.scores[my_side(view)].bags
    likely = min(1.0, (1 + 1.2 * max(1.0, hands_left)) / room) ** 2
    near = 2 if room <= 3 and hands_left < 4 else 1
    return scoring.bag_points - near * likely * scoring.bag_penalty / scoring.bag_limit


def _is_special(rules: RuleSet, contract: int, blind: bool) -> bool:
    return blind or (bool(rules.scoring.ten_bid) and contract >= 10)


def _to_win(view: View) -> float:
    mine = my_side(view)
    usual = view.tricks_in_hand // len(view.scores)
    rival = max(
        total.score + 10 * (usual if contract is None else contract)
        for side, (total, contract) in enumerate(zip(view.scores, view.contracts, strict=True))
        if side != mine
    )
    target = view.rules.ending.target or float("inf")
    needed = rival + 1 if is_last_hand(view) else max(target, rival + 1)
    return needed - view.scores[mine].score


def _last_life(view: View) -> bool:
    ending, side = view.rules.ending, my_side(view)
    if not ending.sets_in_a_row and not ending.sets_in_total:
        return False
    sets = [hand[side].set for hand in view.history]
    running = [*reversed(sets), False].index(False)
    return running + 1 == ending.sets_in_a_row or sum(sets) + 1 == ending.sets_in_total
