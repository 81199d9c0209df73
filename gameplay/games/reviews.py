"""Reading the review of a finished game. docs/review.md lists the fields."""

from django.utils.translation import gettext as _

from gameplay.bots.review import can_review
from gameplay.refusals import Conflict

from . import store
from .models import Game, Review
from .presenting import Json


def obstacle(game: Game) -> str:
    """Why this finished game can have no review. Empty if it can."""
    snapshot = store.load(game.pk)
    if snapshot.status != Game.Status.FINISHED:
        raise Conflict(_("A game can be reviewed once it has finished."), code="not_finished")
    if not can_review(snapshot.setup.rules):
        return _(
            "This game cannot be reviewed. The expert bot studies only games of four players, "
            "with or without partners, and this one had %(seats)s."
        ) % {"seats": snapshot.setup.rules.seats}
    if snapshot.state is None:
        return _("This game cannot be reviewed, because no card was dealt.")
    return ""


def game_review(game: Game) -> Json:
    why_not = obstacle(game)
    review = None if why_not else Review.objects.filter(game=game).first()
    shown = review if review and review.status == Review.Status.DONE else Review()
    if review and review.status == Review.Status.FAILED:
        detail = _("The review stopped because of a fault on the server. Ask again to go on.")
    else:
        detail = why_not
    return {
        "status": review.status if review else "unavailable" if why_not else "not_asked",
        "detail": detail,
        "hands": game.hand_number,
        "hands_done": review.hands_done if review else 0,
        "judged": shown.judged,
        "not_judged": shown.not_judged,
        "chances": shown.chances,
        "mistakes": shown.mistakes,
    }
