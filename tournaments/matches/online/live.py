"""Many tables at a glance: what a spectator at each would see, less the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from gameplay import rules as engine
from gameplay.games import presenting, store
from gameplay.games.selectors import last_seqs
from gameplay.games.snapshot import Snapshot
from tournaments.matches.cards import MatchCard


@dataclass(frozen=True, slots=True)
class LiveSeat:
    name: str
    side: int
    # A number, "nil" or "blind_nil". None before the bid, and where sides bid as one.
    bid: int | str | None
    tricks: int | None
    on_turn: bool
    stand_in: bool
    absent: bool


@dataclass(frozen=True, slots=True)
class LiveSide:
    name: str
    score: int | None
    contract: int | None
    tricks: int | None
    seats: list[LiveSeat]


@dataclass(frozen=True, slots=True)
class LiveGame:
    id: UUID
    number: int
    status: str
    paused: bool
    hand_number: int
    sides: list[LiveSide]


@dataclass(frozen=True, slots=True)
class LiveTable:
    card: MatchCard
    # None while no game is open, and all through a sealed round.
    game: LiveGame | None


def live_tables(cards: Sequence[MatchCard]) -> list[LiveTable]:
    """One query, and one more for each game that has moved on from what this process knows."""
    shown = {card.id: card.open_game.id for card in cards if card.open_game and not card.sealed}
    seqs = last_seqs(shown.values())
    snapshots = {pk: store.load(game, reaching=seqs[game]) for pk, game in shown.items()}
    return [
        LiveTable(card, _game(snapshots[card.id], len(card.games)) if card.id in shown else None)
        for card in cards
    ]


def _game(snapshot: Snapshot, number: int) -> LiveGame:
    view = engine.view(snapshot.state, None).to_json() if snapshot.state else None
    seats = [
        LiveSeat(
            name=seat.name,
            side=snapshot.side_of(index),
            bid=view["bids"][index] if view else None,
            tricks=view["tricks_won"][index] if view else None,
            on_turn=snapshot.turn == index,
            stand_in=seat.stand_in is not None,
            absent=seat.absent_since is not None,
        )
        for index, seat in enumerate(snapshot.seats)
    ]
    sides = []
    for side, name in enumerate(presenting.side_names(snapshot)):
        own = [seat for seat in seats if seat.side == side]
        if view is None:
            sides.append(LiveSide(name, None, None, None, own))
            continue
        # By the view's sides, since a dummy's tricks are its declarer's.
        won = zip(view["sides"], view["tricks_won"], strict=True)
        tricks = sum(count for owner, count in won if owner == side)
        score, contract = view["display_scores"][side], view["contracts"][side]
        sides.append(LiveSide(name, score, contract, tricks, own))
    paused = snapshot.pause is not None
    return LiveGame(snapshot.setup.id, number, snapshot.status, paused, snapshot.hand_number, sides)
