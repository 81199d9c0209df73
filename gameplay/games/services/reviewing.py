"""Asking for a review, and making it. Each task does one hand, so other work gets its turn."""

import logging
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay import bots
from gameplay import rules as engine
from gameplay.bots import expert
from gameplay.bots.review import judge
from gameplay.refusals import Conflict, TooOften

from ..models import Game, LogEntry, Review
from ..places import winner_of
from ..presenting import Json
from ..records import history
from ..reviews import obstacle
from ..snapshot import Snapshot
from ..thinking import secret_key
from ..warming import Readiness, kernel
from ..work import review_task

logger = logging.getLogger(__name__)

REVIEWS_AN_HOUR = 10
MOST_UNDER_WAY = 20
KEPT_FOR_A_SEAT = 5
# Each hand is queued as the last ends. The sweep steps in only if that task seems to be lost.
GRACE = timedelta(seconds=10)
_FINDINGS = ("status", "due", "hands_done", "judged", "not_judged", "chances", "mistakes")


@transaction.atomic
def ask_for_review(*, game: Game, by: AbstractBaseUser) -> None:
    """Whether `by` may watch the game is for the caller to check. Asking again changes nothing."""
    if why_not := obstacle(game):
        raise Conflict(why_not, code="not_reviewable")
    review, is_new = Review.objects.get_or_create(game=game)
    if is_new or review.status == Review.Status.FAILED:
        _require_room(game, by)
        due = timezone.now() + GRACE
        Review.objects.filter(pk=review.pk).update(status=Review.Status.WORKING, due=due)
        transaction.on_commit(review_task(game.pk, review.hands_done).apply_async, robust=True)


def _require_room(game: Game, by: AbstractBaseUser) -> None:
    if not settings.RATE_LIMITS:
        return
    others = Review.objects.filter(status=Review.Status.WORKING).exclude(game=game)
    if others.count() >= MOST_UNDER_WAY:
        raise TooOften(_("Many games are being reviewed just now. Try again in a few minutes."))
    key = f"reviews:{by.pk}"
    with suppress(ValueError):  # The hour ended between the two calls.
        if not cache.add(key, 1, 60 * 60) and cache.incr(key) > REVIEWS_AN_HOUR:
            sentence = _("You can ask for %(most)s reviews an hour. Try again later.")
            raise TooOften(sentence % {"most": REVIEWS_AN_HOUR})


def review_next_hand(*, game_id: UUID, hands_done: int) -> None:
    """Does nothing if the review has moved on. While the kernel compiles, the work stays owed."""
    unchanged = Review.objects.filter(
        game=game_id, hands_done=hands_done, status=Review.Status.WORKING
    )
    review = unchanged.select_related("game").first()
    if review is None:
        return
    readiness = kernel.readiness(patient=True)
    if readiness is Readiness.BROKEN:
        unchanged.update(status=Review.Status.FAILED)
    if readiness is not Readiness.READY:
        return
    try:
        _study(review, hands_done + 1)
    except Exception:
        logger.exception("The review of game %s failed in hand %d", game_id, hands_done + 1)
        unchanged.update(status=Review.Status.FAILED)
        return
    saved = unchanged.update(**{name: getattr(review, name) for name in _FINDINGS})
    if saved and review.status == Review.Status.WORKING:
        review_task(game_id, review.hands_done).apply_async()


def _study(review: Review, number: int) -> None:
    for before, entry, after in history(review.game):
        if before.hand_number == number and entry.kind == LogEntry.Kind.MOVE:
            _weigh(review, before, entry)
        if after.state and len(after.state.finished) == number:
            break
    assert after.state is not None
    if number == 1:
        review.chances.append(_rounded(expert.winning_chances(after.setup.rules, ())))
    if len(after.state.finished) == number:
        review.chances.append(_rounded(_chances(after)))
    review.mistakes = _worst(review.mistakes)
    review.hands_done, review.due = number, timezone.now() + GRACE
    if number == review.game.hand_number:
        review.status = Review.Status.DONE


def _weigh(review: Review, before: Snapshot, entry: LogEntry) -> None:
    assert before.state is not None
    assert entry.seat is not None
    view = engine.view(before.state, entry.seat)
    if before.claimed_by is not None or bots.is_forced(view):
        return
    action = engine.parse_action(entry.data)
    if not expert.searches(view) or isinstance(action, engine.actions.Call):
        review.not_judged += 1
        return
    review.judged += 1
    if found := judge(view, action, secret_key(before, "review")):
        chance, better_chance = _rounded((found.chance, found.better_chance))
        mistake = {
            "seq": entry.seq,
            "hand": before.hand_number,
            "phase": view.phase.value,
            "trick": len(view.tricks) + 1 if view.phase is engine.Phase.PLAY else None,
            "seat": entry.seat,
            "stand_in": bool(entry.bot_level) and before.seats[entry.seat].is_person,
            "action": entry.data,
            "better": found.better.to_json(),
            "chance": chance,
            "better_chance": better_chance,
            "cost": round(better_chance - chance, 4),
            "reason": found.reason,
        }
        review.mistakes.append(mistake)


def _chances(after: Snapshot) -> tuple[float, ...]:
    state, rules = after.state, after.setup.rules
    assert state is not None
    winner = winner_of(after.ruling.places) if after.ruling else state.winner
    if isinstance(winner, int):
        return tuple(float(side == winner) for side in range(rules.sides))
    return expert.winning_chances(rules, state.ledger.hands, time_up=state.time_up is not None)


def _rounded(chances: tuple[float, ...]) -> list[float]:
    return [round(chance, 4) for chance in chances]


def _worst(mistakes: list[Json]) -> list[Json]:
    kept, so_far = [], Counter[int]()
    for mistake in sorted(mistakes, key=lambda each: -each["cost"]):
        so_far[mistake["seat"]] += 1
        if so_far[mistake["seat"]] <= KEPT_FOR_A_SEAT:
            kept.append(mistake)
    return kept
