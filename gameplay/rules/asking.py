"""Putting a yes-or-no question to the partner."""

from dataclasses import dataclass

from .actions import Action, Answer
from .cards import Seat
from .hand import Hand, Turn
from .public import Phase, Question


@dataclass(frozen=True)
class AskingTurn(Turn):
    """A turn in which some actions wait for the partner's answer."""

    def question(self, action: Action) -> str:
        raise NotImplementedError

    def agreed(self, hand: Hand, action: Action) -> Hand:
        raise NotImplementedError

    def may_agree(self, hand: Hand, action: Action) -> bool:
        return True

    def ask(self, hand: Hand, action: Action) -> Hand:
        partner = hand.partner(self.seat)
        if partner == self.seat:
            return self.agreed(hand, action)
        asked = hand._replace(questions=(*hand.questions, Question(self.seat, action)))
        return asked.then(Answering(partner, self, action))


def asked_by(hand: Hand, seat: Seat) -> list[Action]:
    """Nobody may put a question twice, or a hand could go on for ever."""
    return [question.action for question in hand.questions if question.seat == seat]


@dataclass(frozen=True)
class Answering(Turn):
    asker: AskingTurn
    action: Action
    phase = Phase.ANSWER
    waiting = "Waiting for a partner's answer."

    def prompt(self, hand: Hand) -> str:
        return self.asker.question(self.action)

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        if self.asker.may_agree(hand, self.action):
            return (Answer(True), Answer(False))
        return (Answer(False),)

    def refusal(self, hand: Hand, action: Action) -> str | None:
        return "You may say yes only if it is true." if isinstance(action, Answer) else None

    def take(self, hand: Hand, action: Action) -> Hand:
        yes = action == Answer(True)
        *earlier, question = hand.questions
        hand = hand._replace(questions=(*earlier, question._replace(answer=yes)))
        return self.asker.agreed(hand, self.action) if yes else hand.then(self.asker)
