"""A side's chance of winning the game: exact once it is over, and estimated until then."""

from math import exp, sqrt

from .bits import count
from .compiling import entry, inner
from .records import DRAW, HIGHER_LAST_BID, NEVER, Record

# The logistic curve that lies nearest to the normal one.
NORMAL = 1.702
# The standard deviation of a side's bags on one hand.
BAG_SPREAD = 1.3


@inner
def _contenders(game: Record, now: Record) -> int:
    """The sides, as bits, among which the best score wins. None while the game goes on."""
    everyone = (1 << game.sides) - 1
    boston = set_out = sunk = 0
    reached = False
    for side in range(game.sides):
        boston |= now.boston[side] << side
        if now.sets_running[side] >= game.sets_in_a_row or now.sets[side] >= game.sets_in_total:
            set_out |= 1 << side
        if now.score[side] <= game.floor:
            sunk |= 1 << side
        reached |= now.score[side] >= game.target
    if boston:
        return boston
    if now.hands >= game.min_hands and (set_out or sunk or reached):
        left = everyone & ~(set_out if set_out else sunk)
        return left if left else everyone
    return everyone if now.hands >= game.max_hands or game.time_up else 0


@inner
def _leaders(game: Record, now: Record, contenders: int) -> int:
    leaders, best = 0, -NEVER
    for side in range(game.sides):
        merit = 32 * now.score[side] + now.contract[side] * (game.tie == HIGHER_LAST_BID)
        if contenders >> side & 1 and merit >= best:
            leaders = (leaders if merit == best else 0) | 1 << side
            best = merit
    return leaders


@inner
def _normal(deviations: float) -> float:
    return 1 / (1 + exp(-NORMAL * deviations))


@inner
def _hands_left(game: Record, now: Record) -> float:
    top = now.score[0]
    for side in range(1, game.sides):
        top = max(top, now.score[side])
    # Whichever side is luckier sets the pace, and the last hand is played out whole.
    hands = max(1.0, (game.target - top) / (game.pace + 0.12 * game.spread) + 0.5)
    hands = max(hands, float(game.min_hands - now.hands))
    return max(1.0, min(hands, float(game.max_hands - now.hands)))


@inner
def _prospects(game: Record, now: Record, side: int, hands: float) -> float:
    """The score, less the bag penalties that are likely to come before the end."""
    points = float(now.score[side])
    if game.bag_limit != NEVER:
        bags, doubt = now.bags[side] + 0.5 + hands * game.bag_rate, BAG_SPREAD * sqrt(hands)
        passed = max(0, int((bags - 3 * doubt) / game.bag_limit))
        points -= game.bag_penalty * passed
        for limit in range(passed + 1, int((bags + 3 * doubt) / game.bag_limit) + 1):
            points -= game.bag_penalty * _normal((bags - limit * game.bag_limit) / doubt)
    return points


@inner
def _ruin(game: Record, now: Record, side: int, hands: float) -> float:
    """The chance of losing by sets or at the floor, whatever the others score."""
    safe, rate = 1.0, game.set_rate
    if game.sets_in_a_row != NEVER:
        safe *= 1 - rate ** float(max(1, game.sets_in_a_row - now.sets_running[side]))
        safe *= (1 - rate ** float(game.sets_in_a_row)) ** (hands - 1)
    if game.sets_in_total != NEVER:
        lives = game.sets_in_total - now.sets[side]
        safe *= _normal((lives - 0.5 - hands * rate) / sqrt(hands * rate * (1 - rate)))
    if game.floor != -NEVER:
        room = now.score[side] - game.floor
        safe *= 1 - exp(-4 * max(room + 0.4 * game.spread, 1.0) * game.pace / game.spread**2)
    return min(0.99, 1 - safe)


@inner
def winning_chance(game: Record, now: Record, side: int) -> float:
    contenders = _contenders(game, now) if now.hands else 0
    if contenders:
        leaders = _leaders(game, now, contenders)
        if count(leaders) == 1 or game.tie == DRAW:
            return (leaders >> side & 1) / count(leaders)
    hands = 1.0 if contenders else _hands_left(game, now)
    scale = NORMAL / (game.spread * sqrt(hands))
    mine, total = _prospects(game, now, side, hands), 1.0
    for other in range(game.sides):
        if other != side:
            total += exp(min(30.0, scale * (_prospects(game, now, other, hands) - mine)))
    # The game goes by the scores, unless one side is ruined first.
    unruined, odds, gained = 1.0, 0.0, 0.0
    for other in range(game.sides):
        ruin = _ruin(game, now, other, hands)
        unruined *= 1 - ruin
        odds += ruin
        if ruin > 0 and other != side:
            theirs = exp(min(30.0, scale * (_prospects(game, now, other, hands) - mine)))
            gained += ruin / max(1.0, total - theirs)
    return unruined / total + ((1 - unruined) * gained / odds if odds > 0 else 0.0)


@entry
def chance_between_hands(game: Record, now: Record, side: int) -> float:
    return winning_chance(game, now, side)
