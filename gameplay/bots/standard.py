"""The standard bot: rules of thumb for every phase, with no search and no chance."""

from collections.abc import Callable
from random import Random

from gameplay.rules import Action, Card, Phase, View
from gameplay.rules.actions import Play

from . import bidding, blind, calls, card_choices, nil_play
from .following import Trick, follow_to_lose, follow_to_win
from .goals import wants_tricks
from .leading import lead_to_lose, lead_to_win
from .table import Table


def decide(view: View, rng: Random) -> Action:
    return _PHASES[view.phase](view)


def _play(view: View) -> Action:
    table = Table(view)
    return Play(_follow(table, Trick(table)) if view.trick else _lead(table))


def _lead(table: Table) -> Card:
    if table.me in table.nils:
        return nil_play.lead_as_nil(table)
    if table.partner is not None and table.partner in table.nils:
        return nil_play.lead_to_cover(table, table.partner)
    for nil in table.nils:
        if card := nil_play.lead_to_attack(table, nil):
            return card
    return lead_to_win(table) if wants_tricks(table) else lead_to_lose(table)


def _follow(table: Table, trick: Trick) -> Card:
    if table.me in table.nils:
        return nil_play.follow_as_nil(table, trick)
    # The partner's nil comes before an opponent's.
    for nil in sorted(table.nils, key=lambda seat: seat != table.partner):
        tactic = nil_play.follow_to_cover if nil == table.partner else nil_play.follow_to_attack
        if card := tactic(table, trick, nil):
            return card
    if wants_tricks(table):
        return follow_to_win(table, trick)
    if table.partner in table.nils:
        return nil_play.keep_cover(table, trick)
    return follow_to_lose(table, trick)


_PHASES: dict[Phase, Callable[[View], Action]] = {
    Phase.FRENCH_CUT: card_choices.give,
    Phase.BLIND: blind.look_or_not,
    Phase.DRAW: card_choices.draw,
    Phase.MISDEAL: calls.misdeal,
    Phase.DISCARD: card_choices.part_with_cards,
    Phase.PASS: card_choices.part_with_cards,
    Phase.COME_OUT: bidding.come_out,
    Phase.BID: bidding.bid,
    Phase.ANNOUNCE: bidding.announce,
    Phase.CONTRACT: bidding.name_contract,
    Phase.RAISE: bidding.second_round,
    Phase.SPARE: card_choices.give,
    Phase.EXCHANGE: card_choices.part_with_cards,
    Phase.CALLS: calls.make_calls,
    Phase.ANSWER: calls.answer,
    Phase.PLAY: _play,
}
