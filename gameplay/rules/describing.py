"""A rule set in plain words, for players."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import choices as c
from .blind import COME_OUT_CONTRACT
from .cards import Card, card_name
from .presets import PRESETS
from .resolve import overrides
from .ruleset import RuleSet
from .score_options import MAX_HANDS, ScoringRules
from .scoring import BLIND_MOON_POINTS, BOTH_FAILED_BONUS, GAME_CALL_POINTS, SIDE_CALL_POINTS
from .table_options import BiddingRules
from .wording import counted, listed, times

# A sentence, or something false where its option is off.
Sentences = Iterator[str | int | tuple[object, ...] | None]


class RulesSection(NamedTuple):
    title: str
    sentences: tuple[str, ...]


def describe(rules: RuleSet) -> tuple[RulesSection, ...]:
    parts = {
        "The table": _table(rules),
        "The cards": _cards(rules),
        "Bidding": _bidding(rules),
        "Blind bids": _blind(rules),
        "Calls": (_call(rules, call) for call in rules.bidding.calls),
        "Play": _play(rules),
        "Scoring": _scoring(rules),
        "Ending": _ending(rules),
    }
    sections = (
        RulesSection(title, tuple(text for text in part if isinstance(text, str)))
        for title, part in parts.items()
    )
    return tuple(section for section in sections if section.sentences)


def headline(rules: RuleSet) -> str:
    spec, ending = overrides(rules), rules.ending
    name = PRESETS[spec.pop("preset")].title
    spec.pop("ending", None)
    ends = (
        ending.target and f"to {ending.target}",
        ending.max_hands and counted(ending.max_hands, "hand"),
        ending.max_minutes and counted(ending.max_minutes, "minute"),
    )
    length = listed([end for end in ends if end], "or") or "until a side loses"
    return f"{name}{' with house rules' * bool(spec)}, {length}"


def _named(cards: Iterable[Card]) -> str:
    return listed(f"the {card_name(card)}" for card in cards)


def _table(rules: RuleSet) -> Sentences:
    yield {
        c.Seating.PARTNERS: "Four play, in two sides, with partners sitting opposite.",
        c.Seating.SOLO: "Four play, with no partners.",
        c.Seating.SIX: "Six play, in three sides, with partners opposite and two packs.",
        c.Seating.THREE: "Three play, with no partners.",
        c.Seating.DUMMY: "Three play, and a fourth hand, the dummy, is dealt face down.",
        c.Seating.TWO: "Two play, and draw their hands in turn: keep the top card and discard "
        "the next, or discard it and keep the next.",
    }[rules.seating]
    yield f"Each player has {rules.tricks} cards, for {rules.tricks} tricks (books)."


def _cards(rules: RuleSet) -> Sentences:
    deck = rules.deck
    yield "Spades are always trump, and aces are high."
    yield deck.top_trumps and (
        f"Above the ace of spades, highest first: {_named(deck.top_trumps)}. These count as spades."
    )
    yield deck.removed and f"The game is played without {_named(deck.removed)}."
    if spare := len(rules.cards) - rules.tricks * (4 if rules.seats == 2 else rules.hands):
        when = deck.spare_discard.label.lower()
        yield (
            f"The deal leaves {counted(spare, 'spare card')}, "
            + {
                c.SpareCards.ASIDE: "which nobody sees until the hand is over.",
                c.SpareCards.DEALER: f"for the dealer, who discards as many {when}.",
                c.SpareCards.TWO_OF_CLUBS: "for the holder of the 2 of clubs (or the lowest club "
                f"dealt), who discards as many {when}.",
                c.SpareCards.HIGH_BID: "for the side with the higher contract, or one each if the "
                "contracts are equal. Whoever takes a card discards one.",
            }[deck.spare_cards]
        )
    yield deck.french_cut and (
        "Before the deal, the player on the dealer's right gives each seat one of four "
        "face-up cards."
    )
    hands = listed((kind.label.lower() for kind in deck.misdeal), "or")
    yield deck.misdeal and f"Until your side bids, you may call a misdeal if you hold {hands}."
    yield deck.pass_cards and f"Before the bidding, partners swap {deck.pass_cards} cards unseen."


def _bidding(rules: RuleSet) -> Sentences:
    bidding = rules.bidding
    yield bidding.first_hand_bids_itself and (
        "The first hand bids itself: nobody bids, each trick scores 10, and there are no bags."
    )
    yield f"{bidding.first_bidder.label} starts the bidding."
    if rules.seating is c.Seating.DUMMY:
        yield "Each player bids once: the tricks they would take together with the dummy."
        yield "The highest bidder, or the earliest of equals, gets the dummy as a partner."
    elif bidding.style is c.Style.PARTNERSHIP:
        yield "Partners say their sure tricks and possibles, and the second names the contract."
    else:
        yield "Each player bids the tricks they expect to take."
        yield rules.partnered and "Partners' bids add up to their side's contract."
    yield {
        c.Constraint.WHIZ: "You must bid the number of spades you hold, or nil.",
        c.Constraint.MIRROR: "You must bid the number of spades you hold.",
        c.Constraint.SUICIDE: "One player on each side, and only one, must bid nil.",
    }.get(bidding.constraint)
    yield {
        c.Zero.NIL: "A bid of zero is nil: a promise to take no trick.",
        c.Zero.PLAIN: "Zero is an ordinary bid, not a nil.",
        c.Zero.FORBIDDEN: "You may not bid zero, so there is no ordinary nil.",
    }[bidding.zero]
    yield bidding.min_contract and f"The minimum contract (the board) is {bidding.min_contract}."
    yield bidding.max_contract and f"The maximum contract is {bidding.max_contract}."
    yield bidding.no_raise_by_one and "The second partner adds nothing, or at least two."
    yield bidding.total_cannot_match and (
        f"The last bid may not bring the table's total to {rules.tricks}."
    )
    yield bidding.second_round and "When all have bid, each side may raise its contract once."
    yield bidding.zero is c.Zero.NIL and _exchange("nil", bidding.nil_exchange)


def _exchange(bid: str, cards: int) -> str | None:
    if not cards:
        return None
    return f"After a {bid}, the bidder passes {counted(cards, 'card')} and gets as many back."


def _has_blind_bids(bidding: BiddingRules) -> bool:
    return bool(bidding.blind_nil or bidding.blind_min or c.BLIND_CALLS.intersection(bidding.calls))


def _blind(rules: RuleSet) -> Sentences:
    bidding, scoring = rules.bidding, rules.scoring
    if not _has_blind_bids(bidding):
        return
    behind = bidding.blind_behind
    when = f"when your side is {behind} or more behind" if behind else "on any hand"
    yield f"You may bid blind, before seeing your cards, {when}."
    if bidding.blind_nil:
        yield f"A blind nil wins {scoring.blind_nil_win} or loses {scoring.blind_nil_loss}."
        yield _exchange("blind nil", bidding.blind_nil_exchange)
    if bidding.blind_min:
        double = scoring.blind_loss is c.BlindLoss.DOUBLE or scoring.wong_bonuses
        yield (
            f"A blind contract is at least {bidding.blind_min}. It wins double, and if missed "
            f"costs {'double' if double else 'the ordinary amount'}."
        )
        yield bidding.blind_come_out and (
            f"After looking, a blind side may come out for an ordinary {COME_OUT_CONTRACT}."
        )


def _stake(value: int | str) -> str:
    return "the game" if value == "game" else str(value)


def _call(rules: RuleSet, call: c.CallName) -> str:
    bidding, scoring = rules.bidding, rules.scoring
    if call in c.BEMO_TRICKS:
        return (
            f"{call.label}: take the first {c.BEMO_TRICKS[call]} tricks, to win or lose "
            f"{SIDE_CALL_POINTS[call][0]} beside the contract."
        )
    behind, swap = bidding.double_nil_behind, bidding.double_nil_exchange
    terms = f" The side must be {behind} or more behind." * bool(behind)
    terms += f" The partners first swap {swap} cards." * bool(swap)
    moon_loss = GAME_CALL_POINTS if scoring.moon == "game" else scoring.moon
    promises = {
        c.CallName.MOON: f"take every trick, to win {_stake(scoring.moon)} or lose {moon_loss}.",
        c.CallName.BLIND_MOON: "call every trick before looking, to win or lose "
        f"{BLIND_MOON_POINTS}.",
        c.CallName.NO_TRUMP: "holding a spade, promise to win no trick by trumping. The contract "
        "counts double, and breaking the promise is a set.",
        c.CallName.DOUBLE_NIL: "neither partner takes a trick, to win "
        f"{_stake(scoring.double_nil_win)} or lose {_stake(scoring.double_nil_loss)}. If both "
        f"take one, the opponents get {BOTH_FAILED_BONUS}.{terms}",
        c.CallName.BLIND_DOUBLE_NIL: "before looking, promise that neither partner takes a "
        f"trick, to win or lose the game.{terms}",
        c.CallName.ACES: "a side that holds all four, says so and keeps them in its own tricks "
        f"wins {SIDE_CALL_POINTS[c.CallName.ACES][0]}.",
    }
    return f"{call.label}: {promises[call]}"


def _play(rules: RuleSet) -> Sentences:
    play = rules.play
    if rules.seating is c.Seating.DUMMY:
        yield "The first bidder leads. The dummy is then turned up, and its partner plays it."
    elif play.first_lead is c.FirstLead.LOWEST_CLUB:
        yield "Whoever holds the lowest club leads it to the first trick."
    else:
        yield f"{play.first_lead.label} leads to the first trick."
    yield "Follow suit if you can. The highest spade wins, or else the highest of the suit led."
    yield rules.seating is c.Seating.SIX and "Of two identical cards, the later one wins."
    yield {
        c.SpadesLead.BROKEN: "Spades may not be led until one has been played (they are broken), "
        "unless you hold nothing else.",
        c.SpadesLead.ANY_TIME: "Spades may be led at any time.",
        c.SpadesLead.AFTER_THREE_TRICKS: "Spades may be led once one has been played (they are "
        "broken), from the fourth trick on, or when you hold nothing else.",
    }[play.spades_lead]
    yield play.first_trick_lowest_club and "Everyone plays their lowest club to the first trick."
    yield not play.first_trick_trumps and (
        "You may not trump the first trick unless you hold only spades."
    )
    yield play.must_beat and "You must beat the winning card if you can, by trumping if need be."
    yield play.big_joker_calls and "When the big joker is led, everyone plays their highest spade."
    yield play.partner_is_dummy and (
        "After the opening lead, the highest bidder plays the partner's cards too, face up."
    )


def _scoring(rules: RuleSet) -> Sentences:
    scoring = rules.scoring
    unit = "short" if scoring.set_penalty is c.SetPenalty.SHORTFALL else "bid"
    yield "A contract that is made scores 10 for each trick bid."
    yield f"A side that misses its contract is set, and loses 10 for each trick {unit}."
    yield rules.seating is c.Seating.DUMMY and "Each defender scores 10 a trick, with no bags."
    loss = scoring.ten_bid if scoring.ten_bid_loss is None else scoring.ten_bid_loss
    yield scoring.ten_bid and f"A contract of 10 or more wins {scoring.ten_bid} or loses {loss}."
    yield from _bags(scoring)
    if rules.bidding.zero is c.Zero.NIL:
        yield f"A nil wins {scoring.nil_win} or loses {scoring.nil_loss}."
    if rules.bidding.zero is c.Zero.NIL or rules.bidding.blind_nil:
        yield f"A failed nil's tricks {scoring.failed_nil_tricks.label.lower()}."
    if scoring.wong_bonuses:
        yield "Made exactly, a bid of 0 scores 100, a bid of 1 scores 60 and a bid of 2 scores 40."
        yield "A bid of 2 that takes three scores 20."
        yield "A bid of 7 or more, if made, earns 10 extra for each trick bid above six."
        yield "An exact bid earns 10 for each trick of a closing run won with spades from the 9 up."
        yield rules.bidding.blind_min and "A blind bid doubles the hand's whole score."
    if isinstance(scoring.renege, int):
        cost = f"hands {counted(scoring.renege, 'trick')} to the other side"
    else:
        cost = "is a set" if scoring.renege == "set" else "loses the game"
    yield f"At a real table, a renege (failing to follow suit) {cost}."


def _bags(scoring: ScoringRules) -> Sentences:
    worth = {1: "scores 1 point", 0: "scores nothing", -1: "costs 1 point", -10: "costs 10 points"}
    yield f"Each trick over the contract is a bag (an overtrick), and {worth[scoring.bag_points]}."
    after = "any more carry over" if scoring.bags_carry else "the count goes back to 0"
    yield scoring.bag_limit and (
        f"Reaching {counted(scoring.bag_limit, 'bag')} costs {scoring.bag_penalty}, and {after}."
    )
    yield scoring.bags_as_last_digit and "Scores are shown with the bags as their last digit."
    if card := scoring.bag_cancel_card:
        name = "the card cut for the hand" if card == "cut" else _named([card])
        yield f"The side dealt {name} drops one bag, if it makes its contract."
    yield scoring.set_at_overtricks and (
        f"Taking {counted(scoring.set_at_overtricks, 'overtrick')} or more is a set, unless the "
        f"contract is blind{' or 10 or more' * bool(scoring.ten_bid)}."
    )
    yield scoring.set_at_double and "Taking twice the contract, or more, is a set."


def _ending(rules: RuleSet) -> Sentences:
    ending = rules.ending
    yield ending.target and (
        f"The first side to {ending.target} wins. If more than one gets there, the higher does."
    )
    yield ending.floor is not None and f"A side that falls to {ending.floor} loses."
    yield ending.sets_in_a_row and f"A side set {times(ending.sets_in_a_row)} running loses."
    yield ending.sets_in_total and f"A side set {times(ending.sets_in_total)} in the game loses."
    yield (
        ending.boston_wins and "Taking every trick (a Boston) on a bid of 10 or more wins at once."
    )
    yield ending.min_hands > 1 and f"At least {ending.min_hands} hands are played."
    yield ending.max_minutes and (
        f"After {counted(ending.max_minutes, 'minute')} the hand is finished and the leader wins."
    )
    if ending.max_hands or not ending.target:
        yield f"After {counted(ending.max_hands or MAX_HANDS, 'hand')} the best score wins."
    yield {
        c.Tie.ANOTHER_HAND: "A tie for the best score means another hand.",
        c.Tie.HIGHER_LAST_BID: "A tie goes to the higher bid on the last hand, or if those are "
        "equal, to another hand.",
        c.Tie.DRAW: "A tie for the best score is a draw.",
    }[ending.tie]
