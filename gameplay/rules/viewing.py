"""The one place that decides what a seat, or a spectator, may know."""

from .cards import Card, Seat, Side
from .choices import BLIND_CALLS
from .dealing import cut_cards
from .game import State, legal
from .hand import Hand, Piles
from .play import forbidden_cards, rest_are_sure
from .public import Exposed, HistoryRow, Phase, PreviousHand, View


def view(state: State, seat: Seat | None) -> View:
    hand, rules, ledger, phase = state.hand, state.rules, state.ledger, state.phase
    if seat is not None and not 0 <= seat < rules.seats:
        raise ValueError(f"There is no seat {seat} at a table of {rules.seats}.")
    mine = seat is not None and seat == state.turn
    playing = hand.queue[0].seat if phase is Phase.PLAY else None
    drawing = phase is Phase.DRAW
    face_up, sides = hand.exposed, range(rules.sides)

    def own(piles: Piles) -> tuple[Card, ...]:
        return () if seat is None else piles[seat]

    return View(
        rules=rules,
        seat=seat,
        phase=phase,
        turn=state.turn,
        playing=playing,
        prompt=_prompt(state, mine),
        legal=legal(state) if mine else (),
        why_not=forbidden_cards(hand, playing) if mine and playing is not None else {},
        rest_are_mine=mine and seat is not None and playing == seat and rest_are_sure(hand, seat),
        hand_number=hand.number,
        redeals=hand.redeals,
        misdeal_by=hand.misdeal_by,
        dealer=hand.dealer,
        order=hand.order,
        sides=(*map(hand.side, range(rules.seats)), *[hand.declarer] * (rules.hands - rules.seats)),
        tricks_in_hand=rules.tricks,
        ranks=hand.pack.ranks,
        top_trumps=rules.deck.top_trumps,
        cancel_card=hand.cancel_card,
        hand=None if seat is None or seat in hand.unseen else hand.cards[seat],
        cards_left=tuple(map(len, hand.cards)),
        exposed=() if face_up is None else (Exposed(face_up, hand.cards[face_up]),),
        cut_cards=cut_cards(hand),
        cut_given=hand.cut_given,
        drawn=hand.stock[0] if mine and drawing else None,
        stock=len(hand.stock) if drawing else 0,
        passed=own(hand.passed),
        received=own(hand.received),
        discarded=own(hand.discarded),
        bids_itself=hand.bids_itself,
        bids=hand.bids,
        announcements=hand.announcements,
        contracts=tuple(map(hand.contract, sides)),
        blind=tuple(_went_blind(hand, side) for side in sides),
        calls=hand.calls,
        questions=hand.questions,
        declarer=hand.declarer,
        total_bid=hand.total_bid,
        trick=hand.trick,
        tricks=hand.tricks,
        tricks_won=hand.tricks_won,
        spades_broken=hand.spades_broken,
        scores=ledger.scores,
        display_scores=ledger.display_scores,
        history=tuple(
            tuple(
                HistoryRow(r.points, r.score, r.bags, r.set, r.contract, r.tricks, r.nils)
                for r in row
            )
            for row in ledger.hands
        ),
        previous=_previous(state),
        time_up=state.time_up is not None,
        winner=ledger.winner,
        end_reason=ledger.end_reason,
    )


def _prompt(state: State, mine: bool) -> str:
    if state.over:
        return "The game is over."
    turn = state.hand.queue[0]
    return turn.prompt(state.hand) if mine else turn.waiting


def _went_blind(hand: Hand, side: Side) -> bool:
    team = hand.team_bids[side]
    return bool(team and team.blind) or not BLIND_CALLS.isdisjoint(hand.side_calls(side))


def _previous(state: State) -> PreviousHand | None:
    if not state.finished:
        return None
    hand = state.finished[-1]
    return PreviousHand(
        number=hand.number,
        dealer=hand.dealer,
        order=hand.order,
        bids=hand.bids,
        tricks_won=hand.tricks_won,
        tricks=hand.tricks,
        widow=hand.stock,
        summary=state.ledger.hands[-1],
    )
