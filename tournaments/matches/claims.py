"""What someone says happened in a match, checked and turned into an outcome."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from gameplay import rules as engine
from gameplay.refusals import Conflict, Invalid
from gameplay.rules import RuleSet, SheetError
from tournaments import formats
from tournaments.formats.model import GameScore, Outcome, OutcomeKind, Plan
from tournaments.matches.models import Result

Sheet = Mapping[str, Any]
MAX_SCORE = 1_000_000


@dataclasses.dataclass(frozen=True)
class GameClaim:
    """One game: its score sheet (without rules), or final scores, or places, or several of them."""

    scores: Sequence[int] | None = None
    places: Sequence[int] | None = None
    sheet: Sheet | None = None


@dataclasses.dataclass(frozen=True)
class Claim:
    """The games played, or the indexes of the sides that forfeit."""

    games: Sequence[GameClaim] = ()
    forfeit: Sequence[int] = ()

    @property
    def sheets(self) -> list[Sheet | None]:
        return [game.sheet for game in self.games]


@contextmanager
def format_refusals(field: str | None = None) -> Iterator[None]:
    """Raise what the formats refuse as the services' own refusals."""
    try:
        yield
    except formats.WrongMomentError as error:
        raise Conflict(str(error)) from error
    except formats.FormatError as error:
        raise Invalid(str(error), fields={field: str(error)} if field else None) from error


def table_rules(plan: Plan, rules: RuleSet) -> RuleSet:
    """The rules that a game is played by. In duplicate, each deal stands alone."""
    if formats.FORMATS[plan.format].same_deals:
        return engine.standalone(rules, formats.options_of(plan).model_dump()["deals"])
    return rules


def outcome_of(claim: Claim, plan: Plan, rules: RuleSet) -> Outcome:
    if bool(claim.games) == bool(claim.forfeit):
        raise Invalid(_("Give either the games played or the sides that forfeit."))
    if claim.forfeit:
        with format_refusals("forfeit"):
            return formats.forfeit_outcome(plan.table_sides, claim.forfeit)
    with format_refusals("games"):
        return formats.match_outcome(plan, game_scores(claim, plan, rules))


def game_scores(claim: Claim, plan: Plan, rules: RuleSet) -> list[GameScore]:
    scored = []
    for number, game in enumerate(claim.games, start=1):
        try:
            scored.append(_from_sheet(game, plan, rules) if game.sheet else _from_totals(game))
        except (SheetError, Invalid) as error:
            sentence = _("Game %(number)d: %(cause)s") % {"number": number, "cause": error}
            raise Invalid(sentence, fields={f"games.{number - 1}": str(error)}) from error
    return scored


def stored_outcome(result: Result) -> Outcome:
    games = tuple(
        GameScore(**{name: _as_tuples(value) for name, value in game.items()})
        for game in result.games
    )
    kind = OutcomeKind(result.outcome)
    return Outcome(kind, tuple(result.places), games, frozenset(result.forfeits))


def outcome_columns(outcome: Outcome) -> dict[str, Any]:
    """An outcome as a Result stores it."""
    return {
        "outcome": outcome.kind.value,
        "places": list(outcome.places),
        "forfeits": sorted(outcome.forfeits),
        "games": [
            {name: value for name, value in dataclasses.asdict(game).items() if value is not None}
            for game in outcome.games
        ],
    }


def _from_totals(game: GameClaim) -> GameScore:
    scores = tuple(game.scores) if game.scores else None
    if any(abs(score) > MAX_SCORE for score in scores or ()):
        raise Invalid(_("a score is at most %s either way.") % f"{MAX_SCORE:,}")
    if game.places:
        return GameScore(tuple(game.places), scores)
    if not scores:
        raise Invalid(_("give its scores, its places or its hands."))
    return GameScore(formats.places_from_scores(scores), scores)


def _from_sheet(game: GameClaim, plan: Plan, rules: RuleSet) -> GameScore:
    sheet = {**(game.sheet or {}), "rules": table_rules(plan, rules).to_json()}
    answer = engine.score_sheet(sheet)
    if answer.winner is None and not game.places:
        raise Invalid(_("the game is not over by these hands. Add the rest, or give places."))
    totals = answer.totals
    score = GameScore(
        places=tuple(game.places or (side.place for side in totals)),
        scores=tuple(side.score for side in totals),
        sets=tuple(side.sets for side in totals),
        bags=tuple(side.bags_taken for side in totals),
    )
    if game.scores and tuple(game.scores) != score.scores:
        added = ", ".join(str(side.score) for side in totals)
        raise Invalid(_("the hands add up to %s, not to the scores given.") % added)
    if not formats.FORMATS[plan.format].same_deals:
        return score
    deals = tuple(tuple(map(float, deal)) for deal in engine.deal_points(rules, sheet))
    totals_by_side = tuple(round(sum(side)) for side in zip(*deals, strict=True))
    places = formats.places_from_scores(totals_by_side)
    return dataclasses.replace(score, places=places, scores=totals_by_side, deals=deals)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
