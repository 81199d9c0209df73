"""The points of a finished hand."""

from .compiling import inlined, inner
from .records import FAILED_ARE_BAGS, FAILED_COUNT, NONE, Record


@inlined
def counting_tricks(game: Record, hand: Record, side: int) -> int:
    """Those that go toward the side's contract."""
    every = game.failed_nil == FAILED_COUNT
    tricks = hand.won[side] * (every | (hand.nil[side] == 0))
    if game.sides == 2:
        tricks += hand.won[side + 2] * (every | (hand.nil[side + 2] == 0))
    return tricks


@inner
def _contract(game: Record, bid: int, blind: int, tricks: int) -> tuple[int, int, bool]:
    """Its points, its overtricks, and whether it is set."""
    if bid == NONE:
        return 10 * tricks, 0, False
    ten_bid = game.ten_bid != 0 and bid >= 10
    win = game.ten_bid if ten_bid else 10 * bid
    loss = game.ten_bid_loss if ten_bid else win
    if blind:
        win, loss = 2 * win, game.blind_loss * loss
    ordinary = not (blind != 0 or ten_bid)
    over = tricks - bid
    if over < 0:
        return 10 * over if ordinary and game.shortfall else -loss, 0, True
    too_many = ordinary and over >= game.set_at_overtricks
    if bid > 0 and (too_many or (game.set_at_double != 0 and over >= bid)):
        return -loss, 0, True
    return win, over, False


@inner
def score(game: Record, hand: Record, before: Record, after: Record) -> None:
    after.hands = before.hands + 1
    for side in range(game.sides):
        bid, tricks = hand.contract[side], counting_tricks(game, hand, side)
        points, bags, is_set = _contract(game, bid, hand.blind[side], tricks)
        dealt, numbered = 0, False
        for seat in range(side, 4, game.sides):
            nil, won = hand.nil[seat], hand.won[seat]
            dealt |= hand.played[seat]
            numbered |= nil == 0
            if nil:
                points += -game.nil_loss[nil] if won else game.nil_win[nil]
                bags += won * (game.failed_nil == FAILED_ARE_BAGS)
        if bags and dealt & game.cancel_card and numbered and not is_set:
            bags -= 1
        points += bags * game.bag_points
        carried = before.bags[side] + bags
        while carried >= game.bag_limit:
            points -= game.bag_penalty
            carried = (carried - game.bag_limit) * game.bags_carry
        after.points[side], after.score[side] = points, before.score[side] + points
        after.bags_taken[side], after.bags[side] = bags, carried
        after.was_set[side], after.contract[side] = is_set, max(bid, 0)
        after.sets[side] = before.sets[side] + is_set
        after.sets_running[side] = (before.sets_running[side] + 1) * is_set
        after.boston[side] = game.boston_wins != 0 and bid >= 10 and tricks == 13
