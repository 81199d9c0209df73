"""The games written on a scorecard, and what the scorer makes of them.

A game is a score sheet in the making. It differs from a finished one in two ways: `bids` holds the
hand being played, which has no tricks yet, and a call may be null for the tricks to decide.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from gameplay.rules import HandAfterTheEnd, Ledger, RuleSet, SheetError, score_sheet
from gameplay.rules.choices import DOUBLE_NILS, MOONS
from tournaments import formats
from tournaments.formats.model import GameScore, Plan
from tournaments.matches.claims import Claim, GameClaim, game_scores

MAX_GAMES = 30
_PENALTIES = ("renege", "penalty_points", "penalty_tricks", "points")

# One side's line of one hand, as docs/score-sheets.md describes it.
Line = Mapping[str, Any]
Hand = Sequence[Line]


@dataclass(frozen=True, slots=True)
class Game:
    hands: Sequence[Hand] = field(default_factory=list)
    bids: Hand | None = None
    time_up: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {"hands": list(self.hands), "bids": self.bids, "time_up": self.time_up}


@dataclass(frozen=True)
class Pad:
    """Games that the scorer has accepted. Make one with `checked_pad`."""

    games: Sequence[Game]
    ledgers: Sequence[Ledger]
    # The games that are over.
    claim: Claim
    scores: Sequence[GameScore]
    is_complete: bool

    @property
    def live(self) -> dict[str, Any] | None:
        """What `Match.live` holds."""
        if not self.games:
            return None
        ledger = self.ledgers[-1]
        hand = len(ledger.hands) + (ledger.winner is None)
        return {"game": len(self.games), "hand": hand, "scores": list(ledger.display_scores)}


def checked_pad(games: Sequence[Game], plan: Plan, rules: RuleSet) -> Pad:
    """Refuses, with the game, the hand and the cause, what cannot have happened."""
    ledgers: list[Ledger] = []
    finished: list[GameClaim] = []
    scores: list[GameScore] = []
    for number, game in enumerate(games, start=1):
        if len(finished) < number - 1:
            raise Invalid(_("Game %d is not over, so no game can follow it.") % (number - 1))
        if not formats.needs_another_game(plan, scores):
            raise Invalid(_("The match was over with game %d.") % (number - 1))
        try:
            ledgers.append(_scored(game, rules))
        except SheetError as error:
            refusal = _refusal(str(error), number, several=plan.best_of > 1 or number > 1)
            if isinstance(error, HandAfterTheEnd):
                refusal.extra["ended"] = _ending(games, number - 1, error.last_hand, plan, rules)
            raise refusal from error
        if ledgers[-1].winner is not None:
            finished.append(GameClaim(sheet=_sheet(game.hands, game.time_up, rules)))
            scores += game_scores(Claim(finished[-1:]), plan, rules)
    complete = not formats.needs_another_game(plan, scores)
    return Pad(games, ledgers, Claim(finished), scores, complete)


def penalties(games: Sequence[Game]) -> Iterator[list[Any]]:
    """Each as `[game, hand, side, key, value]`, counted from 0."""
    for number, game in enumerate(games):
        for hand, lines in enumerate([*game.hands, game.bids or ()]):
            for side, line in enumerate(lines):
                written = (key for key in _PENALTIES if line.get(key) is not None)
                yield from ([number, hand, side, key, line[key]] for key in written)


def _ending(
    games: Sequence[Game], index: int, hands: int, plan: Plan, rules: RuleSet
) -> dict[str, Any]:
    """A phone with no connection cannot tell that a game is over, and writes on into the next."""
    game = games[index]
    until_then = [*games[:index], Game(game.hands[:hands], None, game.time_up)]
    follows = index == len(games) - 1 and not checked_pad(until_then, plan, rules).is_complete
    return {"game": index, "hands": hands, "next_game": follows}


def _scored(game: Game, rules: RuleSet) -> Ledger:
    def score(hands: Sequence[Hand]) -> Ledger:
        return score_sheet({**_sheet(hands, game.time_up, rules), "rules": rules.to_json()})

    ledger = score(game.hands)
    if game.bids is not None:
        score([*game.hands, _played_out(game.bids, rules)])
    return ledger


def _sheet(hands: Sequence[Hand], time_up: int | None, rules: RuleSet) -> dict[str, Any]:
    sheet: dict[str, Any] = {"hands": [[_decided(line, rules) for line in hand] for hand in hands]}
    return sheet | ({} if time_up is None else {"time_up": time_up})


def _decided(line: Line, rules: RuleSet) -> Line:
    """With each moon and double nil that was left open settled by the tricks."""
    calls, tricks = line.get("calls"), line.get("tricks")
    piles: list[Any] = tricks if isinstance(tricks, list) else [tricks]
    if not isinstance(calls, dict) or not all(isinstance(pile, int) for pile in piles):
        return line
    decided = dict(calls)
    for call in (call for call, kept in calls.items() if kept is None):
        if call not in MOONS | DOUBLE_NILS:
            raise SheetError(_("say whether the %s call was kept") % call[:40].replace("_", " "))
        decided[call] = sum(piles) == (rules.tricks if call in MOONS else 0)
    return {**line, "calls": decided}


def _played_out(bids: Hand, rules: RuleSet) -> Hand:
    """The hand as it would be if the first player took every trick, so its bids can be checked."""
    lines = []
    for side, line in enumerate(bids):
        if "tricks" in line:
            raise SheetError(_("the hand being played has no tricks yet"))
        tricks = [0 if side else rules.tricks, *[0] * (len(rules.side_seats[0]) - 1)]
        calls = line.get("calls")
        if isinstance(calls, dict):
            calls = {call: (side == 0) != (call in DOUBLE_NILS) for call in calls}
        lines.append({**line, "tricks": tricks, "calls": calls})
    return lines


def _refusal(cause: str, game: int, *, several: bool) -> Invalid:
    sentence = _("Game %(game)d, %(cause)s") % {"game": game, "cause": cause} if several else cause
    sentence = f"{sentence[:1].upper()}{sentence[1:]}."
    return Invalid(sentence, code="bad_hand", fields={f"games.{game - 1}": cause})
