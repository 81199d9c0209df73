"""From the games of a match to its outcome."""

from collections.abc import Iterable, Sequence

from tournaments.formats.errors import ResultError
from tournaments.formats.model import GameScore, Outcome, OutcomeKind, Plan
from tournaments.formats.registry import format_of


def places_from_scores(scores: Sequence[float]) -> tuple[int, ...]:
    """The highest score is first, and equal scores share a place: 1, 1, 3."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)


def forfeit_outcome(sides: int, forfeiting: Iterable[int]) -> Outcome:
    """Those who forfeit come last. When all do, nobody is first."""
    forfeits = frozenset(forfeiting)
    if not forfeits or not forfeits.issubset(range(sides)):
        raise ResultError(f"Name the sides that forfeit, from 0 to {sides - 1}.")
    last = max(2, sides - len(forfeits) + 1)
    places = tuple(last if side in forfeits else 1 for side in range(sides))
    return Outcome(OutcomeKind.FORFEIT, places, forfeits=forfeits)


def needs_another_game(plan: Plan, games: Sequence[GameScore]) -> bool:
    """Games go on until one side cannot be caught, or all are played.

    A match that is still level in an elimination stage goes on until it is not.
    """
    if not games:
        return True
    left = plan.best_of - len(games)
    if left <= 0:
        return format_of(plan).elimination and _match_places(games).count(1) > 1
    first, second = sorted(_games_won(games), reverse=True)[:2]
    return plan.play_all_games or first - second <= left


def match_outcome(plan: Plan, games: Sequence[GameScore]) -> Outcome:
    for number, game in enumerate(games, 1):
        if not needs_another_game(plan, games[: number - 1]):
            raise ResultError(
                f"The match was over after {_games(number - 1)}, but {len(games)} were given."
            )
        _check_game(plan, game, number)
    if len(games) >= plan.best_of and needs_another_game(plan, games):
        raise ResultError("An elimination match cannot be drawn. Play on until there is a winner.")
    if needs_another_game(plan, games):
        fixed = plan.play_all_games or plan.best_of == 1
        length = _games(plan.best_of) if fixed else f"best of {plan.best_of}"
        raise ResultError(f"The match is {length}, and is not over after {_games(len(games))}.")
    return Outcome(OutcomeKind.PLAYED, _match_places(games), tuple(games))


def _check_game(plan: Plan, game: GameScore, number: int) -> None:
    sides = plan.table_sides
    for values in (game.places, game.scores, game.sets, game.bags, *(game.deals or ())):
        if values is not None and len(values) != sides:
            raise ResultError(
                f"Game {number} needs a value for each of {sides} sides, and has {len(values)}."
            )
    if min(game.places) != 1 or max(game.places) > sides:
        raise ResultError(f"The places in game {number} must run from 1 to at most {sides}.")
    same_deals = format_of(plan).same_deals
    if same_deals and not game.deals:
        raise ResultError("A duplicate result needs the score of every deal.")
    if game.places.count(1) > 1 and not (plan.draws_possible or same_deals):
        raise ResultError(f"Game {number} is a draw, but under these rules a game has one winner.")


def _games_won(games: Sequence[GameScore]) -> list[int]:
    won = [0] * len(games[0].places)
    for game in games:
        if game.places.count(1) == 1:
            won[game.places.index(1)] += 1
    return won


def _match_places(games: Sequence[GameScore]) -> tuple[int, ...]:
    """By games won and then, which matters with three or four sides, by sides finished above."""
    merit = [
        (won, sum(other > game.places[side] for game in games for other in game.places))
        for side, won in enumerate(_games_won(games))
    ]
    return tuple(1 + sum(other > own for other in merit) for own in merit)


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
