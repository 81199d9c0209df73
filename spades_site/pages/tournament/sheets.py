"""The games of a match, each with its score sheet where there is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from gameplay import rules as engine
from gameplay.games.models import Game
from gameplay.games.selectors import game_sheet
from gameplay.rules import RuleSet
from gameplay.rules.public import SideResult
from tournaments.matches.cards import GameCard, MatchCard


@dataclass(frozen=True, slots=True)
class SheetCell:
    bids: str
    tricks: str
    result: SideResult


@dataclass(frozen=True, slots=True)
class PlayedGame:
    # Each side's name, its score if that is known, and whether it won.
    lines: list[tuple[str, int | None, bool]]
    online: GameCard | None
    hands: list[list[SheetCell]] = field(default_factory=list)
    end_reason: str | None = None


def played_games(card: MatchCard, rules: RuleSet) -> list[PlayedGame]:
    """Those of its result or report, or until there is one those played online so far."""
    told = card.result or card.report
    if told is None:
        games = Game.objects.in_bulk([game.id for game in card.games])
        return [
            _game(card, {}, game_sheet(games[each.id]), each, rules)
            for each in card.games
            if each.status != Game.Status.WAITING
        ]
    stored = card.match.results.filter(version=told.version).values_list("sheets", flat=True)
    rows = zip_longest(told.games, stored.first() or (), card.games[: len(told.games)])
    return [_game(card, game, sheet, online, rules) for game, sheet, online in rows]


def _game(
    card: MatchCard,
    game: Mapping[str, Any],
    sheet: Mapping[str, Any] | None,
    online: GameCard | None,
    rules: RuleSet,
) -> PlayedGame:
    figures = zip_longest(card.sides, game.get("scores", ()), game.get("places", ()))
    lines = [(side.name, score, place == 1) for side, score, place in figures]
    if not sheet:
        return PlayedGame(lines, online)
    ledger = engine.score_sheet({"rules": rules.to_json(), **sheet})
    hands = [
        [
            SheetCell(_figures(side.get("bids")), _figures(side.get("tricks")), result)
            for side, result in zip(written, scored, strict=True)
        ]
        for written, scored in zip(sheet["hands"], ledger.hands, strict=True)
    ]
    return PlayedGame(lines, online, hands, ledger.end_reason)


def _figures(written: object) -> str:
    """Each player's bid or tricks, or the side's: "Nil + 4"."""
    words: dict[object, str] = {engine.NIL: _("Nil"), engine.BLIND_NIL: _("Blind nil"), None: "–"}
    each = written if isinstance(written, list) else [written]
    return " + ".join(words.get(value, str(value)) for value in each) or "–"
