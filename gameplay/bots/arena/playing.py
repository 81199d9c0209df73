"""Playing a contest's games, and noting how each went."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import perf_counter, thread_time

from gameplay import rules as engine
from gameplay.rules import BLIND_NIL, NIL, Action, IllegalAction, State, View
from gameplay.rules.actions import Choose

from .. import expert
from ..levels import choose
from .contest import PROGRAM, ArenaError, Contest
from .program import Program


@dataclass
class Tally:
    """One contestant's figures. `hands` counts each of its sides."""

    counts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


@dataclass
class Outcome:
    number: int
    won: float
    """For A: 1, 0, or a half for a draw."""
    a: Tally
    b: Tally


class Table:
    """Keeps any outside programs running from one game to the next."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.programs: dict[bool, Program] = {}
        if "expert" in (contest.a, contest.b):
            expert.warm_up()

    def close(self) -> None:
        while self.programs:
            self.programs.popitem()[1].close()

    def play(self, number: int) -> Outcome:
        """Games that follow one another have the same deals, with A on each side in turn."""
        rules = self.contest.rules
        deals, side_of_a = divmod(number, rules.sides)
        seed = hashlib.sha256(f"arena {self.contest.seed} {deals}".encode()).digest()
        state, rng = engine.new_game(rules, seed), Random(f"{self.contest.seed} {number}")
        a, b = Tally(), Tally()
        while state.turn is not None:
            is_a = state.turn % rules.sides == side_of_a
            try:
                state = self._move(state, is_a, rng, a if is_a else b)
            except ArenaError as error:
                where = f"Game {number + 1}, hand {state.hand_number}, seat {state.turn}"
                raise ArenaError(f"{where}: {error}") from None
        for side in range(rules.sides):
            _count(state, side, (a if side == side_of_a else b).counts)
        return Outcome(number, 0.5 if state.winner == "draw" else state.winner == side_of_a, a, b)

    def _move(self, state: State, is_a: bool, rng: Random, tally: Tally) -> State:
        legal, name = engine.legal(state), self.contest.a if is_a else self.contest.b
        if len(legal) == 1 and not isinstance(legal[0], Choose):
            return engine.apply(state, legal[0])
        view, outside = engine.view(state, state.turn), name.startswith(PROGRAM)
        clock = perf_counter if outside else thread_time
        began = clock()
        if outside:
            action = self._ask(is_a, name, view)
        else:
            action = choose(name, view, rng, budget=self.contest.budget)
        spent = clock() - began
        tally.counts["decisions"] += 1
        tally.seconds, tally.longest = tally.seconds + spent, max(tally.longest, spent)
        try:
            return engine.apply(state, action)
        except IllegalAction as error:
            sent = json.dumps(action.to_json())
            raise ArenaError(f"{name!r} answered {sent}, which is not legal. {error}") from None

    def _ask(self, is_a: bool, name: str, view: View) -> Action:
        if is_a not in self.programs:
            self.programs[is_a] = Program(name.removeprefix(PROGRAM), self.contest.patience)
        return self.programs[is_a].ask(view)


def _count(state: State, side: int, counts: Counter[str]) -> None:
    for hand, results in zip(state.finished, state.ledger.hands, strict=True):
        result = results[side]
        counts.update(hands=1, points=result.points, bags=result.bags_taken)
        if result.contract:
            counts.update(contracts=1, contracts_made=not result.set)
        for seat in state.rules.side_seats[side]:
            if hand.bids[seat] in (NIL, BLIND_NIL):
                kind = "nils" if hand.bids[seat] == NIL else "blind_nils"
                counts.update({kind: 1, f"{kind}_made": hand.tricks_won[seat] == 0})
