"""Score sheets, with the columns that the rules and the seating need."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.utils.translation import gettext as _

from gameplay import rules as engine
from gameplay.rules import RuleSet
from gameplay.rules.choices import Style, Zero
from tournaments.desk.prints.order import Context, NothingToPrint, Order
from tournaments.desk.prints.pairings import by_table, ordered_cards
from tournaments.events.house_rules import stage_rules
from tournaments.matches.cards import MatchCard

# Rows for a game with no hand limit, and the most that leave room to write.
USUAL_HANDS, MOST_HANDS = 15, 18
REMINDERS = ("Scoring", "Ending")


@dataclass(frozen=True, slots=True)
class Column:
    # "bid", "books", "bags", "set", "points" or "total", by which the stylesheet sizes it.
    kind: str
    label: str
    player: str = ""


@dataclass(frozen=True, slots=True)
class Grid:
    rules: RuleSet
    headline: str
    # One side's.
    columns: list[Column]
    reminders: list[str]

    @property
    def pages(self) -> list[range]:
        hands = self.rules.ending.max_hands or USUAL_HANDS
        pages = -(-hands // MOST_HANDS)
        size = -(-hands // pages)
        return [range(n, min(n + size, hands + 1)) for n in range(1, hands + 1, size)]


@dataclass(frozen=True, slots=True)
class SheetSide:
    name: str
    # Each player's letter and name.
    players: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Sheet:
    grid: Grid
    sides: list[SheetSide]
    card: MatchCard | None = None
    game: int | None = None


def blank_sheet(order: Order) -> Context:
    chosen = order.round
    rules = chosen.rule_set if chosen else stage_rules(order.tournament, order.current_stage)
    return {"sheets": [Sheet(grid_for(rules), [_side(rules, "", [])] * rules.sides)]}


def filled_sheets(order: Order) -> Context:
    grid = cache(lambda each_round: grid_for(each_round.rule_set))
    cards = [card for card in by_table(ordered_cards(order)) if card.result is None]
    if not cards:
        raise NothingToPrint(_("Every match of that round has its result. Choose another."))
    return {"sheets": [s for card in cards for s in _sheets(card, grid(card.match.round))]}


def grid_for(rules: RuleSet) -> Grid:
    letters = _letters(rules)
    nils = rules.bidding.zero is Zero.NIL or rules.bidding.blind_nil
    team_bid = rules.bidding.style is Style.PARTNERSHIP
    sets_lose = rules.ending.sets_in_a_row or rules.ending.sets_in_total
    columns = [
        *(Column("bid", _("Bid"), letter) for letter in ([""] if team_bid else letters)),
        # Only a nil makes it matter which partner took a book.
        *(Column("books", _("Books"), letter) for letter in (letters if nils else [""])),
        *([Column("bags", _("Bags"))] if rules.scoring.bag_limit else []),
        *([Column("set", _("Set"))] if sets_lose else []),
        Column("points", _("Points")),
        Column("total", _("Total")),
    ]
    sections = (each for each in engine.describe(rules) if each.title in REMINDERS)
    reminders = [sentence for section in sections for sentence in section.sentences]
    return Grid(rules, engine.headline(rules), columns, reminders)


def _sheets(card: MatchCard, grid: Grid) -> Iterator[Sheet]:
    sides = [
        _side(grid.rules, side.name if side.known else "", [each.name for each in side.players])
        for side in card.sides
    ]
    for game in range(1, card.match.round.stage.best_of + 1):
        yield Sheet(grid, sides, card, game)


def _side(rules: RuleSet, name: str, players: list[str]) -> SheetSide:
    named = zip("AB", [*players, "", ""], strict=False) if rules.partnered else ()
    return SheetSide(name, list(named))


def _letters(rules: RuleSet) -> list[str]:
    return ["A", "B"] if rules.partnered else [""]
