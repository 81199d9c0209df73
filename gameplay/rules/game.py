"""A whole game: a state, the actions legal in it, and the state after one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from . import bidding, blind, calls, dealing, dummy, misdeal, passing, play, spares
from .actions import Action
from .cards import Seat
from .errors import IllegalAction
from .hand import Hand
from .ledger import Ledger
from .public import Phase, Winner
from .ruleset import RuleSet
from .sheet_writing import entries
from .shuffle import Stream

ENGINE_VERSION = 1
"""Goes up whenever the same seed and log would give a different game."""

# The course of a hand. Each stage queues the turns that its options call for, often none.
STAGES: tuple[Callable[[Hand], Hand], ...] = (
    blind.withhold_cards,
    dealing.french_cut,
    dealing.deal,
    blind.offer_blind_bids,
    dealing.draw,
    misdeal.offer_misdeals,
    spares.pick_up_spares,
    passing.pass_cards,
    blind.offer_coming_out,
    bidding.open_bidding,
    bidding.second_round,
    spares.award_spares,
    spares.discard_spares,
    passing.nil_exchanges,
    calls.offer_calls,
    dummy.seat_the_dummy,
    play.open_play,
)


@dataclass(frozen=True, slots=True)
class State:
    """Immutable. It holds the seed and every hidden card, so only `view` of it may be shown."""

    seed: bytes = field(repr=False)
    nonces: tuple[str, ...] = field(repr=False)
    hand: Hand
    """The hand in progress, or the last one when the game is over."""
    ledger: Ledger = field(repr=False)
    finished: tuple[Hand, ...] = ()
    time_up: int | None = None
    """The hand during which time ran out."""

    @property
    def rules(self) -> RuleSet:
        return self.hand.rules

    @property
    def over(self) -> bool:
        return self.ledger.verdict is not None

    @property
    def winner(self) -> Winner:
        return self.ledger.winner

    @property
    def hand_number(self) -> int:
        return self.hand.number

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.over else self.hand.queue[0].phase

    @property
    def turn(self) -> Seat | None:
        """The seat that must act, which for a dummy's card is the declarer."""
        return None if self.over else self.hand.queue[0].actor(self.hand)


def new_game(
    rules: RuleSet, seed: bytes, nonces: Sequence[str] = (), first_dealer: Seat | None = None
) -> State:
    seed, nonces = bytes(seed), tuple(nonces)
    if first_dealer is None:
        first_dealer = Stream(seed, nonces, 0, 0).below(rules.seats)
    elif not 0 <= first_dealer < rules.seats:
        raise ValueError(f"The first dealer must be a seat from 0 to {rules.seats - 1}.")
    scores = (0,) * rules.sides
    hand = dealing.shuffled_hand(rules, seed, nonces, number=1, dealer=first_dealer, scores=scores)
    return State(seed, nonces, _advance(hand), Ledger.blank(rules))


def legal(state: State) -> tuple[Action, ...]:
    return () if state.over else state.hand.queue[0].legal(state.hand)


def apply(state: State, action: Action) -> State:
    """The state after the seat on turn takes `action`. The caller checks who is asking."""
    if state.over:
        raise IllegalAction("The game is over.")
    hand = state.hand.queue[0].apply(state.hand, action)
    if hand.thrown_in_by is not None:
        return _redeal(state, hand)
    hand = _advance(hand)
    if not hand.queue:
        return _finish_hand(state, hand)
    return State(state.seed, state.nonces, hand, state.ledger, state.finished, state.time_up)


def replay(state: State, actions: Iterable[Action]) -> State:
    for action in actions:
        state = apply(state, action)
    return state


def time_up(state: State) -> State:
    """Makes the hand in play the last, unless it leaves a tie that needs another."""
    if state.over or state.time_up is not None:
        return state
    return replace(state, time_up=state.hand.number)


def more_time(state: State) -> State:
    """Undoes `time_up`, which can be done only during the hand in which it was called."""
    return replace(state, time_up=None) if state.time_up == state.hand.number else state


def _advance(hand: Hand) -> Hand:
    """On to the next turn that someone must take. The queue is empty only after the last trick."""
    while True:
        if hand.queue:
            if hand.queue[0].needed(hand):
                return hand
            hand = hand._replace(queue=hand.queue[1:])
        elif hand.stage < len(STAGES):
            hand = STAGES[hand.stage](hand._replace(stage=hand.stage + 1))
        else:
            return hand


def _redeal(state: State, thrown: Hand) -> State:
    hand = dealing.shuffled_hand(
        state.rules,
        state.seed,
        state.nonces,
        number=thrown.number,
        dealer=thrown.dealer,
        scores=thrown.scores,
        redeals=thrown.redeals + 1,
        misdeal_by=thrown.thrown_in_by,
    )
    return replace(state, hand=_advance(hand))


def _finish_hand(state: State, played: Hand) -> State:
    ledger = state.ledger.add(entries(played), time_up=state.time_up is not None)
    state = replace(state, hand=played, ledger=ledger, finished=(*state.finished, played))
    if state.over:
        return state
    hand = dealing.shuffled_hand(
        state.rules,
        state.seed,
        state.nonces,
        number=played.number + 1,
        dealer=(played.dealer + 1) % state.rules.seats,
        scores=tuple(score for score, _ in ledger.scores),
    )
    return replace(state, hand=_advance(hand))
