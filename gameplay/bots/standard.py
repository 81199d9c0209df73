"""The standard bot: rules of thumb for every phase, with no search and no chance."""

from collections.abc import Callable
from enum import Enum, auto
from random import Random

from gameplay.rules import Action, Card, Phase, View
from gameplay.rules.actions import Play

from . import bidding, blind, calls, card_choices, nil_play
from .following import Trick, follow_to_lose, follow_to_win
from .goals import wants_tricks
from .leading import lead_to_lose, lead_to_win
from .table import Table


class Aim(Enum):
    """What a card is played for."""

    OWN_NIL = auto()
    COVER_NIL = auto()
    KEEP_COVER = auto()
    ATTACK_NIL = auto()
    WIN = auto()
    LOSE = auto()


def decide(view: View, rng: Random) -> Action:
    return _PHASES[view.phase](view)


def _play(view: View) -> Action:
    return Play(play_with_aim(Table(view))[0])


def play_with_aim(table: Table) -> tuple[Card, Aim]:
    return _follow(table, Trick(table)) if table.view.trick else _lead(table)


def _lead(table: Table) -> tuple[Card, Aim]:
    if table.me in table.nils:
        return nil_play.lead_as_nil(table), Aim.OWN_NIL
    if table.partner is not None and table.partner in table.nils:
        return nil_play.lead_to_cover(table, table.partner), Aim.COVER_NIL
    for nil in table.nils:
        if card := nil_play.lead_to_attack(table, nil):
            return card, Aim.ATTACK_NIL
    if wants_tricks(table):
        return lead_to_win(table), Aim.WIN
    return lead_to_lose(table), Aim.LOSE


def _follow(table: Table, trick: Trick) -> tuple[Card, Aim]:
    if table.me in table.nils:
        return nil_play.follow_as_nil(table, trick), Aim.OWN_NIL
    # The partner's nil comes before an opponent's.
    for nil in sorted(table.nils, key=lambda seat: seat != table.partner):
        ours = nil == table.partner
        tactic = nil_play.follow_to_cover if ours else nil_play.follow_to_attack
        if card := tactic(table, trick, nil):
            return card, Aim.COVER_NIL if ours else Aim.ATTACK_NIL
    if wants_tricks(table):
        return follow_to_win(table, trick), Aim.WIN
    if table.partner in table.nils:
        return nil_play.keep_cover(table, trick), Aim.KEEP_COVER
    return follow_to_lose(table, trick), Aim.LOSE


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
