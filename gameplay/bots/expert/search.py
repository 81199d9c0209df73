"""Comparing the candidates on the same sampled deals, and dropping those that fall behind."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from gameplay.rules import Action, View

from ..seat import my_side
from .candidates import Candidate, candidates
from .estimates import Analysis, Estimate
from .kernel import records as r
from .kernel.playouts import sample, try_candidate
from .networks import networks
from .pace import paced_game
from .position import Position

# The share of the budget that each round may spend.
ROUNDS = (0.15, 0.15, 0.2, 0.25, 0.25)
# A candidate this many standard errors behind the leader is dropped.
BEHIND = 2.5
# The usual action stands unless another is better by this many standard errors, and this much.
SURE = 0.5
MARGIN = 0.0003
# Changes tried between one deal and the next, for each unseen card.
STEPS = 0.8
# Sampling a deal costs about as much as two play-outs, so few candidates do not get more deals.
FEWEST_SHARES = 3

Notes = NDArray[np.float32]


class Race:
    def __init__(self, position: Position, field: list[Candidate], key: bytes) -> None:
        self.position, self.field = position, field
        self.notes: list[Notes] = [np.zeros((0, r.NOTES), np.float32) for _ in field]
        self.running = list(range(len(field)))
        position.belief["random"] = int.from_bytes(hashlib.sha256(key).digest()[:8], "little")

    def run(self, budget: int) -> None:
        for share in ROUNDS:
            self._play(max(1, int(budget * share) // max(FEWEST_SHARES, len(self.running))))
            leader = self.leader()
            gaps = {index: self.gap(leader, index) for index in self.running}
            self.running = [i for i, (gap, error) in gaps.items() if gap <= BEHIND * error]
            if len(self.running) == 1:
                return

    def leader(self) -> int:
        return max(self.running, key=lambda index: float(self.notes[index][:, r.WORTH].sum()))

    def gap(self, one: int, other: int, note: int = r.WORTH) -> tuple[float, float]:
        """How far one is ahead of the other on the deals that both played, and the error."""
        deals = min(len(self.notes[one]), len(self.notes[other]))
        gaps = self.notes[one][:deals, note] - self.notes[other][:deals, note]
        mean = float(gaps.sum()) / deals
        variance = max(0.0, float((gaps * gaps).sum()) / deals - mean * mean)
        return mean, (variance / deals) ** 0.5

    def _play(self, number: int) -> None:
        at, nets = self.position, networks(self.position.view.rules.sides)
        rated, deals = r.blank(r.CHOICES)[0], np.zeros((number, 4), np.int64)
        steps = int(4 + STEPS * at.belief["size"])
        sample(at.game, at.belief, at.past, steps, (nets.bids, nets.usual), rated, deals)
        side, players = my_side(at.view), (nets.bids, nets.strong, nets.usual)
        for index in self.running:
            _, hands, card, handicap = self.field[index]
            notes = np.zeros((number, r.NOTES), np.float32)
            try_candidate(at.game, hands, card, at.standings, side, players, rated, deals, notes)
            notes[:, r.WORTH] -= handicap
            self.notes[index] = np.concatenate((self.notes[index], notes))


def best_action(view: View, usual: Action, budget: int, key: bytes) -> Action:
    race = _race(view, usual, key, every=False)
    if len(race.field) == 1:
        return usual
    race.run(budget)
    return _choose(race, usual)[1]


def analysis(view: View, usual: Action, budget: int, key: bytes) -> Analysis:
    race = _race(view, usual, key, every=True)
    race.run(budget)
    chosen, choice = _choose(race, usual)
    found = {
        action: _estimate(race, index, chosen, action)
        for index, candidate in enumerate(race.field)
        for action in candidate.actions
    }
    estimates = tuple(found[action] for action in view.legal if action in found)
    return Analysis(choice, estimates, sum(map(len, race.notes)))


def _race(view: View, usual: Action, key: bytes, *, every: bool) -> Race:
    position = Position(view, paced_game(view.rules))
    return Race(position, candidates(position, usual, every=every), key)


def _choose(race: Race, usual: Action) -> tuple[int, Action]:
    leader = race.leader()
    for index, candidate in enumerate(race.field):
        if usual in candidate.actions:
            gap, error = race.gap(leader, index)
            if gap <= SURE * error + MARGIN:
                return index, usual
    return leader, race.field[leader].actions[-1]


def _estimate(race: Race, index: int, chosen: int, action: Action) -> Estimate:
    """The chosen action's figures, moved by how this one differed from it on the same deals."""
    own, base = race.notes[index], race.notes[chosen]
    deals = min(len(own), len(base))
    means = base.mean(axis=0) + (own[:deals] - base[:deals]).mean(axis=0)
    plain = own.mean(axis=0)
    return Estimate(
        action=action,
        win=min(1.0, max(0.0, float(means[r.WIN]))),
        error=race.gap(index, chosen, r.WIN)[1],
        points=float(means[r.POINTS]),
        rival_points=float(means[r.RIVAL_POINTS]),
        contract=float(plain[r.MADE]),
        nil=float(plain[r.NIL_MADE]),
        bags=float(plain[r.BAGS]),
        rival_set=float(plain[r.RIVAL_SET]),
        play_outs=len(own),
    )
